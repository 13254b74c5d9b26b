"""Whole fights: exact where the work allows, and by the roller where it does not."""

from wmcore.arena.best_play.advice import CLOSE_ENOUGH, Advice, MoveMap, advise, has_choices
from wmcore.arena.best_play.facts import Clause, Fact
from wmcore.arena.best_play.habits import Habit, Ranked, burst_dials
from wmcore.arena.best_play.orders import Order, Orders
from wmcore.arena.best_play.solution import BestPlay, Weighed, weigh_actions
from wmcore.arena.best_play.tricks import TrickWorth, trick_worths
from wmcore.arena.comparison import SUITS, like_for_like
from wmcore.arena.crowd_estimates import crowd_estimates, crowd_glimpse, is_quick, is_solvable
from wmcore.arena.crowd_odds import against_crowd
from wmcore.arena.crowds import Crowd
from wmcore.arena.encounter_odds import DEADLY, RISKY, Danger, Evening, Forecast, danger_of
from wmcore.arena.encounters import (
    MAX_ENCOUNTER_TEXT,
    MAX_ENCOUNTERS,
    MAX_SEATS,
    Encounter,
    FoeLine,
    Mustered,
    Party,
    Seat,
    cast_of,
    enlist,
    muster,
)
from wmcore.arena.gun_and_bow import ADND, CLASSIC, Game, Marksman
from wmcore.arena.gun_training import Schooling, classic_course, learn_gun
from wmcore.arena.matchups import Matchup, arms_of
from wmcore.arena.parties import MAX_BAND, PartyOdds, party_odds, skirmish
from wmcore.arena.pasted import read_stat_block, read_stat_blocks
from wmcore.arena.pasted_fighters import mastery_of, pasted_fighter, pasted_gunner, with_routines
from wmcore.arena.recruits import PastedBlock, Recruit, Style
from wmcore.arena.rule_sets import BASE_GAMES, character_fighter, foe_fighter, preset
from wmcore.arena.shooters import MAX_ROUNDS, Shooter
from wmcore.arena.standing_orders import standing_order
from wmcore.arena.weapon_figures import KINDS, entry_of, figures_of, is_shot, respelt, takes_both_hands
from wmcore.arena.weapon_rolls import WeaponRolls, rolls_of
from wmcore.davidson.fighters import GunFighter
from wmcore.fight.duels import duel
from wmcore.mastery.arms import Arm
from wmcore.mastery.characters import Mastery, Profile
from wmcore.melik.fighters import MelikFighter
from wmcore.murphy.fighters import Master, Monster
from wmcore.nuttman.fighters import NuttmanFighter
from wmcore.t20.creatures import T20Creature
from wmcore.t20.fighters import T20Fighter

__all__ = [
    "ADND",
    "BASE_GAMES",
    "CLASSIC",
    "CLOSE_ENOUGH",
    "DEADLY",
    "KINDS",
    "MAX_BAND",
    "MAX_ENCOUNTERS",
    "MAX_ENCOUNTER_TEXT",
    "MAX_ROUNDS",
    "MAX_SEATS",
    "RISKY",
    "SUITS",
    "Advice",
    "Arm",
    "BestPlay",
    "Clause",
    "Crowd",
    "Danger",
    "Encounter",
    "Evening",
    "Fact",
    "FoeLine",
    "Forecast",
    "Game",
    "GunFighter",
    "Habit",
    "Marksman",
    "Master",
    "Mastery",
    "Matchup",
    "MelikFighter",
    "Monster",
    "MoveMap",
    "Mustered",
    "NuttmanFighter",
    "Order",
    "Orders",
    "Party",
    "PartyOdds",
    "PastedBlock",
    "Profile",
    "Ranked",
    "Recruit",
    "Schooling",
    "Seat",
    "Shooter",
    "Style",
    "T20Creature",
    "T20Fighter",
    "TrickWorth",
    "WeaponRolls",
    "Weighed",
    "advise",
    "against_crowd",
    "arms_of",
    "burst_dials",
    "cast_of",
    "character_fighter",
    "classic_course",
    "crowd_estimates",
    "crowd_glimpse",
    "danger_of",
    "duel",
    "enlist",
    "entry_of",
    "figures_of",
    "foe_fighter",
    "has_choices",
    "is_quick",
    "is_shot",
    "is_solvable",
    "learn_gun",
    "like_for_like",
    "mastery_of",
    "muster",
    "party_odds",
    "pasted_fighter",
    "pasted_gunner",
    "preset",
    "read_stat_block",
    "read_stat_blocks",
    "respelt",
    "rolls_of",
    "skirmish",
    "standing_order",
    "takes_both_hands",
    "trick_worths",
    "weigh_actions",
    "with_routines",
]  # fmt: skip
