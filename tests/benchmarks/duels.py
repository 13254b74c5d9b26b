"""Duels with stun and deflect on both sides: against icepool, and as the hit points grow up to the limit."""

from concurrent.futures import ProcessPoolExecutor
from itertools import count, takewhile
from time import perf_counter

import psutil

from tests.arena.icepool_duel import ours, theirs
from wmcore import adnd, arena
from wmcore.odds.progress import listening


def _timed(solver, hit_points):
    """Seconds, the megabytes by which the process grew at most, and the answer."""
    kobold = arena.Monster(adnd.opponent("kobold"), deflect=1, stun=True)
    arena.duel(kobold, kobold).wins()  # reads the printed tables, which is no part of solving
    process = psutil.Process()
    sizes, start = [process.memory_info().rss], perf_counter()
    with listening(lambda done, total: sizes.append(process.memory_info().rss)):
        answer = ours(hit_points).wins() if solver == "ours" else theirs(hit_points)
    return perf_counter() - start, (max(sizes) - sizes[0]) / 1e6, answer


def report():
    print("\nA duel with stun and deflect on both sides: one side's chance over the whole grid, in a fresh process")
    limit = max(takewhile(lambda hit_points: ours(hit_points).exact, count(60, 10)))
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        runs = {points: fresh.submit(_timed, "ours", points).result() for points in (20, 40, 60, 100, limit)}
        peer, _, answer = fresh.submit(_timed, "icepool", 40).result()
    for points, (seconds, megabytes, _) in runs.items():
        note = {20: " (target 100 ms)", limit: " (the limit)"}.get(points, "")
        print(f"  {points} hp a side: {seconds * 1000:,.0f} ms, memory up {megabytes:.1f} MB{note}")
    assert answer == runs[40][2]
    print(f"  icepool at 40 hp: {peer * 1000:,.0f} ms, {peer / runs[40][0]:.0f}× (target 100×)")
