"""The six ranks of mastery."""

from enum import IntEnum
from typing import Annotated

from pydantic import BeforeValidator

from wmcore.errors import RuleError


class Rank(IntEnum):
    """Ranks compare in order. Wherever one is asked for, its name in any letter case will do.

    >>> Rank.of("grand master") > Rank.EXPERT, str(Rank.EXPERT.above)
    (True, 'Master')
    """

    UNSKILLED = 0
    BASIC = 1
    SKILLED = 2
    EXPERT = 3
    MASTER = 4
    GRAND_MASTER = 5

    @staticmethod
    def of(name: "Rank | str") -> "Rank":
        if isinstance(name, Rank):
            return name
        letters = "".join(str(name).upper().replace("-", " ").replace("_", " ").split())
        for rank in Rank:
            if letters == rank.name.replace("_", ""):
                return rank
        raise RuleError(f"“{name}” is not a rank. The ranks are {', '.join(map(str, Rank))}.")

    @property
    def above(self) -> "Rank":
        if self is Rank.GRAND_MASTER:
            raise RuleError("There is no rank above Grand Master.")
        return Rank(self + 1)

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


TRAINED = tuple(Rank)[1:]
RankCell = Annotated[Rank, BeforeValidator(Rank.of)]
