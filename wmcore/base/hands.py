"""Which weapons of Murphy's chart and Classic's take both hands, in each base game."""

from wmcore.base.conversion import Game
from wmcore.rules import Rules
from wmcore.tables import Row


class TwoHanded(Row):
    files = "general/two-handed.csv"
    key = ("weapon",)
    weapon: str
    adnd: bool
    classic: bool


def takes_both_hands(weapon: str, game: Game, rules: Rules) -> bool:
    row = rules.get(TwoHanded, weapon)
    return bool(row and getattr(row, game))
