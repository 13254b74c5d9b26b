"""The odds of one hero against a crowd.

The fight with each foe in turn is one contest, whose endings are where the next begins. They are solved from one foe
upwards, which answers for every size of crowd at once. Only a walk must follow each size downwards.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from sympy import Rational, S

from wmcore.arena.crowds import HERO, LOST, WON, Crowd, Early, chain_of
from wmcore.arena.rule_sets import as_opponent
from wmcore.base.creatures import Creature
from wmcore.errors import LimitError
from wmcore.fight.fighters import Fighter
from wmcore.murphy.defence import MAX_FOES
from wmcore.odds.contest import FEW_STATES, MAX_STATES, Contest
from wmcore.odds.contest_endings import Chain, chance_of
from wmcore.odds.contest_grid import MAX_MEMORY, MAX_WORK, QUICK_WORK, TOO_LONG, Solver, least_work
from wmcore.odds.contest_moves import MoveTable
from wmcore.odds.contest_runs import Runs, joined
from wmcore.odds.contest_sweep import Sweep
from wmcore.odds.contest_walk import Walk
from wmcore.odds.exact import whole
from wmcore.odds.near import Floats, error_bound, lowered, near_chance
from wmcore.odds.progress import part, report
from wmcore.odds.tabular import Lookup


class CrowdOdds(Lookup[int, Rational]):
    """The hero's chance by the number of foes. Unless they are `exact` they are `Near`, and within the `error`."""

    def __init__(self, wins: Mapping[int, Rational], error: Rational) -> None:
        super().__init__("foes", "chance", wins)
        self.error, self.exact = error, not error


def against_crowd(
    hero: Fighter,
    foe: Creature | Fighter,
    most: int = MAX_FOES,
    *,
    morale: bool = True,
    fractions: bool | None = None,
    early: tuple[int, Callable[[Rational], None]] | None = None,
) -> CrowdOdds:
    """The hero's chance of beating one such foe, two, and so on up to `most`. Driving them off counts.

    `fractions` is as for a duel. `early` is a number of foes, and a function to take that chance ahead of the others.

    >>> from wmcore import adnd, arena
    >>> hero, rat = arena.Master(adnd.character("warrior"), "mace", "basic"), adnd.opponent("giant rat")
    >>> against_crowd(hero, rat, 1)[1] == arena.duel(hero, arena.Monster(rat)).wins()
    True
    """
    most = whole(most, "The number of foes", 1, MAX_FOES, "most")
    return CrowdOdds(
        *_solved(Crowd(hero, as_opponent(foe, hero), most, morale, Early(*early) if early else None), fractions)
    )


@lru_cache(maxsize=16)
def _solved(crowd: Crowd, fractions: bool | None) -> tuple[dict[int, Rational], Rational]:
    moves = crowd.moves()
    chains = crowd.stages(moves)
    try:
        if fractions:
            folded = {foes: chain_of(_runs(crowd, chain).moves) for foes, chain in chains.items()}
            return _in_fractions(crowd, _contests(crowd, folded, MAX_STATES), MAX_WORK), S.Zero
        if fractions is None:
            with suppress(LimitError):
                return _in_fractions(crowd, _contests(crowd, chains, FEW_STATES // 2), QUICK_WORK // 2), S.Zero
        runs = _runs(crowd, chain_of(moves))
        return _in_decimals(crowd, crowd.stages(runs.moves, runs.passes))
    finally:
        crowd.fight.forget()


def _runs(crowd: Crowd, chain: Chain) -> Runs:
    return Runs(chain, HERO, crowd.hero.hit_points, LOST)


def _contests(
    crowd: Crowd, chains: Mapping[int, Chain], most_states: int, solved: Container[Hashable] = ()
) -> Iterator[tuple[int, Contest[Any]]]:
    """By the foes left, from the most down. Each starts wherever one with more foes can end, if not yet `solved`."""
    entries: dict[int, list[Hashable]] = {foes: [crowd.start(foes)] for foes in chains}
    for foes, chain in reversed(list(chains.items())):
        if not (starts := [state for state in entries[foes] if state not in solved]):
            continue
        yield foes, (contest := Contest(starts, chain.moves, most_states))
        fallen = list(dict.fromkeys(wound.fallen for wound in contest.wounds))
        for state in (*contest.states, *fallen, *(move.then for one in fallen for move in chain.moves(one))):
            if 0 < (left := crowd.left(state)) < foes and not chain.moves(state):
                entries[left].append(state)


def _in_fractions(crowd: Crowd, listing: Iterable[tuple[int, Contest[Any]]], most_work: int) -> dict[int, Rational]:
    hit_points, most = crowd.hit_points, crowd.most
    too_long = LimitError(TOO_LONG)
    contests: dict[int, Contest[Any]] = {}
    for foes, contest in listing:
        contests = {foes: contest} | contests
        if 2 * sum(least_work(one, hit_points) for one in contests.values()) > most_work:
            raise too_long
    solvers, work, bits = {}, 0, 0
    for foes, contest in contests.items():
        solver = solvers[foes] = Solver(contest)
        work += solver.work(hit_points, bits)
        if work > most_work or solver.memory(hit_points, contest.starts, bits) > MAX_MEMORY:
            raise too_long
        bits += solver.bits(hit_points) // 2

    worth: dict[Hashable, Sequence[Rational] | int] = {WON: 1}
    for foes, contest in contests.items():
        entries = contest.states[: contest.starts]
        with part(foes * (foes - 1) // 2, most * (most + 1) // 2, foes):
            grids = solvers[foes].solve(hit_points, lambda state: worth.get(state, 0), entries)
            for state in entries:
                report(1, 1)
                grid = grids.pop(0)
                worth[state] = [S.Zero, *(grid.at(left, hit_points[1]) for left in range(1, hit_points[HERO] + 1))]
    return {foes: worth[crowd.start(foes)][-1] for foes in contests}  # type: ignore[index]


def _in_decimals(crowd: Crowd, chains: Mapping[int, Chain]) -> tuple[dict[int, Rational], Rational]:
    """The largest is the likeliest to be refused, so it comes first, unless another is wanted early."""
    early = crowd.early
    sizes = sorted(chains, key=lambda size: (bool(early and size == early.foes), size), reverse=True)
    walks = {foes: Walk(MoveTable(joined(chain)), crowd.most) for foes, chain in chains.items()}
    wins: dict[int, float] = {}
    sweeper, error, done, sweeping = _Sweeper(crowd, chains), S.Zero, 0, True
    for size in sizes:
        if size not in wins:
            with part(done, sum(sizes), size):
                found = sweeper.up_to(size) if sweeping else None
                sweeping = bool(found)
                more, accounted_for = found or _walked(crowd, walks, size)
            wins, error, done = more | wins, max(error, error_bound(accounted_for)), done + size
        if early and size == early.foes:
            early.tell(near_chance(wins[size], error))
    return {size: near_chance(wins[size], error) for size in sorted(wins)}, error


class _Sweeper:
    """It keeps what each entry is worth, so that a larger crowd builds on a smaller."""

    def __init__(self, crowd: Crowd, chains: Mapping[int, Chain]) -> None:
        self._crowd, self._chains, self._shortfall = crowd, chains, 0.0
        self._worth: dict[Hashable, Floats] = {WON: np.ones(crowd.hero.hit_points)}

    def up_to(self, size: int) -> tuple[dict[int, float], float] | None:
        """The chance against each size, and 1 less the error. None if there is too much to list or to hold."""
        crowd, chains, sweeps = self._crowd, {foes: self._chains[foes] for foes in range(1, size + 1)}, list[Sweep]()
        try:
            for foes, contest in _contests(crowd, chains, FEW_STATES, self._worth):
                sweeps.append(Sweep(chains[foes], contest))
                if not sweeps[-1].fits(crowd.hit_points, fresh=False, runs=size):
                    return None
        except LimitError:
            return None
        for done, sweep in enumerate(reversed(sweeps)):
            with part(done, len(sweeps)):
                self._worth |= sweep.worth(self._worth, crowd.hit_points)
            self._shortfall += sweep.shortfall(crowd.hit_points)
        return {foes: self._worth[crowd.start(foes)][0] for foes in chains}, 1 - self._shortfall


def _walked(crowd: Crowd, walks: Mapping[int, Walk], size: int) -> tuple[dict[int, float], float]:
    reached: dict[Any, Floats] = {crowd.start(size): np.eye(1, max(crowd.hit_points))[0]}
    for foes in range(size, 0, -1):
        entries = {state: reached.pop(state) for state in list(reached) if crowd.left(state) == foes}
        with part(size - foes, size):
            for state, chances in walks[foes].run(entries, crowd.hit_points)[0].items():
                reached[state] = lowered(reached.get(state, 0) + chances, 1)
    return {size: chance_of([reached[WON]]) if WON in reached else 0}, chance_of(reached.values())
