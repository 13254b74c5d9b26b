"""Murphy's tables of slots and training."""

from pydantic import Field, NonNegativeInt, PositiveInt

from wmcore.base.groups import Group
from wmcore.mastery.ranks import RankCell
from wmcore.rules import Rules
from wmcore.tables import Row


class GroupRow(Row):
    files = "murphy/groups.csv"
    key = ("group",)
    group: Group
    starting_slots: PositiveInt
    levels_per_slot: PositiveInt
    unskilled_penalty: int = Field(le=0)
    starting_rank: RankCell  # the highest that starting slots can buy
    many_masteries: bool  # whether more than one weapon may pass Basic


class RankRow(Row):
    files = "murphy/ranks.csv"
    key = ("rank",)
    rank: RankCell
    slots: PositiveInt  # in all, those of the lower ranks included
    weeks: PositiveInt
    gold_per_week: NonNegativeInt


class ChanceRow(Row):
    files = "murphy/training-chances.csv"
    key = ("student", "trainer")
    student: RankCell
    trainer: RankCell
    percent: int = Field(ge=1, le=100)


class Figure(Row):
    """A number that the text gives in its prose."""

    files = "murphy/figures.csv"
    key = ("name",)
    name: str
    value: int
    meaning: str


def figure(name: str, rules: Rules) -> int:
    return rules.find(Figure, name).value
