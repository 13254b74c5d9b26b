"""A chain of states in which two sides wear down each other's hit points.

`contest_grid.py` solves it exactly. `contest_sweep.py` and `contest_walk.py` do so in floating point.
"""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import gcd, lcm
from typing import Any, Generic, NamedTuple, TypeVar

from flint import fmpq
from sympy import Rational

from wmcore.errors import LimitError
from wmcore.odds.progress import report

MAX_STATES = 6_000
FEW_STATES = 2_400  # more take too long to list and solve for an answer that must come at once

State = TypeVar("State", bound=Hashable)
Result = TypeVar("Result")
Damage = Mapping[int, Rational]


class Numbers(dict[State, int]):
    """Gives each thing that is looked up the next number, if it has none. They are `listed` in that order."""

    def __init__(self, first: Iterable[State] = ()) -> None:
        self.listed = list(dict.fromkeys(first))
        super().__init__((one, number) for number, one in enumerate(self.listed))

    def __missing__(self, one: State) -> int:
        number = self[one] = len(self.listed)
        self.listed.append(one)
        return number


def once_for_each(work: Callable[[Damage], Result]) -> Callable[[Damage], Result]:
    """Many moves share one mapping of damage, which cannot be hashed. It is kept, so its id is never another's."""
    known: dict[int, tuple[Result, Damage]] = {}

    def remembered(damage: Damage) -> Result:
        return (known.get(id(damage)) or known.setdefault(id(damage), (work(damage), damage)))[0]

    return remembered


@contextmanager
def uncollected() -> Iterator[None]:
    """States are kept as they are listed, and Python would spend a fifth of the time seeking garbage among them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Hurt(NamedTuple):
    """A way to the state `then`: the chance of taking it with each amount of damage to one side, 0 or 1.

    Damage that takes the last hit point leads to `fallen` instead. The moves from there hurt that side no more, and
    have no loops. Damage below 0 gives hit points back.
    """

    then: Hashable
    side: int
    damage: Damage
    fallen: Hashable = None


class Wound(NamedTuple):
    """Damage above zero on the way to a state, in the smallest whole weights, so that moves can share the work."""

    then: int
    side: int
    weights: tuple[tuple[int, int], ...]
    fallen: Hashable


@dataclass
class Node:
    """A state's moves: those that hurt nobody by their next state, and each wound with the chance of one weight."""

    quiet: dict[int, Any] = field(default_factory=dict)
    wounds: dict[Wound, Any] = field(default_factory=dict)


class Contest(Generic[State]):
    """Every state that can follow from `starts`, by number. One with no moves is an ending."""

    @uncollected()
    def __init__(self, starts: Iterable[State], moves: Callable[[State], Iterable[Hurt]], most: int) -> None:
        self.moves = moves
        self.number: Numbers[Any] = Numbers(starts)
        self.states: list[State] = self.number.listed
        self.starts = len(self.states)
        self.nodes: list[Node] = []
        parted = once_for_each(_parted)
        for state in self.states:  # the list grows as we go
            if len(self.states) > most:
                raise LimitError("This fight can go too many ways to be solved in exact fractions.")
            report(0, 1)
            self.nodes.append(node := Node())
            for then, side, damage, fallen in moves(state):
                harmless, unit, weights = parted(damage)
                if harmless:
                    target = self.number[then]
                    node.quiet[target] = node.quiet.get(target, 0) + harmless
                if weights:
                    wound = Wound(self.number[then], side, weights, fallen)
                    node.wounds[wound] = node.wounds.get(wound, 0) + unit
        self.wounds = list(dict.fromkeys(wound for node in self.nodes for wound in node.wounds))


def _parted(damage: Damage) -> tuple[Any, Any, tuple[tuple[int, int], ...]]:
    """The chance of no damage, the chance of one weight, and the weight of each amount."""
    chances = {amount: fmpq(chance.p, chance.q) for amount, chance in sorted(damage.items()) if chance.p}
    if min(chances, default=0) < 0:
        raise LimitError("A fight in which hit points come back cannot be solved in exact fractions.")
    harmless = chances.pop(0, 0)
    unit = fmpq(gcd(*(int(c.p) for c in chances.values())), lcm(*(int(c.q) for c in chances.values())))
    return harmless, unit, tuple((amount, int(chance / unit)) for amount, chance in chances.items())
