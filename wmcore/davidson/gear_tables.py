"""The numbers that Davidson's prose gives for equipment, and the units of time that they use."""

from typing import Literal, TypeVar

from wmcore.errors import RuleError
from wmcore.rules import Rules
from wmcore.tables import Row

Period = Literal["round", "turn", "hour", "day", "week"]
ROUNDS_IN: dict[Period, int] = {"round": 1, "turn": 60, "hour": 360, "day": 8_640, "week": 60_480}
"""Classic's round is ten seconds."""

T = TypeVar("T")


class GearFigure(Row):
    files = "davidson/gear-figures.csv"
    key = ("name",)
    name: str
    value: int
    meaning: str


def gear_figure(name: str, rules: Rules) -> int:
    return rules.find(GearFigure, name).value


def one_of(options: dict[str, T], name: object, what: str, about: str) -> T:
    """The option with this name, in any letter case."""
    if (key := " ".join(str(name).casefold().split())) not in options:
        raise RuleError(f"“{name}” is not {what}. Choose from: {'; '.join(options)}.", about)
    return options[key]
