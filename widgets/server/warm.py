"""Imported once, by the parent of all kernels: whatever it loads or works out, they share and need not repeat."""

import gc
import signal
from importlib import import_module

signal.signal(signal.SIGINT, signal.SIG_DFL)  # an early Ctrl-C should end this process without a traceback

for module in (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "psutil",
    "tornado.platform.asyncio",
):
    import_module(module)

for calculator in import_module("widgets.server.parts").all_calculators().values():
    calculator.result({})
    calculator.spec  # noqa: B018

# A child's collector would otherwise write to every shared object, and so copy its page.
gc.collect()
gc.freeze()
