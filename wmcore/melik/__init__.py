"""David Melik's Weapon Mastery v2.0, on the figures of AD&D 2nd edition."""

from wmcore.melik.aftermath import removal, rounds_to_rise
from wmcore.melik.attacks import Attack
from wmcore.melik.charges import weigh_charge
from wmcore.melik.combatants import Victim, Weapon
from wmcore.melik.roads import Teacher, road
from wmcore.melik.skill import attacks_per_round, slots, unlock_level
from wmcore.melik.training import course_weeks, learn_chance

__all__ = [
    "Attack",
    "Teacher",
    "Victim",
    "Weapon",
    "attacks_per_round",
    "course_weeks",
    "learn_chance",
    "removal",
    "road",
    "rounds_to_rise",
    "slots",
    "unlock_level",
    "weigh_charge",
]
