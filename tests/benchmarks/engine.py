"""The engine against icepool. Each run is in a fresh process, so that neither side can answer from a cache."""

import gc
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from statistics import median
from time import perf_counter

import icepool

from wmcore import dice

RUNS = 5


def our_pool():
    return list(dice("100d10").chances().values())


def their_pool():
    return list((100 @ icepool.d10).probabilities())


def our_strikes():
    return [dice("1d8+1").strikes_to_drop(300, "11/20").mean]


def their_strikes():
    return [icepool.coin(11, 20).if_else(icepool.d8 + 1, 0).mean_time_to_sum(300)]


def _timed(task):
    gc.collect()
    start = perf_counter()
    answer = task()
    return perf_counter() - start, [Fraction(part.numerator, part.denominator) for part in answer]


def report():
    print(f"\nThe engine against icepool, median of {RUNS}")
    for title, *tasks, target in (
        ("100d10, every chance", our_pool, their_pool, 20),
        ("mean strikes to drop 300 hp", our_strikes, their_strikes, 10),
    ):
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
            ours, theirs = (list(fresh.map(_timed, [task] * RUNS)) for task in tasks)
        assert ours[0][1] == theirs[0][1]
        mine, peer = (median(seconds for seconds, _ in runs) for runs in (ours, theirs))
        print(f"  {title}: {mine * 1000:.1f} ms against {peer * 1000:.0f} ms, {peer / mine:.0f}× (target {target}×)")
