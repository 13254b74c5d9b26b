from wmcore.house import balance
from wmcore.house.proposals import misses
from wmcore.house.weapons import MAX_WEAPONS


def pins():
    yield f"up to {MAX_WEAPONS} of them"
    yield f"beats {('two', 'three', 'four')[len(balance.FOES) - 2]} foes"
    near = [miss.by_kin <= 1 for miss in misses()]
    yield f"{'usually' if sum(near) > 3 * len(near) / 4 else 'seldom'} within a point"
