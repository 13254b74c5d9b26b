"""Whole fights: exact where the work allows, and by the roller where it does not."""

from wmcore.arena.crowds import against_crowd
from wmcore.arena.duels import duel
from wmcore.arena.murphy_fighters import Master, Monster
from wmcore.arena.parties import party_odds

__all__ = ["Master", "Monster", "against_crowd", "duel", "party_odds"]
