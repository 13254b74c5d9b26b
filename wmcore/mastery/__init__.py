"""What the rule sets share."""

from wmcore.mastery.arms import Arm
from wmcore.mastery.characters import (
    MAX_AMMUNITION,
    MAX_BEYOND,
    MAX_CHARACTERS,
    MAX_FEE,
    MAX_HIT_POINTS,
    MAX_INTELLIGENCE,
    MAX_MASTERIES,
    MAX_PURSE,
    MAX_SAVED,
    KnownTrainer,
    Mastery,
    Profile,
    Remark,
    highest_level,
)
from wmcore.mastery.chart import ChartRow, Weapon, damage_against, damage_of, find_weapon, letters, steps_down
from wmcore.mastery.classic_chart import (
    ClassicRow,
    ClassicWeapon,
    EffectByHitDice,
    classic_row,
    classic_weapon,
    hit_bonus,
)
from wmcore.mastery.conditions import Condition
from wmcore.mastery.defence import Defence
from wmcore.mastery.effects import EFFECTS, Deflect, Delay, Disarm, DoubleDamage, Effect, Knockout, effect_named
from wmcore.mastery.fielding import Fielded
from wmcore.mastery.hits import Incoming
from wmcore.mastery.names import MAX_NAME, read_name
from wmcore.mastery.ranges import Band, Ranges
from wmcore.mastery.ranks import TRAINED
from wmcore.mastery.training_log import MAX_LOG, MAX_MELIK, CourseTaken, Enrolment, Entry, LevelGained, Totals, totals

__all__ = [
    "EFFECTS", "MAX_AMMUNITION", "MAX_BEYOND", "MAX_CHARACTERS", "MAX_FEE", "MAX_HIT_POINTS", "MAX_INTELLIGENCE",
    "MAX_LOG", "MAX_MASTERIES", "MAX_MELIK", "MAX_NAME", "MAX_PURSE", "MAX_SAVED", "TRAINED", "Arm", "Band", "ChartRow",
    "ClassicRow", "ClassicWeapon", "Condition", "CourseTaken", "Defence", "Deflect", "Delay", "Disarm", "DoubleDamage",
    "Effect", "EffectByHitDice", "Enrolment", "Entry", "Fielded", "Incoming", "Knockout", "KnownTrainer", "LevelGained",
    "Mastery", "Profile", "Ranges", "Remark", "Totals", "Weapon", "classic_row", "classic_weapon", "damage_against",
    "damage_of", "effect_named", "find_weapon", "highest_level", "hit_bonus", "letters", "read_name", "steps_down",
    "totals",
]  # fmt: skip
