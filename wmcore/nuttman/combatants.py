"""Characters and monsters, as the figures that Nuttman's rules ask of them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from wmcore.base import classic
from wmcore.base.creatures import ORDINARY_SCORE, Creature, Kind, Size, read_attacks
from wmcore.base.traits import HarmedBy
from wmcore.errors import RuleError
from wmcore.mastery.effects import Deflect
from wmcore.mastery.ranks import Rank
from wmcore.nuttman.attacks import MAX_FIGURE
from wmcore.nuttman.chart import chart_row, find_weapon
from wmcore.nuttman.skills import MAX_SLOTS, modifier, skill_check, valid_score
from wmcore.nuttman.tables import ArmourValue, figure
from wmcore.odds.exact import whole
from wmcore.odds.notation import Dice
from wmcore.odds.tree import Modifier, total
from wmcore.rules import PRINTED, Rules

_COUNTS = {
    "armour_value": "The armour value",
    "shield": "The shield’s bonus",
    "guard_bonus": "The armour class bonus",
    "guard_attacks": "The number of attacks guarded against",
}
_BONUSES = {
    "size_bonus": "The defence from size",
    "magic": "Magical protection",
    "weapon_plus": "The weapon’s plus",
    "save": "The save",
    "thac0": "THAC0",
}


class Guard(NamedTuple):
    """A weapon's defence: `bonus` on a round's first `attacks` by the kind it is `against`, and deflects."""

    bonus: int = 0
    attacks: int = 0
    deflects: int = 0
    against: str = "H"  # or M, or A for all


@dataclass(frozen=True, kw_only=True)
class Combatant:
    """It attacks with `weapon` if it has one, and otherwise with `blows`. `thac0` serves only for comparisons."""

    name: str
    hit_points: int
    save: int
    thac0: int
    strength: int = ORDINARY_SCORE
    dexterity: int = ORDINARY_SCORE
    alertness: int = 0  # slots
    weapon: str | None = None
    rank: Rank = Rank.BASIC
    weapon_plus: int = 0
    silver: bool = False  # the weapon
    blows_as_plus: int = 0  # for deciding whom a monster can harm
    harmed_by: HarmedBy = HarmedBy.ANY
    regeneration: int = 0
    morale: int | None = None
    blows: tuple[Dice, ...] = ()
    kind: Kind = Kind.H
    armour_value: int = 0
    shield: int = 0
    magic: int = 0
    size_bonus: int = 0
    guard_bonus: int | None = None
    guard_attacks: int | None = None

    def __post_init__(self) -> None:
        for names, lowest in ((_COUNTS, 0), (_BONUSES, -MAX_FIGURE)):
            for name, what in names.items():
                if (value := getattr(self, name)) is not None:
                    self.__dict__[name] = whole(value, what, lowest, MAX_FIGURE, name)
        self.__dict__.update(
            hit_points=whole(self.hit_points, "Hit points", 1, about="hit_points"),
            strength=valid_score(self.strength, "strength"),
            dexterity=valid_score(self.dexterity, "dexterity"),
            alertness=whole(self.alertness, "The slots in Alertness", 0, MAX_SLOTS, "alertness"),
            rank=Rank.of(self.rank),
            blows=read_attacks(self.blows) if isinstance(self.blows, str) else tuple(self.blows),
            kind=Kind(self.kind),
            harmed_by=HarmedBy(self.harmed_by),
        )

    def typed_over(self, **figures: Any) -> Self:
        """This combatant with some figures replaced. None leaves a figure as it is."""
        return replace(self, **{name: value for name, value in figures.items() if value is not None})

    @property
    def initiative_score(self) -> int:
        return skill_check(self.dexterity, self.alertness).needed

    def cannot_harm(self, foe: "Combatant") -> str | None:
        """Why its attacks do nothing to the foe, if there is a reason."""
        return foe.harmed_by.immunity(max(self.weapon_plus, self.blows_as_plus), self.silver)

    def shoots(self, rules: Rules) -> bool:
        return self.weapon is not None and find_weapon(self.weapon, rules).kind == "missile"

    def defence(self, missile: bool, rules: Rules) -> tuple[Modifier, ...]:
        """What is added to the roll of an attack on this combatant, its guard aside."""
        by_dexterity = missile or rules.on("nuttman.dexterity_defends")
        name, score = ("Dexterity", self.dexterity) if by_dexterity else ("Strength", self.strength)
        parts = {name: modifier(score, rules=rules), "shield": self.shield, "magic": self.magic}
        return tuple(Modifier(value, label) for label, value in (parts | {"size": self.size_bonus}).items() if value)

    def armour_class(self, missile: bool, rules: Rules) -> int:
        return figure("bare_ac", rules) - total(self.defence(missile, rules))

    def guard(self, rules: Rules) -> Guard:
        if self.weapon is None:
            return Guard()
        row = chart_row(self.weapon, self.rank, rules)
        deflect, bonus, attacks, against = row.effect(Deflect), 0, 1, "H"
        if row.defence:
            against, bonus, attacks = row.defence
        return Guard(
            bonus if self.guard_bonus is None else self.guard_bonus,
            attacks if self.guard_attacks is None else self.guard_attacks,
            deflect.attempts if deflect else 0,
            against,
        )


def character(
    weapon: str = "long sword",
    rank: Rank | str = Rank.BASIC,
    *,
    level: int = 1,
    character_class: str = "fighter",
    armour: str = "none",
    rules: Rules = PRINTED,
    **typed: Any,
) -> Combatant:
    """`typed` sets any field of a `Combatant`.

    >>> knight = character("long sword", "skilled", strength=17, armour="chain", shield=2)
    >>> knight.armour_value, knight.armour_class(False, PRINTED), knight.hit_points
    (4, 5, 5)
    """
    entry, name = find_weapon(weapon, rules), character_class.strip().casefold()
    if not rules.get(classic.HitDie, name):
        classes = ", ".join(row.character_class for row in rules.rows(classic.HitDie))
        raise RuleError(f"“{character_class}” is not one of the classes: {classes}.", "character_class")
    if not (worn := rules.get(ArmourValue, armour.strip().casefold())):
        suits = ", ".join(row.name for row in rules.rows(ArmourValue))
        raise RuleError(f"“{armour}” is not one of the armours: {suits}.", "armour")
    whole(typed.get("shield") or 0, "A shield’s bonus", 0, figure("largest_shield", rules), "shield")
    return Combatant(
        name=name,
        thac0=classic.thac0(name, level, rules),
        save=classic.saves(name, level, rules).death,
        hit_points=classic.mean_hit_points(name, level, rules),
        weapon=entry.name,
        rank=Rank.of(rank),
        kind=Kind.M if entry.is_bow else Kind.H,
        armour_value=worn.value,
    ).typed_over(**typed)


def monster(name: str, *, rules: Rules = PRINTED, **typed: Any) -> Combatant:
    """A Classic monster, converted as the author converts his goblin. `typed` sets any field of a `Combatant`.

    >>> goblin = monster("goblin")
    >>> goblin.armour_value, goblin.armour_class(False, PRINTED)
    (2, 8)
    """
    return _converted(name, rules).typed_over(**typed) if typed else _converted(name, rules)


@lru_cache(maxsize=512)
def _converted(name: str, rules: Rules) -> Combatant:
    return converted(classic.opponent(name, rules=rules), rules)


def converted(old: Creature, rules: Rules) -> Combatant:
    """Its armour class is split into an armour value and, if it is small, a defence."""
    protection = figure("bare_ac", rules) - old.ac
    size_bonus = min(figure("small_size", rules) * (old.size < Size.MEDIUM), protection)
    return Combatant(
        name=old.name,
        hit_points=old.hit_points,
        save=old.save,
        thac0=old.thac0,
        blows=old.attacks,
        blows_as_plus=old.strikes_as_plus,
        harmed_by=old.harmed_by,
        regeneration=old.regeneration,
        morale=old.morale,
        kind=old.kind,
        armour_value=protection - size_bonus,
        size_bonus=size_bonus,
    )
