"""The state of a guided fight, and the moves that lead from one state to the next."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any

from wmcore.arena.fighters import Step
from wmcore.arena.guided.choices import Choice, choices
from wmcore.arena.guided.dice import Die, Fallen, Purpose, die_for, with_real_initiative
from wmcore.arena.guided.questions import readings
from wmcore.arena.order import Moment, Order, fate
from wmcore.errors import RuleError
from wmcore.odds.tree import Roll

MAX_ROUNDS = 60
_INITIATIVE_LEARNT = 2  # right answers, after which only a tie or a delay is asked about


@dataclass(frozen=True)
class Done:
    """A step that is over. `hurt` is the side that took the `damage`."""

    round: int
    doing: str
    dice: tuple[Fallen, ...]
    before: Moment
    after: Moment
    hurt: int
    damage: int
    hit_points: tuple[int, int]


@dataclass(frozen=True)
class Fight:
    """Until it is `over`, it waits for one thing: a pick among `choices`, a `die`, or a reading of the die `asked`."""

    order: Order
    now: Moment
    hit_points: tuple[int, int]
    seed: int
    asks: bool
    round: int = 0
    done: tuple[Done, ...] = ()
    dice: tuple[Fallen, ...] = ()
    step: Step | None = None
    begun: int = 0  # the number of dice before this step
    choices: tuple[Choice, ...] = ()
    die: Die | None = None
    asked: Fallen | None = None

    @staticmethod
    def start(order: Order, seed: int = 1, asks: bool = True) -> Fight:
        a, b = order.fighters
        return Fight(order, order.start, (a.hit_points, b.hit_points), seed, asks)._next_step()

    @property
    def over(self) -> bool:
        return not (self.choices or self.die or self.asked)

    @property
    def fates(self) -> tuple[str | None, ...]:
        """None for a side that is still in the fight."""
        return tuple(fate(self.now, (self.hit_points[0] > 0, self.hit_points[1] > 0), side) for side in (0, 1))

    @property
    def winner(self) -> int | None:
        return self.fates.index(None) if self.over and self.fates.count(None) == 1 else None

    @property
    def this_step(self) -> tuple[Fallen, ...]:
        return self.dice[self.begun :]

    @property
    def due(self) -> Die | None:
        """The die to be rolled, or to be read."""
        return self.asked.die if self.asked else self.die

    @property
    def score(self) -> tuple[int, int]:
        """The right answers, and all the answers."""
        marks = [fallen.answer == fallen.label for fallen in self.dice if fallen.answer]
        return sum(marks), len(marks)

    @property
    def hit_points_now(self) -> tuple[int, int]:
        """With any damage that has been rolled in a step whose saves are still to come."""
        return self._hit_points_at(self.due.roll) if self.due else self.hit_points

    def _hit_points_at(self, roll: Roll[Any]) -> tuple[int, int]:
        if not self.has_swung:
            return self.hit_points
        amounts = {getattr(ending, "damage", ending) for ending in roll.outcomes()}
        if len(amounts) > 1 or roll.label == "Damage roll":
            return self.hit_points
        return _less(self.hit_points, 1 - self.now.actor, amounts.pop())

    def choose(self, number: int) -> Fight:
        if not 0 <= number < len(self.choices):
            raise RuleError("There is no such choice at that point.")
        return self._begin(*self.choices[number].taken(self.order, self.now))

    def throw(self, natural: int | None = None) -> Fight:
        """With no number the book rolls, and gives the same at the same point of the same seed."""
        if not self.die:
            raise RuleError("No die is due at that point.")
        if natural is None:
            natural = self.die.throw.totals.sample(Random(f"{self.seed} {len(self.dice)}"))
        fallen = Fallen(self.die, self.die.throw.checked(natural), self.round)
        return replace(self, die=None, asked=fallen) if self._worth_asking(fallen) else self._past(fallen)

    def answer(self, number: int | None = None) -> Fight:
        """Whatever is answered, or if nothing is, the fight goes on by the rules."""
        if not self.asked or (number is not None and not 0 <= number < len(readings(self.asked))):
            raise RuleError("There is no such answer at that point.")
        return self._past(self.asked._replace(answer=None if number is None else readings(self.asked)[number]))

    def finish_round(self) -> Fight:
        """The book rolls the rest of the round, and takes the plainest choices."""
        if self.over:
            raise RuleError("The fight is over by that point.")
        fight = replace(self.answer() if self.asked else self, asks=False)
        while not fight.over and fight.round == self.round:
            fight = fight.choose(0) if fight.choices else fight.throw()
        return replace(fight, asks=self.asks)

    def _worth_asking(self, fallen: Fallen) -> bool:
        if not self.asks or len(readings(fallen)) == 1:
            return False
        if fallen.die.purpose is not Purpose.INITIATIVE or fallen.label == "together":
            return True
        known = sum(
            one.answer == one.label for one in self.dice if one.answer and one.die.purpose is Purpose.INITIATIVE
        )
        return known < _INITIATIVE_LEARNT or any(one.die.throw.flat for one in (self.dice[-1], fallen))

    def _past(self, fallen: Fallen) -> Fight:
        moved = replace(self, dice=(*self.dice, fallen), die=None, asked=None)
        return moved._reach(fallen.die.roll.branch(fallen.face).then)

    def _next_step(self) -> Fight:
        now = self.now
        called_off = now.at == "round" and self.round == MAX_ROUNDS
        if now.at == "over" or called_off or not (now.tied or min(self.hit_points) > 0):
            return self
        if len(found := _choices(self.order, now)) > 1:
            return replace(self, choices=found)
        return self._begin(*found[0].taken(self.order, now)) if found else self._begin(self.order, now)

    def _begin(self, order: Order, now: Moment) -> Fight:
        step, number = step_at(order, now), self.round + (now.at == "round")
        return replace(self, order=order, now=now, step=step, round=number, choices=())._reach(step.roll)

    def _reach(self, node: Any) -> Fight:
        assert self.step
        while isinstance(node, Roll):
            if len(node.dice.outcomes) > 1 and not self._moot(node):
                return replace(self, die=die_for(self.order, self.now, self.step, node, self.this_step))
            node = next((branch for branch in node.branches if branch.label == "passed"), node.branches[0]).then
        after, hurt, damage = self.step.then(node)
        left = _less(self.hit_points, hurt, damage)
        done = Done(self.round, self.step.doing, self.this_step, self.now, after, hurt, damage, left)
        over = replace(self, now=after, hit_points=left, done=(*self.done, done), step=None, begun=len(self.dice))
        return over._next_step()

    def _moot(self, roll: Roll[Any]) -> bool:
        """Nobody rolls damage on the slain, nor a save for the fallen."""
        if roll.label == "Damage roll":
            return bool(getattr(_any_ending(roll), "slain", False))
        aftermath = self.now.at == "morale" or self.has_swung
        return aftermath and not self._hit_points_at(roll)[1 - self.now.actor]

    @property
    def has_swung(self) -> bool:
        """Whether the step under way is past its attack roll."""
        return any(fallen.die.purpose is Purpose.ATTACK for fallen in self.this_step)


_choices = lru_cache(maxsize=1024)(choices)


@lru_cache(maxsize=1024)
def step_at(order: Order, now: Moment) -> Step:
    step = order.step(now)
    return with_real_initiative(order, now, step) if now.at == "round" else step


def _any_ending(node: Any) -> Any:
    return _any_ending(node.branches[0].then) if isinstance(node, Roll) else node


def _less(hit_points: tuple[int, int], side: int, damage: int) -> tuple[int, int]:
    left = max(hit_points[side] - damage, 0)
    return (hit_points[0], left) if side else (left, hit_points[1])
