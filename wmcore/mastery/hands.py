"""Which weapons of Murphy's chart and Classic's take both hands, in each base game."""

from wmcore.base.conversion import Game
from wmcore.mastery.chart import Weapon
from wmcore.rules import Rules
from wmcore.tables import Row


class TwoHanded(Row):
    files = "general/two-handed.csv"
    key = ("weapon",)
    weapon: str
    adnd: bool
    classic: bool


def is_two_handed(weapon: Weapon | None, game: Game, rules: Rules) -> bool:
    """Of a table's own weapons, only bows and crossbows are known to be."""
    if not weapon:
        return False
    row = rules.get(TwoHanded, weapon.name)
    return weapon.is_bow or bool(row and getattr(row, game))
