"""Ron Murphy's Weapon Mastery, for AD&D 2nd edition."""

from wmcore.mastery.chart import chart_row
from wmcore.murphy.advice import halfway_choice
from wmcore.murphy.attacks import Attack
from wmcore.murphy.bouts import bout
from wmcore.murphy.career import Purchase, check_career
from wmcore.murphy.courses import Trainer, course
from wmcore.murphy.formulas import break_even, mean_courses_formula
from wmcore.murphy.milestones import timeline
from wmcore.murphy.purse import chance_within, prospects
from wmcore.murphy.roads import road
from wmcore.murphy.rounds import attacks_by_round, rounds_to_drop
from wmcore.murphy.weapon_slots import earliest_levels, slots, slots_for

__all__ = [
    "Attack",
    "Purchase",
    "Trainer",
    "attacks_by_round",
    "bout",
    "break_even",
    "chance_within",
    "chart_row",
    "check_career",
    "course",
    "earliest_levels",
    "halfway_choice",
    "mean_courses_formula",
    "prospects",
    "road",
    "rounds_to_drop",
    "slots",
    "slots_for",
    "timeline",
]
