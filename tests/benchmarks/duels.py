"""The hardest duels and crowds of each kind, at the usual hit points and at ten times as many. Times are the CPU's."""

import gc
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from resource import RUSAGE_SELF, getrusage
from time import process_time
from types import SimpleNamespace

import psutil

from tests.arena.icepool_duel import ours, theirs
from tests.fight.cast import gunner, master, monster
from widgets.arena.results import duel_view
from wmcore import LimitError, adnd, arena, davidson, melik, nuttman, t20


def _champion(weapon, hit_points, rank="grand master", **options):
    me = adnd.character("warrior", 13, hit_points=hit_points, ac=-2)
    return arena.Master(me, weapon, rank, multiple=True, **options)


def _meliks(manoeuvre, hit_points):
    me = adnd.character("warrior", 13, hit_points=hit_points, armour="chain")
    return arena.MelikFighter(me, melik.Weapon("1d8", None, None), 4, manoeuvre=manoeuvre)


def _nuttmans(weapon, hit_points):
    return arena.NuttmanFighter(nuttman.character(weapon, "master", hit_points=hit_points))


def _t20s(weapon, size, hit_points):
    return arena.T20Fighter(weapon, t20.weapon(weapon, size), 3, hit_points, 3, t20.Target.of(13), action_points=5)


def _against_an_ogre(gun, n, **options):
    return gunner(gun, hit_points=n, **options), arena.GunFighter(davidson.target("ogre", hit_points=n))


DUELS = {
    "A sword against an ogre": lambda n: (master(hit_points=n), monster("ogre", hit_points=n)),
    "Grand Masters' battle axes": lambda n: (_champion("battle axe", n),) * 2,
    "A whip against a skewer": lambda n: (
        _champion("whip", n, second=("dagger", "master")),
        _champion("trident", n, tactic="skewer"),
    ),
    "A sword against a troll": lambda n: (_champion("long sword", n, "expert"), monster("troll", hit_points=n)),
    "Two trolls": lambda n: (monster("troll", hit_points=n),) * 2,
    "Melik: impale against fall": lambda n: (_meliks("impale", n), _meliks("fall", n)),
    "Nuttman: two Masters": lambda n: (_nuttmans("long sword", n), _nuttmans("battle axe", n)),
    "T20: five action points each": lambda n: (_t20s("sword", "one-handed", n), _t20s("hammer", "two-handed", n)),
    "A musket and bayonet against an ogre": lambda n: _against_an_ogre(
        "flintlock musket", n, sidearm=("bayonet", "basic")
    ),
    "A rifle against an ogre": lambda n: _against_an_ogre("medium rifle", n),
    "Bursts of two against an ogre": lambda n: _against_an_ogre("medium rifle", n, burst=2),
    "Two muskets, at half the hit points": lambda n: (gunner("flintlock musket", hit_points=n // 2),) * 2,
    "Two rifles, at half the hit points": lambda n: (gunner("medium rifle", hit_points=n // 2),) * 2,
    "A needler against a rifle, at a sixth": lambda n: (
        gunner("needler rifle", "expert", n // 6),
        gunner("small rifle", "expert", n // 6),
    ),
}
CROWDS = {
    "Eight orcs": lambda n: (master(hit_points=n, multiple=True), monster(hit_points=n // 6)),
    "Eight trolls": lambda n: (_champion("long sword", n), monster("troll")),
    "Eight bears, and a battle axe": lambda n: (_champion("battle axe", n), monster("black bear")),
    "Orcs as tough as the hero, and a battle axe": lambda n: (_champion("battle axe", n), monster(hit_points=n)),
}


def measured(work, *arguments):
    """What it says, with the megabytes by which the process grew at most."""
    arena.duel(monster(), monster()).wins()  # reads the printed tables, which is no part of solving
    gc.freeze()  # as in the server's kernels
    first = psutil.Process().memory_info().rss
    said = work(*arguments)
    most = getrusage(RUSAGE_SELF).ru_maxrss * 1024  # Linux counts it in kilobytes
    return f"{said}, {(most - first) / 1e6:.0f} MB"


def fresh_processes(module):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the server's kernels
    context = get_context("forkserver")
    context.set_forkserver_preload([module])
    return ProcessPoolExecutor(1, context, max_tasks_per_child=1)


def _how(error):
    return f"within {float(error):.0e}" if error else "exact"


def _duel(name, hit_points):
    fight, start = arena.duel(*DUELS[name](hit_points)), process_time()
    guess = f"a guess in {process_time() - start:.1f} s, " if fight.glimpse() else ""
    if not fight.solvable:
        fight.estimate()
        return f"{guess}simulated, {process_time() - start:.1f} s"
    for side in (0, 1):
        fight.wins(side)
    first = process_time() - start
    duel_view(fight, SimpleNamespace(show="odds", fractions=False))
    return f"{guess}{_how(fight.error)}, {first:.1f} s, view {process_time() - start:.1f} s"


def _crowd(name, hit_points, foes=4):
    sides, start, told, guess = CROWDS[name](hit_points), process_time(), [], ""
    if not arena.is_quick(*sides) and arena.crowd_glimpse(arena.Crowd(*sides, foes)):
        guess = f"a guess in {process_time() - start:.1f} s, "
    try:
        odds = arena.against_crowd(*sides, early=(foes, lambda _: told.append(process_time())))
    except LimitError:
        return f"refused, {process_time() - start:.1f} s"
    end = process_time()
    return f"{guess}{_how(odds.error)}, {foes} foes {min(told, default=end) - start:.1f} s, all {end - start:.1f} s"


def _stun_and_deflect(solver):
    start = process_time()
    answer = ours(40).wins() if solver == "ours" else theirs(40)
    return process_time() - start, answer


def report():
    print("\nDuels and crowds, each in a fresh process (targets: headline 1 s, view 3 s, 150 MB, within 1e-09)")
    with fresh_processes(__name__) as fresh:
        for work, cases in ((_duel, DUELS), (_crowd, CROWDS), (partial(_crowd, foes=8), CROWDS)):
            for name in cases:
                runs = (f"{n} hp: {fresh.submit(measured, work, name, n).result()}" for n in (30, 300))
                print(f"  {name}. {'; '.join(runs)}", flush=True)
        (seconds, answer), (peer, its) = (fresh.submit(_stun_and_deflect, who).result() for who in ("ours", "icepool"))
    assert answer == its
    print(f"  Stun and deflect at 40 hp, exactly: {seconds * 1000:,.0f} ms")
    print(f"  icepool: {peer * 1000:,.0f} ms, {peer / seconds:.0f}× (target 100×)")
