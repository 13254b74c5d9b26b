"""The weapons of T20, from the Trinity wiki. T20 is a base game of its own."""

from wmcore.t20.ammo import Force, ammunition
from wmcore.t20.area import blast
from wmcore.t20.attacks import Attack, Target
from wmcore.t20.choosing import best_weapons
from wmcore.t20.forge import combine, customise, enhance, switch
from wmcore.t20.potency import potency_dice
from wmcore.t20.styles import two_weapons
from wmcore.t20.weapons import weapon

__all__ = [
    "Attack",
    "Force",
    "Target",
    "ammunition",
    "best_weapons",
    "blast",
    "combine",
    "customise",
    "enhance",
    "potency_dice",
    "switch",
    "two_weapons",
    "weapon",
]
