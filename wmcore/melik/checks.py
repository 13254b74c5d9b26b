"""Melik's ability check, which has a critical at each end, and the system shock roll."""

from dataclasses import dataclass

from sympy import Rational

from wmcore.base.rolls import D20, Check
from wmcore.odds.distribution import Distribution
from wmcore.odds.tree import Modifier, Outcome, Roll, total

D100 = Distribution.die(100)


@dataclass(frozen=True)
class AbilityCheck:
    """A d20 at or under the score. A 1 always succeeds and a 20 always fails.

    >>> AbilityCheck("Strength check", 12).chance, AbilityCheck("Strength check", 3, (Modifier(-9, "mastery"),)).chance
    (3/5, 1/20)
    """

    label: str
    score: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def needed(self) -> int:
        return min(max(self.score + total(self.modifiers), D20.low), D20.high - 1)

    @property
    def chance(self) -> Rational:
        return D20.at_most(self.needed)

    def roll(
        self,
        success: Roll[Outcome] | Outcome,
        failure: Roll[Outcome] | Outcome,
        critical_success: Roll[Outcome] | Outcome | None = None,
        critical_failure: Roll[Outcome] | Outcome | None = None,
    ) -> Roll[Outcome]:
        """A critical that has no clause of its own is an ordinary success or failure."""
        needed, alike = self.needed, success == failure

        def read(face: int) -> tuple[str, Roll[Outcome] | Outcome]:
            if face == 1 and critical_success is not None:
                return "critical success", critical_success
            if face == 20 and critical_failure is not None:
                return "critical failure", critical_failure
            if alike:
                return "success or failure", success
            return ("success", success) if face <= needed else ("failure", failure)

        return Roll.of(self.label, D20, read)


def system_shock(percent: int, survives: Outcome, dies: Outcome) -> Roll[Outcome]:
    return Check("System shock, on d100", percent, under=True, dice=D100).roll(survives, dies)
