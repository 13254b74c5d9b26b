"""Cab Davidson's guns and high-tech weapons, for Classic D&D."""

from wmcore.davidson.attacks import Attack
from wmcore.davidson.blasts import Blast
from wmcore.davidson.bursts import Burst
from wmcore.davidson.equipment import Kit
from wmcore.davidson.firefights import Firefight
from wmcore.davidson.lasers import LaserFight, laser_shots
from wmcore.davidson.mishaps import GunState
from wmcore.davidson.outfits import Outfit
from wmcore.davidson.planes import Crossing, explosion_chance, surviving_rounds
from wmcore.davidson.powder import PowderFight, pulls_to_misfire
from wmcore.davidson.scatter import Lob, Spot
from wmcore.davidson.screens import ScreenUnderFire, absorb
from wmcore.davidson.targets import target
from wmcore.davidson.users import Wielder, transfer
from wmcore.davidson.weapons import chart_row

__all__ = [
    "Attack",
    "Blast",
    "Burst",
    "Crossing",
    "Firefight",
    "GunState",
    "Kit",
    "LaserFight",
    "Lob",
    "Outfit",
    "PowderFight",
    "ScreenUnderFire",
    "Spot",
    "Wielder",
    "absorb",
    "chart_row",
    "explosion_chance",
    "laser_shots",
    "pulls_to_misfire",
    "surviving_rounds",
    "target",
    "transfer",
]
