"""The attack roll, the save and the check, which work alike in both base games."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sympy import Rational

from wmcore.odds.distribution import Distribution
from wmcore.odds.tree import Modifier, Outcome, Roll, total

D20 = Distribution.die(20)


@dataclass(frozen=True)
class Check:
    """A roll that passes or fails. `needed` is the face to reach, or to stay within if `under`."""

    label: str
    target: int
    modifiers: tuple[Modifier, ...] = ()
    under: bool = False
    dice: Distribution = D20
    automatic_ends: bool = False  # the lowest face always fails, and the highest always passes

    @cached_property
    def needed(self) -> int:
        if self.under:
            return self.target + total(self.modifiers)
        face = self.target - total(self.modifiers)
        return min(max(face, self.dice.low + 1), self.dice.high) if self.automatic_ends else face

    def passes(self, face: int) -> bool:
        return face <= self.needed if self.under else face >= self.needed

    @cached_property
    def chance(self) -> Rational:
        return self.dice.at_most(self.needed) if self.under else self.dice.at_least(self.needed)

    def roll(self, passed: Roll[Outcome] | Outcome, failed: Roll[Outcome] | Outcome) -> Roll[Outcome]:
        ends = ("failed", failed), ("passed", passed)
        return Roll.of(self.label, self.dice, lambda face: ends[self.passes(face)])


def _counted(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.value)


def attack_roll(thac0: int, ac: int, modifiers: Iterable[Modifier] = ()) -> Check:
    """
    >>> attack_roll(17, 5, [Modifier(2, "Expert")]).chance, attack_roll(20, -9).chance
    (11/20, 1/20)
    """
    return Check("Attack roll", thac0 - ac, _counted(modifiers), automatic_ends=True)


def saving_throw(label: str, target: int, modifiers: Iterable[Modifier] = ()) -> Check:
    return Check(label, target, _counted(modifiers))


def ability_check(label: str, score: int, modifiers: Iterable[Modifier] = ()) -> Check:
    return Check(label, score, _counted(modifiers), under=True)


def morale_check(score: int, dice: Distribution) -> Check:
    """It passes when morale holds."""
    return Check("Morale check", score, under=True, dice=dice)
