"""Whoever is shot at: what its armour class is made of, and what can harm it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from wmcore.base import classic
from wmcore.base.creatures import Creature, Kind, Opponent
from wmcore.davidson.combat_tables import Material, figure
from wmcore.davidson.weapons import Family, Weapon
from wmcore.errors import RuleError
from wmcore.odds.exact import whole
from wmcore.rules import PRINTED, Rules


class Nature(StrEnum):
    ORDINARY = "ordinary"
    POISON_PROOF = "poison-proof"
    UNDEAD = "undead"
    INCORPOREAL = "incorporeal"
    OOZE = "ooze"

    @classmethod
    def _missing_(cls, value: object) -> "Nature":
        raise RuleError(f"A target’s nature is one of {', '.join(cls)}, not “{value}”.", "nature")


@dataclass(frozen=True, kw_only=True)
class Target(Creature):
    """`ac` is against ordinary attacks, and `agility` is the points of it that come from Dexterity and magic.

    `armour` names the `Material` that gives the rest. `needs_plus` is the least enchantment that harms it.
    `defence` is its own mastery's bonus to armour class, and `deflects_with` is "ordinary" or "magical" if it tries
    to deflect this attack.
    """

    armour: str = "ordinary"
    agility: int = 0
    nature: Nature = Nature.ORDINARY
    needs_plus: int = 0
    defence: int = 0
    deflects_with: str | None = None
    stunned: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.__dict__.update(
            agility=whole(self.agility, "The bonus from Dexterity and magic", -99, 99, "agility"),
            nature=Nature(self.nature),
            needs_plus=whole(self.needs_plus, "The enchantment needed", 0, 9, "needs_plus"),
            defence=whole(self.defence, "The defence bonus", 0, 9, "defence"),
        )
        if self.deflects_with not in (None, "ordinary", "magical"):
            raise RuleError("A foe deflects with an ordinary weapon or a magical one.", "deflects_with")

    @staticmethod
    def of(creature: Creature) -> "Target":
        if isinstance(creature, Target):
            return creature
        figures = {name: getattr(creature, name) for name in Creature.__dataclass_fields__}
        nature = Nature.ORDINARY if creature.living else Nature.UNDEAD
        return Target(**figures, armour="ordinary" if creature.kind is Kind.H else "hide", nature=nature)

    def armour_points(self, rules: Rules) -> int:
        """What its armour and shield, or its hide, are worth."""
        return max(unarmoured(rules) - self.agility - self.ac, 0)

    def material(self, rules: Rules) -> Material:
        return rules.find(Material, self.armour)


def unarmoured(rules: Rules) -> int:
    return rules.find(classic.Armour, "none").ac


def target(name: str = "normal human", *, rules: Rules = PRINTED, **typed: Any) -> Target:
    """One of the base game's opponents, with any of a `Target`'s figures typed over.

    >>> target("bugbear").armour, target("werewolf").armour, target("werewolf").needs_plus
    ('ordinary', 'hide', 1)
    """
    creature = classic.opponent(name, hit_dice=typed.pop("hit_dice", None), rules=rules)
    only_magic = "magic" in rules.find(Opponent, creature.name).note
    return Target.of(creature).typed_over(needs_plus=int(only_magic)).typed_over(**typed)


def in_armour(
    suit: str, *, shield: bool = False, magic: int = 0, dexterity: int = 10, rules: Rules = PRINTED, **typed: Any
) -> Target:
    """A character in one of the base game's suits. `magic` is the sum of the pluses of armour, shield and rings."""
    agility = magic + classic.adjustment(dexterity, rules, "dexterity")
    ac = rules.find(classic.Armour, suit).ac - figure("shield", rules) * shield - agility
    return target(rules=rules, ac=ac, agility=agility, dexterity=dexterity, **typed)


def immunity(weapon: Weapon, plus: int, foe: Target, rules: Rules) -> str | None:
    """Why the weapon can do nothing to this foe, if there is a reason. `plus` is its own enchantment."""
    if foe.needs_plus > max(plus, rules.find(Family, weapon.family).hits_as_plus):
        return f"only {'silver or ' * (foe.needs_plus == 1)}a weapon of +{foe.needs_plus} or better harms it"
    if weapon.family in ("sonic", "sonic blade") and foe.nature is Nature.INCORPOREAL:
        return "sound cannot harm the incorporeal"
    if weapon.family == "needler" and foe.nature in (Nature.POISON_PROOF, Nature.UNDEAD, Nature.INCORPOREAL):
        return "it is immune to poison"
    return None
