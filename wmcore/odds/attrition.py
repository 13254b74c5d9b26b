"""How often things happen, on average, in a chain of states that wears down a stock of hit points.

Each move's weight is a power series in x, whose powers are the damage dealt; powers that would drop the foe are cut
off. States are eliminated one by one, so the work grows with the states but hardly with the hit points.

Where hit points come back, that gives the ways from one healing to the next. Those make a second chain, with a state
for each total of wounds, which `absorption` solves in floating point.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from flint import fmpq, fmpq_poly
from sympy import Rational, S

from wmcore.errors import LimitError, RuleError
from wmcore.odds import absorption
from wmcore.odds.contest import Numbers, once_for_each
from wmcore.odds.exact import as_float, whole
from wmcore.odds.near import Near
from wmcore.odds.regrowth import NeverDrops

MAX_HIT_POINTS = 500
MAX_STATES = 600
MAX_WORK = 6_000_000  # states times the square of the hit points

State = TypeVar("State", bound=Hashable)
_Series: TypeAlias = Any


@dataclass(frozen=True)
class Transition(Generic[State]):
    """A way to the state `then`: the chance of taking it with each amount of damage.

    Damage below 0 gives hit points back, up to those at the start. It must be its move's only amount.
    """

    then: State
    damage: Mapping[int, Rational]


@dataclass(frozen=True)
class _Count:
    name: str


@dataclass(frozen=True)
class _Healing:
    """Where a way stops, to go on from `then` with so many `points` back. The start is one of no points."""

    then: Hashable
    points: int


@dataclass(frozen=True)
class _After:
    healing: _Healing


_Row: TypeAlias = dict[Hashable, _Series]
_TOO_LONG = "This fight is too long for the calculator. Try fewer hit points or attackers."


def mean_counts(
    start: State,
    step: Callable[[State], tuple[Mapping[str, Rational | int], Iterable[Transition[State]]]],
    hit_points: int,
    copies: int = 1,
) -> dict[str, Rational]:
    """`step` gives what is added to each count on entering a state, and the moves out of it, if any.

    The means are exact. If hit points can come back they are `Near`, to one part in a hundred million. The limit
    on states is `copies` times the usual, for a chain that repeats its states in each round of a wait.

    >>> coin = {0: Rational(1, 2), 1: Rational(1, 2)}
    >>> mean_counts("toss", lambda state: ({"tosses": 1}, [Transition(state, coin)]), 3)["tosses"]
    6
    """
    hit_points = whole(hit_points, "Hit points", 1, MAX_HIT_POINTS, "hit_points")
    most_states = copies * min(MAX_STATES, MAX_WORK // hit_points**2)
    ways = _between_healings(_explore(start, step, hit_points, most_states), hit_points)
    if len(ways) > 1:
        return defaultdict(lambda: S.Zero, _with_healing(ways, hit_points))
    [row] = ways.values()
    totals = {count.name: series(1) for count, series in row.items() if isinstance(count, _Count)}
    return defaultdict(
        lambda: S.Zero, {name: Rational.from_coprime_ints(int(n.p), int(n.q)) for name, n in totals.items()}
    )


def _explore(start: Any, step: Callable[[Any], Any], hit_points: int, most_states: int) -> dict[Hashable, _Row]:
    """States go by number, since they are slow to hash."""
    numbers, series_of = Numbers([start]), once_for_each(partial(_series, hit_points=hit_points))
    rows: dict[Hashable, _Row] = {_After(_Healing(0, 0)): {0: fmpq_poly([1])}}
    for number, state in enumerate(numbers.listed):  # the list grows as we go
        if len(rows) > most_states:
            raise LimitError(_TOO_LONG, "hit_points")
        counted, moves = step(state)
        row = rows[number] = {_Count(name): _series({0: Rational(n)}, 1) for name, n in counted.items() if n}
        for move in moves:
            then: Hashable
            if (least := min(move.damage)) < 0:
                then, series = _Healing(numbers[move.then], -least), _series({0: move.damage[least]}, 1)
                rows[_After(then)] = {then.then: fmpq_poly([1])}
            elif series := series_of(move.damage):
                then = numbers[move.then]
            else:
                continue
            row[then] = row.get(then, 0) + series
    return rows


def _between_healings(rows: dict[Hashable, _Row], hit_points: int) -> dict[_Healing, _Row]:
    """From the start, which comes first, and from each healing: the ways to each count, and to the next healing."""
    sources: dict[Hashable, set[Hashable]] = defaultdict(set)
    for state, row in rows.items():
        for target in row:
            sources[target].add(state)

    def without_loop(state: Hashable) -> _Row:
        row = rows.pop(state)
        if (loop := row.pop(state, None)) is None:
            return row
        if loop[0] == 1:
            raise RuleError("This never ends: no damage is ever dealt.")
        laps = _inverse(1 - loop, hit_points)
        return {target: (weight * laps).truncate(hit_points) for target, weight in row.items()}

    # The state with the fewest ways through it goes first, which keeps the rows sparse.
    ways = {state: len(sources[state]) * len(row) for state, row in rows.items() if not isinstance(state, _After)}
    while ways:
        del ways[state := min(ways, key=ways.__getitem__)]
        onward = without_loop(state)
        for target in onward:
            sources[target].discard(state)
        for source in (earlier := sources.pop(state) - {state}):
            row = rows[source]
            into = row.pop(state)
            for target, weight in onward.items():
                row[target] = row.get(target, 0) + (into * weight).truncate(hit_points)
                sources[target].add(source)
        ways |= {one: len(sources[one]) * len(rows[one]) for one in (*earlier, *onward) if one in ways}
    return {after.healing: row for after, row in rows.items() if isinstance(after, _After)}


def _with_healing(ways: dict[_Healing, _Row], hit_points: int) -> dict[str, Rational]:
    """The second chain's states are in order of wounds, so that no move goes far back."""
    place = {healing: number for number, healing in enumerate(ways)}
    names = sorted({one.name for row in ways.values() for one in row if isinstance(one, _Count)})
    if (size := hit_points * len(ways)) > absorption.MAX_STATES:
        raise LimitError(_TOO_LONG, "hit_points")
    moves = np.zeros((hit_points, len(ways), hit_points, len(ways)))
    ends, counts = np.zeros((hit_points, len(ways))), np.zeros((hit_points, len(ways), len(names)))

    def survived(series: _Series) -> list[fmpq]:
        """For each total of wounds, the sum of the weights whose damage leaves the foe standing."""
        return list(accumulate(series[damage] for damage in range(hit_points)))[::-1]

    def floats(figures: Iterable[fmpq]) -> Any:
        return np.array([as_float(one) for one in figures])

    for here, row in enumerate(ways.values()):
        going_on = fmpq_poly()
        for target, series in row.items():
            if isinstance(target, _Count):
                counts[:, here, names.index(target.name)] = floats(survived(series))
            elif isinstance(target, _Healing):
                going_on += series
                for damage, chance in enumerate(floats(series.coeffs())):
                    wounds = np.arange(hit_points - damage)
                    moves[wounds, here, np.maximum(wounds + damage - target.points, 0), place[target]] += chance
        ends[:, here] = floats(1 - chance for chance in survived(going_on))
    totals = absorption.mean_totals(moves.reshape(size, size), ends.ravel(), counts.reshape(size, -1))
    if totals is None:
        raise NeverDrops("It heals as fast as this attack can wound it, so it may never drop.")
    # Rounded, so that two ways of fighting that come to the same thing do not differ in their last digits.
    return {name: Near(Rational(f"{total:.11g}")) for name, total in zip(names, totals, strict=True)}


def _series(damage: Mapping[int, Rational], hit_points: int) -> _Series:
    series = fmpq_poly()
    for amount, chance in damage.items():
        if amount < hit_points:
            series[amount] = fmpq(chance.p, chance.q)
    return series


def _inverse(series: _Series, terms: int) -> _Series:
    """Newton's iteration, which doubles the number of right terms each time."""
    inverse, known = fmpq_poly([1 / series[0]]), 1
    while known < terms:
        known = min(2 * known, terms)
        inverse = (inverse * (2 - (series.truncate(known) * inverse).truncate(known))).truncate(known)
    return inverse
