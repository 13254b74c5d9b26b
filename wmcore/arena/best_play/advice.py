"""All that there is to tell one side of a duel: its habits in order, the best possible, orders, and a map."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sympy import Rational, S

from wmcore.arena.best_play.drafting import drafted
from wmcore.arena.best_play.facts import Facts
from wmcore.arena.best_play.habits import Ranked, burst_dials, habits_of, ranked, with_fighter
from wmcore.arena.best_play.orders import Drill, Order, Orders
from wmcore.arena.best_play.solution import FULL, QUICK, BestPlay, Effort
from wmcore.errors import LimitError
from wmcore.fight.duels import Duel
from wmcore.fight.fighters import Action, Fighter
from wmcore.melik.fighters import MelikFighter
from wmcore.murphy.fighters import Master
from wmcore.odds.near import gap
from wmcore.odds.progress import part
from wmcore.odds.records import Record
from wmcore.odds.tabular import Tabular

CLOSE_ENOUGH = Rational(1, 200)
"""A habit that is this near the best needs no orders."""


class MoveMap(NamedTuple):
    """The best action in one kind of turn, by the chooser's hit points and then the foe's, both from 1.

    Of equals it has the plainest. `facts` has only those that vary in the fight.
    """

    facts: Facts
    best: list[list[Action]]


@dataclass(frozen=True)
class Advice(Tabular):
    """With no `best`, `refusal` says why. With one, it says why fractions that were asked for are not given.

    There are no `orders` and no `map` where a habit is close enough, and no orders where none were found to beat it.
    `fighter` is the chooser as it should begin the fight.
    """

    habits: list[Ranked]
    fighter: Fighter
    best: Rational | None = None
    best_error: Rational = S.Zero
    orders: Orders | None = None
    map: MoveMap | None = None
    refusal: str = ""

    @property
    def habit_will_do(self) -> bool:
        return self.best is not None and bool(self.best - self.habits[0].wins <= CLOSE_ENOUGH)

    @property
    def error(self) -> Rational:
        """Of every chance that was not simulated."""
        solved = [one.error for one in self.habits if not one.simulated]
        return max([self.best_error, *solved, *([self.orders.error] if self.orders else [])])

    def _records(self) -> Iterable[Record]:
        if self.best is not None:
            yield {"way": "best play", "wins": self.best, "simulated": False}
        if self.orders:
            yield {"way": "the orders", "wins": self.orders.wins, "simulated": False}
        for one in self.habits:
            yield {"way": str(one.habit), "wins": one.wins, "simulated": bool(one.simulated)}


def has_choices(duel: Duel, side: int) -> bool:
    return bool(habits_of(duel.fight, side))


def advise(duel: Duel, side: int = 0, *, quick: bool = False) -> Advice | None:
    """Against the other side's habit. None for a side with no choices, or if it must be `quick` and cannot be.

    >>> from wmcore import adnd, arena
    >>> hero = arena.Master(adnd.character("warrior", 3), "long sword", "expert")
    >>> advice = advise(arena.duel(hero, arena.Monster(adnd.opponent("ogre"))))
    >>> advice.habits[0].habit.action.name, advice.habits[0].wins <= advice.best
    ('multiple', True)
    """
    me, habits = duel.fighters[side], None
    has_dial = len(burst_dials(me)) > 1
    if not has_choices(duel, side) or (quick and (has_dial or not duel.brisk)):
        return None
    if has_dial:  # to choose the dial for every burst would be too much, so all keep to that of the best
        with part(0, 4):
            habits = ranked(duel, side, duel.brisk)
        me = next(one.habit.fighter for one in habits if one.habit.action.name == "burst")
    try:
        with part(1, 4):
            best, refusal = _solved(duel, side, me, QUICK if quick else FULL)
    except LimitError as error:
        return None if quick else Advice(habits or ranked(duel, side, duel.brisk), me, refusal=str(error))
    with part(2, 4):
        known = habits or ranked(duel, side), best.opening[0], best.wins(), best.error
    if (advice := Advice(*known, refusal=refusal)).habit_will_do:
        return advice
    with part(3, 4):
        if not (drill := Drill(best)).best_visits:
            return advice
        orders = _orders(drill, advice.habits)
        return Advice(*known, orders, _mapped(drill, orders), refusal)


def _solved(duel: Duel, side: int, me: Fighter, limits: Effort) -> tuple[BestPlay, str]:
    free = replace(me, once=False) if isinstance(me, Master | MelikFighter) else me  # with less to keep count of
    best = BestPlay(with_fighter(duel.fight, side, free), side, fractions=False, limits=limits)
    try:
        return best.in_fractions(duel.fractions), ""
    except LimitError as refusal:
        return best, str(refusal)


def _orders(drill: Drill, habits: list[Ranked]) -> Orders | None:
    habit, usual = habits[0], [one.habit.action for one in habits if not one.habit.once]
    with suppress(LimitError):
        orders = drill.valued(drafted(drill, usual))
        if gap(orders.wins, habit.wins, max(orders.error, 0 if habit.simulated else habit.error)) > 0:
            return orders
    return None


def _best_actions(best: BestPlay, slot: int) -> Any:
    """The number of the plainest of the best, for each pair of hit points."""
    worths = best.search.worths(slot)
    return (worths >= worths.max(axis=0) - float(best.search.error)).argmax(axis=0)


def _where_obeyed(drill: Drill, order: Order) -> int | None:
    """The turn in which best play most often does as the order says. None if it never does."""

    def times(slot: int) -> float:
        if order.action not in drill.turns[slot].actions:
            return 0
        agreed = drill.picked((order,), drill.turns[slot], -1) == _best_actions(drill.best, slot)
        return round(float(drill.best_visits[slot][agreed].sum()), 9)

    most = max(drill.best_visits, key=times)
    return most if times(most) else None


def _common_turn(drill: Drill) -> int:
    """The commonest in which hit points matter, unless that is rare."""
    times = {slot: round(float(visits.sum()), 9) for slot, visits in drill.best_visits.items()}
    common = [slot for slot in sorted(times, key=lambda one: -times[one]) if 5 * times[slot] >= max(times.values())]
    return next((one for one in common if np.ptp(_best_actions(drill.best, one))), common[0])


def _mapped(drill: Drill, orders: Orders | None) -> MoveMap:
    slot = _where_obeyed(drill, orders.lines[0]) if orders else None
    if slot is None:
        slot = _common_turn(drill)
    turn, seen = drill.turns[slot], {fact for one in drill.best_visits for fact in drill.turns[one].facts}
    varying = tuple(one for one in turn.facts if any(fact is one[0] and figure != one[1] for fact, figure in seen))
    picked = _best_actions(drill.best, slot)
    grid = picked.T if drill.best.side else picked
    return MoveMap(varying, [[turn.actions[number] for number in row] for row in grid.tolist()])
