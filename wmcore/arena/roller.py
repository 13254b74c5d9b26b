"""Fights played out with simulated dice, by the same steps that the solver folds."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import isqrt
from random import Random
from typing import Any, NamedTuple

from sympy import Rational

from wmcore.arena.fighters import Step
from wmcore.arena.order import Moment, Order, fate
from wmcore.odds.progress import report
from wmcore.odds.tree import Rolled

MAX_ROUNDS = 300
MOST_FIGHTS = 4_000
MOST_STEPS = 250_000


class Event(NamedTuple):
    """One step as it fell, with the hit points that it left."""

    round: int
    before: Moment
    doing: str
    rolls: tuple[Rolled, ...]
    after: Moment
    hit_points: tuple[int, ...]


@dataclass(frozen=True)
class Played:
    """`fates` is None for a side that is still in the fight. If both are, it was called off after `MAX_ROUNDS`."""

    events: tuple[Event, ...]
    fates: tuple[str | None, ...]

    @property
    def winner(self) -> int | None:
        return self.fates.index(None) if self.fates.count(None) == 1 else None


def rolled(step: Step, random: Random) -> tuple[tuple[Rolled, ...], Any]:
    rolls, outcome = step.roll.play(random) if step.roll else ((), None)
    return rolls, step.then(outcome)


def roller(order: Order) -> Callable[[Random], Played]:
    @cache
    def step_at(moment: Moment) -> Step:
        step = order.step(moment)
        return step._replace(then=cache(step.then))

    def play(random: Random) -> Played:
        now, left, number, events = order.start, [fighter.hit_points for fighter in order.fighters], 0, []
        while now.at != "over" and (now.tied or min(left) > 0):
            if (number := number + (now.at == "round")) > MAX_ROUNDS:
                break
            step = step_at(now)
            rolls, (after, hurt, damage) = rolled(step, random)
            left[hurt] = max(left[hurt] - damage, 0)
            events.append(Event(number, now, step.doing, rolls, after, tuple(left)))
            now = after
        return Played(tuple(events), tuple(fate(now, (left[0] > 0, left[1] > 0), side) for side in (0, 1)))

    return play


@dataclass(frozen=True)
class Estimate:
    """How often something happened in simulated fights. It is not exact."""

    seen: int
    fights: int

    @property
    def share(self) -> Rational:
        return Rational(self.seen, self.fights)

    @property
    def interval(self) -> tuple[Rational, Rational]:
        """Wilson's, two standard errors wide on each side, and rounded outwards: it holds the truth 19 times in 20."""
        seen, fights, scale = self.seen, self.fights, 10**4
        reach = Rational(2 * (isqrt((seen * (fights - seen) + fights) * scale**2 // fights) + 1), scale)
        return max((seen + 2 - reach) / (fights + 4), Rational(0)), min((seen + 2 + reach) / (fights + 4), Rational(1))


def estimate(order: Order, seed: int) -> dict[int | str, Estimate]:
    """How often side 0 and side 1 won, "both" fell, or it was "unfinished". Long fights are played fewer times."""
    play, random, taken = roller(order), Random(seed), 0
    seen: Counter[int | str] = Counter()
    while taken < MOST_STEPS and seen.total() < MOST_FIGHTS:
        report(max(taken * MOST_FIGHTS, seen.total() * MOST_STEPS), MOST_STEPS * MOST_FIGHTS)
        fight = play(random)
        taken += len(fight.events)
        seen[fight.winner if fight.winner is not None else "both" if fight.fates[0] else "unfinished"] += 1
    return {end: Estimate(seen[end], seen.total()) for end in (0, 1, "both", "unfinished")}
