"""Robert J. Nuttman Jr.'s weapon mastery as a General Skill, for Classic D&D."""

from wmcore.nuttman.attacks import Attack
from wmcore.nuttman.combatants import Combatant, character, monster
from wmcore.nuttman.fights import fight
from wmcore.nuttman.rounds import acts_first, attacks_on, initiative
from wmcore.nuttman.skills import modifier, slots

__all__ = [
    "Attack",
    "Combatant",
    "acts_first",
    "attacks_on",
    "character",
    "fight",
    "initiative",
    "modifier",
    "monster",
    "slots",
]
