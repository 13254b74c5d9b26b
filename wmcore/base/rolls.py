"""The attack roll, the damage roll, the save and the check, which work alike in both base games."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple

from sympy import Rational

from wmcore.base.tags import Purpose, Tag, dealing, tagged
from wmcore.odds.distribution import Distribution
from wmcore.odds.notation import Dice
from wmcore.odds.tabular import Tabular
from wmcore.odds.tree import Modifier, Outcome, Roll, total

D20 = Distribution.die(20)


@dataclass(frozen=True)
class Check(Tabular):
    """A roll that passes or fails. `needed` is the face to reach, or to stay within if `under`."""

    label: str
    target: int
    modifiers: tuple[Modifier, ...] = ()
    under: bool = False
    dice: Distribution = D20
    automatic_ends: bool = False  # the worst face always fails, and the best always passes
    purpose: Purpose = Purpose.EFFORT
    effect: str = ""  # that it resists or shakes off

    _columns = ("label", "needed", "under", "chance")

    @cached_property
    def needed(self) -> int:
        low, high = self.dice.low, self.dice.high
        if self.under:
            face = self.target + total(self.modifiers)
            return min(max(face, low), high - 1) if self.automatic_ends else face
        face = self.target - total(self.modifiers)
        return min(max(face, low + 1), high) if self.automatic_ends else face

    def passes(self, face: int) -> bool:
        return face <= self.needed if self.under else face >= self.needed

    @cached_property
    def chance(self) -> Rational:
        return self.dice.at_most(self.needed) if self.under else self.dice.at_least(self.needed)

    @property
    def call(self) -> "Call":
        return Call(self.purpose, self, effect=self.effect)

    def roll(self, passed: Roll[Outcome] | Outcome, failed: Roll[Outcome] | Outcome) -> Roll[Outcome]:
        bad, good = (Tag.MISS, Tag.HIT) if self.purpose is Purpose.ATTACK else (Tag.FAILED, Tag.PASSED)
        ends = (tagged(bad), failed), (tagged(good), passed)
        return Roll.of(self.label, self.dice, lambda face: ends[self.passes(face)], self.call)


@dataclass(frozen=True)
class DamageSum:
    """A hit's damage: `rolls` of the dice added up, multiplied, divided, and then the modifiers. It is at least 1."""

    dice: Dice
    rolls: int = 1
    multiplier: int = 1
    divisors: tuple[Modifier, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @cached_property
    def divisor(self) -> int:
        return prod(part.value for part in self.divisors)

    @cached_property
    def bonus(self) -> int:
        return total(self.modifiers)

    def dealt(self, rolled: int) -> int:
        return max(rolled * self.multiplier // self.divisor + self.bonus, 1)

    def times(self, multiplier: int) -> "DamageSum":
        return DamageSum(self.dice, self.rolls, self.multiplier * multiplier, self.divisors, self.modifiers)

    def roll(
        self, then: Callable[[int], Roll[Outcome] | Outcome], effect: str = "", moot: bool = False
    ) -> Roll[Outcome]:
        """`then` is given what the dice showed."""
        call = Call(Purpose.DAMAGE, dice=self.dice, wound=self, effect=effect, moot=moot)
        dice = self.dice.distribution if self.rolls == 1 else self.dice.distribution.repeat(self.rolls)
        return Roll.of("Damage roll", dice, lambda rolled: (dealing(self.dealt(rolled)), then(rolled)), call)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.dice, self.rolls, self.multiplier, self.divisor, self.bonus))


class Call(NamedTuple):
    """What a roll is: why it is made, which also says by whom, and its figures."""

    purpose: Purpose
    check: Check | None = None  # which has the number needed
    dice: Dice | None = None  # unless they are like dice with nothing added, as a check's are
    wound: DamageSum | None = None  # where the damage is made up in the common way
    effect: str = ""  # that is resisted, shaken off, timed or measured, or that deals this damage
    moot: bool = False  # nobody would roll it, as the victim has been killed outright


def _counted(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.value)


def attack_roll(thac0: int, ac: int, modifiers: Iterable[Modifier] = ()) -> Check:
    """
    >>> attack_roll(17, 5, [Modifier(2, "Expert")]).chance, attack_roll(20, -9).chance
    (11/20, 1/20)
    """
    return Check("Attack roll", thac0 - ac, _counted(modifiers), automatic_ends=True, purpose=Purpose.ATTACK)


def saving_throw(
    label: str, target: int, modifiers: Iterable[Modifier] = (), purpose: Purpose = Purpose.RESIST, effect: str = ""
) -> Check:
    return Check(label, target, _counted(modifiers), purpose=purpose, effect=effect)


def ability_check(
    label: str, score: int, modifiers: Iterable[Modifier] = (), purpose: Purpose = Purpose.EFFORT, effect: str = ""
) -> Check:
    return Check(label, score, _counted(modifiers), under=True, purpose=purpose, effect=effect)


def deflect_save(target: int, modifiers: Iterable[Modifier] = ()) -> Check:
    """As Classic has it."""
    return saving_throw("Save against death ray, to deflect", target, modifiers, Purpose.DEFLECT)


def recovery_save(held: str, target: int, modifiers: Iterable[Modifier]) -> Check:
    return saving_throw("Save to recover", target, modifiers, Purpose.RECOVER, held)


def morale_check(score: int, dice: Distribution) -> Check:
    """It passes when morale holds."""
    return Check("Morale check", score, under=True, dice=dice, purpose=Purpose.MORALE)
