"""One hero against a crowd of like foes, as a chain of states for the solvers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

from sympy import Rational

from wmcore.fight.chains import begins_round, hurts
from wmcore.fight.fighters import SLAIN, Fighter, Status
from wmcore.fight.fights import Fight
from wmcore.fight.lineups import Lineup, Targeting, Team
from wmcore.fight.states import Due, Situation
from wmcore.odds.contest import Hurt
from wmcore.odds.contest_endings import Chain

WON, LOST = "won", "lost"
HERO = 0


class Early(NamedTuple):
    """Whom to `tell` the chance against so many `foes`, if the other sizes will take longer."""

    foes: int
    tell: Callable[[Rational], None]


@dataclass(frozen=True)
class Crowd:
    """The hero takes on the foes in order, so a smaller crowd is this one with its first few gone."""

    hero: Fighter
    foe: Fighter
    most: int
    morale: bool = True
    early: Early | None = field(default=None, compare=False, repr=False)

    @cached_property
    def fight(self) -> Fight:
        crowd = Team((self.foe,) * self.most, together=True, morale=self.morale)
        return Fight(Lineup((Team((self.hero,), targeting=Targeting.ONE), crowd), first_on_a_tie=1))

    @property
    def hit_points(self) -> tuple[int, int]:
        return self.hero.hit_points, self.foe.hit_points

    @cached_property
    def _gone(self) -> Status:
        return self.foe.start().plus(SLAIN)

    def start(self, foes: int) -> Situation:
        whole_crowd = self.fight.start.situation
        statuses = (whole_crowd.statuses[HERO], *[self._gone] * (self.most - foes), *whole_crowd.statuses[-foes:])
        return whole_crowd._replace(statuses=statuses, unshaken=(False, self.morale and foes > 1))

    def left(self, state: Hashable) -> int:
        return self.most - state.statuses[1:].count(self._gone) if isinstance(state, Situation) else 0

    def moves(self) -> Callable[[Any], list[Hurt]]:
        """It remembers each state's moves, and keeps one copy of a state, however many moves lead there."""
        simplified = cache(self._simplified)

        @cache
        def moves(state: Situation | str) -> list[Hurt]:
            if isinstance(state, str):
                return []
            if state.actor == HERO:
                return list(hurts(self.fight, state, simplified))
            return [Hurt(*hurt[:3], LOST) for hurt in hurts(self.fight, state, simplified, falls=False)]

        return moves

    def stages(
        self, moves: Callable[[Any], list[Hurt]], passes: Callable[[Any], bool] = lambda state: False
    ) -> dict[int, Chain]:
        """By the foes left. A state with fewer is an ending, unless the fight only `passes` through it."""

        def stage(foes: int) -> Chain:
            return chain_of(lambda state: moves(state) if self.left(state) == foes or passes(state) else [])

        return {foes: stage(foes) for foes in range(1, self.most + 1)}

    def _simplified(self, now: Situation) -> Situation | str:
        """On a tie the crowd has acted first, so those who are out have no more to do, and can be forgotten."""
        if now.fate(HERO):
            return LOST
        gone = 0  # they go in order
        while gone < self.most and (now.statuses[gone + 1] is self._gone or now.fate(gone + 1)):
            gone += 1
        if now.due is Due.OVER or gone == self.most:
            return WON
        if not gone or now.statuses[gone] is self._gone:
            return now
        statuses = (now.statuses[HERO], *[self._gone] * gone, *now.statuses[gone + 1 :])
        pending = tuple(one for one in now.pending if not HERO < one[0] <= gone)
        unshaken = (False, now.unshaken[1] and gone < self.most - 1)
        return now._replace(statuses=statuses, pending=pending, unshaken=unshaken)


def chain_of(moves: Callable[[Any], list[Hurt]]) -> Chain:
    return Chain(moves, begins_round, lambda state: HERO)
