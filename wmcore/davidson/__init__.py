"""Cab Davidson's guns and high-tech weapons, for Classic D&D."""

from wmcore.davidson.aftermath import armour_class_after, chance_to_fell, chance_to_subdue, recovery, turns_stunned
from wmcore.davidson.attacks import Attack
from wmcore.davidson.blasts import Blast, Blaster, Grenade, Injury, Payload, find_payload
from wmcore.davidson.blows import Hit, Threat, damage_of
from wmcore.davidson.bursts import MAX_TARGETS, Burst, longest_burst
from wmcore.davidson.characters import fighter_of, known_as, wielder_of
from wmcore.davidson.combat_tables import Cover, Material, MeleeBonus, figure, smoked_rounds
from wmcore.davidson.effects import EFFECTS, Cool
from wmcore.davidson.equipment import BANK, POWER, Endurance, Item, Kit, catalogue, find_item
from wmcore.davidson.fighters import DRAW, gunners_body
from wmcore.davidson.firefights import MAX_FIREFIGHT_ROUNDS, Firefight, magazine_cycle
from wmcore.davidson.gear_tables import ROUNDS_IN, Period
from wmcore.davidson.lasers import (
    MAX_PLANNED_ROUNDS,
    LaserFight,
    heat_by_round,
    laser_shots,
    overheat_chance,
    rounds_to_cool,
)
from wmcore.davidson.mishaps import GunState, Mishap, powder_mishaps
from wmcore.davidson.onslaught import MAX_FOES, Onslaught
from wmcore.davidson.outfits import Outfit, Protection, settings, shields, suits
from wmcore.davidson.planes import (
    SPACES,
    UNSTABLE_SPACES,
    Crossing,
    PlaneRow,
    explosion_chance,
    share_out,
    surviving_rounds,
)
from wmcore.davidson.powder import MAX_POWDER_ROUNDS, PowderFight, pulls_to_misfire, shots_by_round
from wmcore.davidson.power import PowerDraw, charges_a_day, rounds_of_power
from wmcore.davidson.reach import spans
from wmcore.davidson.scatter import COMPASS, LAUNCHER, TARGET, TOSSED, Landing, Lob, ScatterRow, Spot
from wmcore.davidson.screens import ScreenUnderFire, absorb
from wmcore.davidson.targets import Nature, Target, immunity, in_armour, target, unarmoured
from wmcore.davidson.users import MasteryClass, Wielder, barred, ranks_lost, transfer
from wmcore.davidson.volleys import MAX_GUNS, Volley
from wmcore.davidson.weapons import (
    ChartRow,
    Family,
    FamilyEffects,
    StandIn,
    Weapon,
    chart_row,
    every_weapon,
    find_weapon,
)

__all__ = [
    "BANK", "COMPASS", "DRAW", "EFFECTS", "LAUNCHER", "MAX_FIREFIGHT_ROUNDS", "MAX_FOES", "MAX_GUNS",
    "MAX_PLANNED_ROUNDS", "MAX_POWDER_ROUNDS", "MAX_TARGETS", "POWER", "ROUNDS_IN", "SPACES", "TARGET", "TOSSED",
    "UNSTABLE_SPACES", "Attack", "Blast", "Blaster", "Burst", "ChartRow", "Cool", "Cover", "Crossing", "Endurance",
    "Family", "FamilyEffects", "Firefight", "Grenade", "GunState", "Hit", "Injury", "Item", "Kit", "Landing",
    "LaserFight", "Lob", "MasteryClass", "Material", "MeleeBonus", "Mishap", "Nature", "Onslaught", "Outfit", "Payload",
    "Period", "PlaneRow", "PowderFight", "PowerDraw", "Protection", "ScatterRow", "ScreenUnderFire", "Spot", "StandIn",
    "Target", "Threat", "Volley", "Weapon", "Wielder", "absorb", "armour_class_after", "barred", "catalogue",
    "chance_to_fell", "chance_to_subdue", "charges_a_day", "chart_row", "damage_of", "every_weapon", "explosion_chance",
    "fighter_of", "figure", "find_item", "find_payload", "find_weapon", "gunners_body", "heat_by_round", "immunity",
    "in_armour", "known_as", "laser_shots", "longest_burst", "magazine_cycle", "overheat_chance", "powder_mishaps",
    "pulls_to_misfire", "ranks_lost", "recovery", "rounds_of_power", "rounds_to_cool", "settings", "share_out",
    "shields", "shots_by_round", "smoked_rounds", "spans", "suits", "surviving_rounds", "target", "transfer",
    "turns_stunned", "unarmoured", "wielder_of",
]  # fmt: skip
