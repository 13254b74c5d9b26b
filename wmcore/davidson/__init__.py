"""Cab Davidson's guns and high-tech weapons, for Classic D&D."""

from wmcore.davidson.attacks import Attack
from wmcore.davidson.bursts import Burst
from wmcore.davidson.firefights import Firefight
from wmcore.davidson.lasers import LaserFight, laser_shots
from wmcore.davidson.mishaps import GunState
from wmcore.davidson.powder import PowderFight, pulls_to_misfire
from wmcore.davidson.targets import target
from wmcore.davidson.users import Wielder, transfer
from wmcore.davidson.weapons import chart_row

__all__ = [
    "Attack",
    "Burst",
    "Firefight",
    "GunState",
    "LaserFight",
    "PowderFight",
    "Wielder",
    "chart_row",
    "laser_shots",
    "pulls_to_misfire",
    "target",
    "transfer",
]
