"""Murphy's weapon chart, which a table's own weapons join."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, InstanceOf

from wmcore.base.creatures import Kind
from wmcore.errors import RuleError
from wmcore.mastery.defence import Defence
from wmcore.mastery.effects import Effect, read_effects
from wmcore.mastery.ranges import Ranges
from wmcore.mastery.ranks import TRAINED, Rank, RankCell
from wmcore.odds.notation import Dice
from wmcore.rules import PRINTED, Rules
from wmcore.tables import Row

E = TypeVar("E", bound=Effect)
DiceCell = Annotated[InstanceOf[Dice], BeforeValidator(Dice.read)]
LAUNCHERS = ("bow", "light crossbow", "heavy crossbow")


class Weapon(Row):
    """`primary` is the kind of opponent that it is best against; A is all. `fires_as` names its rate when it flies."""

    files = "murphy/weapons.csv"
    key = ("name",)
    name: str
    printed_name: str
    kind: Literal["melee", "rarely thrown", "easily thrown", "missile"]
    primary: Literal["H", "M", "A"]
    fires_as: Literal["bow", "light crossbow", "heavy crossbow", "dagger", "dart", "other"] | None = None

    @property
    def is_bow(self) -> bool:
        """Or a crossbow."""
        return self.fires_as in LAUNCHERS


class ChartRow(Row):
    """`unmodelled` has the effects of an own weapon that are only text, and that no rule reads."""

    files = "murphy/chart.csv"
    key = ("weapon", "rank")
    weapon: str
    rank: RankCell
    ranges: Annotated[Ranges, BeforeValidator(Ranges.read)] | None = None
    damage: DiceCell
    secondary_damage: DiceCell | None = None
    sheaf_damage: DiceCell | None = None
    effects: Annotated[tuple[InstanceOf[Effect], ...], BeforeValidator(read_effects)] = ()
    defence: Annotated[Defence, BeforeValidator(Defence.read)] | None = None
    unmodelled: tuple[str, ...] = ()

    def effect(self, kind: type[E]) -> E | None:
        return next((effect for effect in self.effects if isinstance(effect, kind)), None)


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@lru_cache(maxsize=64)
def _by_letters(rules: Rules) -> dict[str, Weapon]:
    return {letters(name): one for one in reversed(rules.rows(Weapon)) for name in (one.name, one.printed_name)}


@lru_cache(maxsize=512)
def find_weapon(name: str, rules: Rules) -> Weapon:
    """By this book's name or the chart's, in any letter case."""
    if weapon := _by_letters(rules).get(letters(name)):
        return weapon
    raise RuleError(f"The chart has no weapon called “{name}”.", "weapon")


@lru_cache(maxsize=1024)
def chart_row(weapon: str, rank: Rank | str, *, rules: Rules = PRINTED) -> ChartRow:
    """One line of the chart. The Unskilled get Basic's, without its effects and defence.

    >>> row = chart_row("Sword, Long", "expert")
    >>> str(row.damage), str(row.ranges), [str(effect) for effect in row.effects]
    ('2d8', '–/5/10', ['Deflect (2)', 'Disarm (save −1)'])
    """
    rank = Rank.of(rank)
    row = rules.find(ChartRow, find_weapon(weapon, rules).name, rank or Rank.BASIC)
    return row if rank else row.model_copy(update={"rank": rank, "effects": (), "defence": None, "unmodelled": ()})


def damage_against(row: ChartRow, kind: Kind, rules: Rules) -> Dice:
    return damage_of(find_weapon(row.weapon, rules), row, kind)


def damage_of(weapon: Weapon, row: ChartRow, kind: Kind) -> Dice:
    secondary = row.secondary_damage or row.damage
    if kind is Kind.BOTH:
        return min(row.damage, secondary, key=lambda dice: dice.distribution.mean)
    return row.damage if weapon.primary in (kind, "A") else secondary


@dataclass(frozen=True)
class StepDown:
    """A rank whose mean damage against one kind of opponent is below that of the rank before."""

    rank: Rank
    kind: Kind
    before: Dice
    after: Dice


def steps_down(weapon: str, rules: Rules) -> list[StepDown]:
    def damage(rank: int, kind: Kind) -> Dice:
        return damage_against(chart_row(weapon, Rank(rank), rules=rules), kind, rules)

    steps = (StepDown(r, kind, damage(r - 1, kind), damage(r, kind)) for r in TRAINED for kind in (Kind.H, Kind.M))
    return [step for step in steps if step.after.distribution.mean < step.before.distribution.mean]
