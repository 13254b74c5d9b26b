"""A combatant under T20's rules."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from wmcore.arena.fighters import Act, Fighter, Scene, Status, Step, no_roll, rival_as
from wmcore.odds.distribution import Distribution
from wmcore.odds.exact import whole
from wmcore.odds.notation import Dice
from wmcore.rules import PRINTED, Rules
from wmcore.t20.attacks import Attack, Target
from wmcore.t20.initiative import action_speed, initiative_lead
from wmcore.t20.potency import OwnDice, own_dice
from wmcore.t20.weapons import Weapon

MAX_ACTION_POINTS = 10


class _Gear(NamedTuple):
    action_points: int
    lead: int | None = None  # in the coming round, once initiative has been rolled


@dataclass(frozen=True)
class T20Fighter(Fighter):
    """The text gives no way to build a character, so `health`, `bonus` and `defences` are the table's own."""

    title: str
    weapon: Weapon
    level: int
    health: int
    bonus: int
    defences: Target
    _: KW_ONLY
    damage_bonus: int = 0
    initiative_bonus: int = 0
    action_points: int = 0
    dice: Mapping[int, Dice | str] | OwnDice = ()
    rules: Rules = PRINTED
    game = "T20"

    def __post_init__(self) -> None:
        whole(self.action_points, "Action points", 0, MAX_ACTION_POINTS, "action_points")
        whole(self.initiative_bonus, "The initiative bonus", -30, 30, "initiative_bonus")
        object.__setattr__(self, "dice", own_dice(self.dice))

    @property
    def name(self) -> str:
        return self.title

    @property
    def hit_points(self) -> int:
        return self.health

    def start(self, rival: Fighter) -> Status:
        return Status(gear=_Gear(self.action_points))

    def initiative(self, scene: Scene) -> Distribution:
        if scene.me.gear.lead is not None:
            return Distribution.constant(scene.me.gear.lead)
        return initiative_lead(0, 0, 0, self.initiative_bonus - rival_as(T20Fighter, scene.rival).initiative_bonus)

    def after_initiative(self, status: Status, lead: int, rival: Fighter) -> Status:
        drift = action_speed(self.weapon) - action_speed(rival_as(T20Fighter, rival).weapon)
        lead += drift
        # Once the order can never change again, the size of the lead no longer matters.
        return Status(gear=status.gear._replace(lead=(lead > 0) - (lead < 0) if lead * drift >= 0 else lead))

    def step(self, scene: Scene) -> Step:
        gear, target = scene.me.gear, rival_as(T20Fighter, scene.rival).defences
        if scene.distance:
            return no_roll("closes in", Act(scene.me, True))
        attack = Attack(
            self.weapon,
            self.level,
            self.bonus,
            target,
            confirm=gear.action_points > 0,
            damage_bonus=self.damage_bonus,
            dice=self.dice,
            rules=self.rules,
        )
        return Step(
            f"attacks with the {self.weapon.name}",
            attack.roll,
            lambda blow: Act(
                Status(gear=gear._replace(action_points=gear.action_points - blow.critical)), True, blow.damage
            ),
        )

    def left_out(self, rival: Fighter) -> tuple[str, ...]:
        return ("Range, reach, knockback and Area", "Two weapons, special ammunition, confusion and Defender’s bonus")
