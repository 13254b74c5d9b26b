"""Whole fights: exact where the work allows, and by the roller where it does not."""

from wmcore.arena.crowds import against_crowd
from wmcore.arena.duels import duel
from wmcore.arena.gun_fighters import GunFighter
from wmcore.arena.melik_fighters import MelikFighter
from wmcore.arena.murphy_fighters import Master, Monster
from wmcore.arena.nuttman_fighters import NuttmanFighter
from wmcore.arena.parties import party_odds
from wmcore.arena.t20_fighters import T20Fighter
from wmcore.base.stat_blocks import read_stat_block

__all__ = [
    "GunFighter",
    "Master",
    "MelikFighter",
    "Monster",
    "NuttmanFighter",
    "T20Fighter",
    "against_crowd",
    "duel",
    "party_odds",
    "read_stat_block",
]
