"""The units of time that Davidson's equipment uses, and finding one of its options by name."""

from typing import Literal, TypeVar

from wmcore.errors import RuleError

Period = Literal["round", "turn", "hour", "day", "week"]
ROUNDS_IN: dict[Period, int] = {"round": 1, "turn": 60, "hour": 360, "day": 8_640, "week": 60_480}
"""Classic's round is ten seconds."""

T = TypeVar("T")


def one_of(options: dict[str, T], name: object, what: str, about: str) -> T:
    """The option with this name, in any letter case."""
    if (key := " ".join(str(name).casefold().split())) not in options:
        raise RuleError(f"“{name}” is not {what}. Choose from: {'; '.join(options)}.", about)
    return options[key]
