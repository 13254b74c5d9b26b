"""The order of a duel, as steps from one moment to the next. The solver folds these steps and the roller walks them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, Literal, NamedTuple

from sympy import Rational, S

from wmcore.arena.fighters import FLED, OUT, SLAIN, Act, Fighter, Scene, Status, Step
from wmcore.errors import RuleError
from wmcore.odds.contest import Hurt
from wmcore.odds.distribution import Distribution
from wmcore.odds.tree import Roll

_NOTHING: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())


class Moment(NamedTuple):
    statuses: tuple[Status, ...]
    despair_left: tuple[bool, ...]
    clock: int = 0
    at: Literal["round", "turn", "morale", "over"] = "round"
    actor: int = 0
    made: int = 0
    done: bool = False  # at "morale": the actor's turn is over
    second_turn: bool = False
    tied: bool = False  # both act as they stood, so a fallen fighter still strikes
    pending: tuple[frozenset[str], ...] = _NOTHING  # conditions that wait for the end of a tied round


class Next(NamedTuple):
    moment: Moment
    hurt: int = 0
    damage: int = 0


def fate(state: Moment | str, standing: tuple[bool, bool], side: int) -> str | None:
    """What has become of one side at the end: None if it is still in the fight."""
    if not standing[side]:
        return SLAIN
    return state.statuses[side].out if isinstance(state, Moment) else None


def _put(pair: tuple[Any, ...], side: int, value: Any) -> tuple[Any, ...]:
    return (pair[0], value) if side else (value, pair[1])


@lru_cache(maxsize=256)
def _initiative_roll(leads: Distribution) -> Roll[int]:
    return Roll.of("Initiative", leads, lambda lead: ("first" if lead > 0 else "last" if lead else "together", lead))


def hurts(step: Step) -> Iterator[Hurt]:
    """A step folded into moves. Its `then` gives a state, the side that is hurt, and the damage."""
    moves: dict[tuple[Any, int], dict[int, Rational]] = defaultdict(dict)
    for outcome, chance in (step.roll.outcomes() if step.roll else {None: S.One}).items():
        state, side, damage = step.then(outcome)
        alike = moves[state, side]
        alike[damage] = alike[damage] + chance if damage in alike else chance
    return (Hurt(state, side, damage) for (state, side), damage in moves.items())


@dataclass(frozen=True)
class Order:
    """`approach` gives the distance in each round before the melee."""

    fighters: tuple[Fighter, Fighter]
    approach: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if self.fighters[0].game != self.fighters[1].game:
            raise RuleError("Both sides must fight under the same rules.")

    @cached_property
    def start(self) -> Moment:
        a, b = self.fighters
        return Moment((a.start(b), b.start(a)), (bool(a.frightens(b)), bool(b.frightens(a))))

    def moves(self, now: Moment) -> Iterator[Hurt]:
        return iter(()) if now.at == "over" else hurts(self.step(now))

    def step(self, now: Moment) -> Step:
        if now.at == "round":
            leads = self.fighters[0].initiative(Scene(now.statuses[0], now.statuses[1], self.fighters[1]))
            return Step("acts", _initiative_roll(leads), lambda lead: Next(self._first_turn(now, lead)))
        actor, rival = self.fighters[now.actor], self.fighters[1 - now.actor]
        if now.at == "morale" and (check := actor.frightens(rival)):
            me = now.statuses[now.actor]
            flight = check.roll(frozenset[str](), frozenset({FLED}))
            return Step(
                "strikes despair", flight, lambda fled: self._after(now, Act(me, now.done, inflicts=fled)), check
            )
        step = actor.step(self.scene(now, now.actor))
        moved_on = now._replace(made=now.made + 1)
        return step._replace(then=lambda outcome: self._after(moved_on, step.then(outcome)))

    def scene(self, now: Moment, side: int) -> Scene:
        closing = now.clock < len(self.approach)
        when = (now.clock, self.approach[now.clock]) if closing else (now.clock - len(self.approach), 0)
        return Scene(now.statuses[side], now.statuses[1 - side], self.fighters[1 - side], *when, now.made, now.made)

    def _first_turn(self, now: Moment, lead: int) -> Moment:
        a, b = self.fighters
        statuses = a.after_initiative(now.statuses[0], lead, b), b.after_initiative(now.statuses[1], -lead, a)
        able = a.able(statuses[0]), b.able(statuses[1])
        # On a tie, one who has lost the turn recovers only after the other's attacks.
        first = int(lead < 0 or (lead == 0 and not able[0]))
        return now._replace(statuses=statuses, at="turn", actor=first, tied=lead == 0 and all(able))

    def _after(self, now: Moment, act: Act) -> Next:
        actor, foe = now.actor, 1 - now.actor
        now = now._replace(statuses=_put(now.statuses, actor, act.me), at="turn", done=False)
        if now.tied:
            now = now._replace(pending=_put(now.pending, foe, now.pending[foe] | act.inflicts))
        elif act.inflicts:
            now = now._replace(statuses=_put(now.statuses, foe, now.statuses[foe].plus(*act.inflicts)))
        if act.despair and now.despair_left[actor]:
            now = now._replace(at="morale", done=act.done, despair_left=_put(now.despair_left, actor, False))
        elif act.done or act.inflicts.intersection(OUT):
            now = self._next_round(now) if now.second_turn else now._replace(actor=foe, made=0, second_turn=True)
        if not now.tied and any(status.out for status in now.statuses):
            now = Moment(tuple(Status(frozenset({s.out} if s.out else ())) for s in now.statuses), (), at="over")
        return Next(now, actor, act.own_damage) if act.own_damage else Next(now, foe, act.damage)

    def _next_round(self, now: Moment) -> Moment:
        clock, melee = now.clock + 1, len(self.approach)
        clock = melee if clock == melee + self.period else clock
        statuses = tuple(status.plus(*late) for status, late in zip(now.statuses, now.pending, strict=True))
        return Moment(statuses, now.despair_left, clock)

    @cached_property
    def period(self) -> int:
        a, b = self.fighters
        return lcm(a.period(b), b.period(a))
