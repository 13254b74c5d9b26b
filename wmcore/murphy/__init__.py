"""Ron Murphy's Weapon Mastery, for AD&D 2nd edition."""

from wmcore.murphy.advice import halfway_choice
from wmcore.murphy.career import Purchase, check_career
from wmcore.murphy.courses import Trainer, course
from wmcore.murphy.formulas import break_even, mean_courses_formula
from wmcore.murphy.milestones import timeline
from wmcore.murphy.purse import chance_within, prospects
from wmcore.murphy.roads import road
from wmcore.murphy.weapon_slots import earliest_levels, slots, slots_for

__all__ = [
    "Purchase",
    "Trainer",
    "break_even",
    "chance_within",
    "check_career",
    "course",
    "earliest_levels",
    "halfway_choice",
    "mean_courses_formula",
    "prospects",
    "road",
    "slots",
    "slots_for",
    "timeline",
]
