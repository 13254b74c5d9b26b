import gc

from hypothesis import settings

gc.set_threshold(50_000)  # the solvers make millions of objects, and few cycles

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
