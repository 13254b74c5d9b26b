"""A round of a foe's blows against a character who may deflect them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from sympy import Rational, S

from wmcore.base.creatures import Creature
from wmcore.base.rolls import Check, attack_roll, saving_throw
from wmcore.mastery.effects import Deflect
from wmcore.murphy.attacks import Attack
from wmcore.odds.distribution import Distribution
from wmcore.odds.exact import whole
from wmcore.odds.notation import Dice
from wmcore.odds.tree import Roll

MAX_FOES = 8


class Received(NamedTuple):
    damage: int = 0
    deflected: bool = False


@lru_cache(maxsize=512)
def incoming_blow(to_hit: Check, dice: Dice, deflect: Check | None) -> Roll[Received]:
    """The deflect is rolled first, so it is spent even on a blow that would have missed."""
    harm = Roll.of("Damage roll", dice.distribution, lambda n: (f"{max(n, 1)} damage", Received(max(n, 1))))
    swing = to_hit.roll(harm, Received())
    return deflect.roll(Received(deflected=True), swing) if deflect else swing


@dataclass(frozen=True)
class Onslaught:
    """So many like foes each make all their attacks. Deflects are spent on the first blows of the round."""

    defender: Creature
    foe: Creature
    foes: int
    deflects: int

    @property
    def deflect(self) -> Check:
        return saving_throw("Save against death ray, to deflect", self.defender.save)

    @property
    def to_hit(self) -> Check:
        return attack_roll(self.foe.thac0, self.defender.ac)

    @cached_property
    def blows(self) -> tuple[Roll[Received], ...]:
        to_hit, deflect = self.to_hit, self.deflect
        every = enumerate(self.foe.attacks * self.foes)
        return tuple(incoming_blow(to_hit, dice, deflect if n < self.deflects else None) for n, dice in every)

    @cached_property
    def damage(self) -> Distribution:
        return sum((blow.distribution(lambda end: end.damage) for blow in self.blows), Distribution.constant(0))

    @property
    def mean_deflected(self) -> Rational:
        return sum((blow.chance_that(lambda end: end.deflected) for blow in self.blows), S.Zero)

    @property
    def despair_chance(self) -> Rational:
        """Several foes attack, no blow lands, and at least one was deflected."""
        all_miss = prod(blow.chance_that(lambda end: end == Received()) for blow in self.blows)
        return self.damage.chance(0) - all_miss if self.foes > 1 else S.Zero


def onslaught(attack: Attack, foes: int = 1) -> Onslaught:
    """What the maker of `attack` must face in return, with that weapon in hand."""
    deflect = attack.effect(Deflect.name)
    usable = attack.band is None and not attack.foe.shoots
    attempts = deflect.attempts if usable and isinstance(deflect, Deflect) else 0
    return _remembered(attack.attacker, attack.foe, whole(foes, "The number of foes", 1, MAX_FOES, "foes"), attempts)


_remembered = lru_cache(maxsize=256)(Onslaught)
