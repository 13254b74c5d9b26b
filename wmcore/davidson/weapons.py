"""Davidson's mastery weapons and their charts, and the hand weapons that he sends to other charts."""

import re
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, InstanceOf, PositiveInt

from wmcore.base.creatures import Kind
from wmcore.davidson.effects import UNLEARNT, Defence, Stun, read_effects
from wmcore.errors import RuleError
from wmcore.mastery.chart import DiceCell
from wmcore.mastery.classic_chart import ClassicRow, classic_row
from wmcore.mastery.effects import Effect
from wmcore.mastery.ranges import Ranges
from wmcore.mastery.ranks import Rank, RankCell
from wmcore.odds.notation import Dice
from wmcore.rules import PRINTED, Rules
from wmcore.tables import Row

E = TypeVar("E", bound=Effect)
EffectsCell = Annotated[tuple[InstanceOf[Effect], ...], BeforeValidator(read_effects)]


class Family(Row):
    """`ignores_armour` says where ordinary armour fails against it. `automatic` ones are sold as automatics too."""

    files = "davidson/families.csv"
    key = ("name",)
    name: str
    era: Literal["ancient", "modern", "high tech", "any"]
    hits_as_plus: int
    ignores_armour: Literal["close", "far", "never"]
    automatic: bool


class Weapon(Row):
    """One of the mastery weapons. Its rate of fire is `shots` in `rounds`.

    A laser spends from 1 to `most_charges` on a shot. `charge_cost` is a sonic gun's for a shot, a blade's for a round.
    """

    files = "davidson/weapons.csv"
    key = ("name",)
    name: str
    printed_name: str
    family: str
    mastery_class: str | None = None
    primary: Literal["H", "M", "A"]
    hands: Literal["1", "2"]
    support: Literal["stand", "tripod"] | None = None
    lock: Literal["touch hole", "matchlock", "wheellock", "flintlock"] | None = None
    shots: PositiveInt = 1
    rounds: PositiveInt = 1
    magazine: PositiveInt | None = None
    most_charges: PositiveInt | None = None
    charge_cost: PositiveInt | None = None

    @property
    def is_gun(self) -> bool:
        return self.family not in ("laser blade", "sonic blade", "hand weapon")

    @property
    def is_two_handed(self) -> bool:
        return self.hands == "2"

    def is_best_against(self, kind: Kind) -> bool:
        """A foe of both kinds is the secondary one."""
        return self.primary in ("A", kind)

    @property
    def rate_of_fire(self) -> str:
        return f"{self.shots}/{self.rounds}".removesuffix("/1")


class StandIn(Weapon):
    """A hand weapon that is used on another weapon's chart. One with `extra_damage` also stuns, as shock gloves do."""

    files = "davidson/stand-ins.csv"
    counts_as: str
    extra_damage: DiceCell | None = None


class ChartRow(Row):
    """`hit` is None where the base game's mastery bonus applies, and `damage` where a grenade decides it."""

    files = "davidson/chart.csv"
    key = ("weapon", "rank")
    weapon: str
    rank: RankCell
    hit: int | None = None
    ranges: Annotated[Ranges, BeforeValidator(Ranges.read)] | None = None
    damage: DiceCell | None = None
    secondary_damage: DiceCell | None = None
    effects: EffectsCell = ()

    def effect(self, kind: type[E]) -> E | None:
        return next((effect for effect in self.effects if isinstance(effect, kind)), None)

    def damage_against(self, weapon: Weapon, kind: Kind) -> Dice | None:
        return self.damage if weapon.is_best_against(kind) else self.secondary_damage or self.damage


class BaseGameRow(ChartRow):
    """The spontoon and unarmed combat: the base game's figures, not Davidson's."""

    files = "davidson/base-game-chart.csv"


class FamilyEffects(Row):
    files = "davidson/family-effects.csv"
    key = ("family", "rank")
    family: str
    rank: RankCell
    effects: EffectsCell


def _words(name: str) -> list[str]:
    return sorted(set(re.findall(r"[^\W_]+", str(name).casefold())) - {"modern"})


def every_weapon(rules: Rules) -> tuple[Weapon, ...]:
    return (*rules.rows(Weapon), *rules.rows(StandIn))


@lru_cache(maxsize=512)
def find_weapon(name: str, rules: Rules) -> Weapon:
    """By this book's name or that of any of Davidson's tables, in any letter case."""
    for weapon in every_weapon(rules):
        if _words(name) in (_words(weapon.name), _words(weapon.printed_name)):
            return weapon
    raise RuleError(f"Davidson’s mastery tables have no weapon called “{name}”.", "weapon")


@lru_cache(maxsize=1024)
def chart_row(weapon: str, rank: Rank | str, *, rules: Rules = PRINTED) -> ChartRow:
    """One line of a chart, with its family's effects. The Unskilled get Basic's, less its bonus and learnt effects.

    >>> row = chart_row("Rifle, Medium", "expert")
    >>> row.hit, str(row.ranges), str(row.damage), [str(effect) for effect in row.effects]
    (8, '110/130/250', '2d8+2', ['Stun (16–20)', 'Triple damage (18–20)', 'Smoked (20)', 'Jam'])
    """
    entry, rank = find_weapon(weapon, rules), Rank.of(rank)
    if rank is Rank.UNSKILLED:
        basic = chart_row(weapon, Rank.BASIC, rules=rules)
        shock = (Stun,) if isinstance(entry, StandIn) and entry.extra_damage else ()
        kept = tuple(effect for effect in basic.effects if isinstance(effect, UNLEARNT + shock))
        return basic.model_copy(update={"rank": rank, "hit": basic.hit and min(basic.hit, 0), "effects": kept})
    if isinstance(entry, StandIn):
        return _borrowed_row(entry, rank, rules)
    row, shared = rules.find(ChartRow, entry.name, rank), rules.get(FamilyEffects, entry.family, rank)
    return row.model_copy(update={"effects": shared.effects + row.effects}) if shared else row


def _borrowed_row(weapon: StandIn, rank: Rank, rules: Rules) -> ChartRow:
    row = rules.get(BaseGameRow, weapon.counts_as, rank) or classic_row(weapon.counts_as, rank, rules)
    effects = tuple(effect for one in row.effects for effect in read_effects(str(one)))
    if isinstance(row, ClassicRow) and row.defence:
        effects += (Defence(row.defence.bonus, row.defence.attacks, any_foe=row.defence.against == "A"),)

    def with_extra(dice: Dice | None) -> Dice | None:
        return Dice.read(f"{weapon.extra_damage}+{dice}") if dice and weapon.extra_damage else dice

    return ChartRow.model_construct(
        weapon=weapon.name,
        rank=rank,
        ranges=row.ranges,
        damage=with_extra(row.damage),
        secondary_damage=with_extra(row.secondary_damage),
        effects=(*effects, Stun()) if weapon.extra_damage else effects,
    )
