"""Combatants under Murphy's rules: a character with mastery, and a monster with its routine of attacks."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, NamedTuple

from sympy import Rational

from wmcore.base import adnd
from wmcore.base.creatures import Creature, Kind
from wmcore.base.names import the
from wmcore.base.rolls import Check, DamageSum
from wmcore.fight.creatures import FELT, HELD, AdndFighter, own_cycle
from wmcore.fight.fighters import (
    CARRY_ON,
    RUNNING_OUT,
    Act,
    Action,
    Fighter,
    Scene,
    Spent,
    Status,
    Step,
    Swing,
    no_roll,
    rival_as,
)
from wmcore.fight.initiative import Initiative
from wmcore.mastery.arms import Arm
from wmcore.mastery.chart import chart_row, find_weapon
from wmcore.mastery.conditions import Condition
from wmcore.mastery.effects import Deflect, Skewer
from wmcore.mastery.hits import Incoming
from wmcore.mastery.ranks import Rank
from wmcore.murphy.attacks import Attack, Blow, monster_attack
from wmcore.murphy.defence import behind, deflection
from wmcore.murphy.despair import rout
from wmcore.murphy.guard import UNGUARDED, Guard, guard_of
from wmcore.murphy.rounds import Pace, attacks_by_round, initiative_roll
from wmcore.murphy.special_effects import DECLARED, recovery
from wmcore.murphy.tables import Benefits, prose_roll
from wmcore.murphy.weapon_slots import level_problem
from wmcore.odds.exact import whole
from wmcore.odds.notation import Dice
from wmcore.odds.tree import Modifier, Roll
from wmcore.rules import PRINTED, Rules

ATTACK, MULTIPLE, MULTIPLE_SHOTS, SECOND_WEAPON = map(Action, ("attack", "multiple", "multiple shots", "second weapon"))
_SUFFERS = {"disarm": Condition.DISARMED, "hook": Condition.PRONE}


class Met(NamedTuple):
    """What the foe's weapon sets against one attack."""

    modifiers: tuple[Modifier, ...]
    deflect: Check | None
    spent: Spent

    def over(self, roll: Roll[Blow]) -> Roll[Blow]:
        return behind(self.deflect, roll) if self.deflect else roll

    def swing(self, blow: Blow) -> Swing:
        return Swing(self.spent, blow.deflected)


class MurphyFighter(AdndFighter):
    game = "Murphy"

    @property
    def target(self) -> Creature:
        """As an attacker sees it."""
        return self.creature

    def wielding(self, status: Status) -> "MurphyFighter":
        """As it is with the weapon that it has chosen."""
        return self

    def deflects(self, distance: int = 0) -> int:
        """Attempts a round."""
        raise NotImplementedError

    def guard(self, distance: int = 0) -> Guard:
        """Of the weapon that it has in hand at this distance."""
        return UNGUARDED

    def attacks_as(self, distance: int = 0) -> Kind:
        return self.target.kind

    def met(self, scene: Scene, fired: bool) -> Met:
        """A weapon does nothing for the stunned or the disarmed, and the entangled cannot deflect with it."""
        rival, foe_is, kind = _foe(scene), scene.foe.conditions, self.attacks_as(scene.distance)
        if foe_is & {Condition.STUNNED, Condition.DISARMED}:
            return Met((), None, Spent())
        guard = rival.guard(scene.distance)
        defends = guard.defends(kind, scene.spent.defences)
        deflects = not fired and foe_is.isdisjoint(HELD) and scene.spent.deflects < rival.deflects(scene.distance)
        save = deflection(rival.creature) if deflects else None
        return Met(guard.modifiers(kind, scene.spent.defences), save, Spent(int(deflects), int(defends)))

    def initiative(self, status: Status) -> Initiative:
        return initiative_roll(Condition.DELAYED in status.conditions, self.rules)

    def after_initiative(self, status: Status) -> Status:
        return status.minus(Condition.DELAYED)

    def recovery(self, held: Condition) -> Check:
        return recovery(held, self.creature, self.rules)


def _murphys(rival: Fighter) -> MurphyFighter:
    return rival_as(MurphyFighter, rival)


def _foe(scene: Scene) -> MurphyFighter:
    return _murphys(scene.rival).wielding(scene.foe)


@dataclass(frozen=True)
class Monster(MurphyFighter):
    """A creature that makes all its attacks each turn. It can be given `deflect` attempts, and hits that `stun`.

    `routines` are other lists of attacks that it may make in a turn. The action "routine" numbers them from 1, after
    its own, and its gear is the number of the one under way.
    """

    creature: Creature
    _: KW_ONLY
    deflect: int = 0
    stun: bool = False
    routines: tuple[tuple[Dice, ...], ...] = ()
    rules: Rules = PRINTED

    def __post_init__(self) -> None:
        whole(self.deflect, "Deflects", 0, 9, "deflect")

    def deflects(self, distance: int = 0) -> int:
        return self.deflect

    def start(self) -> Status:
        return Status(gear=0 if self.routines else None, period=len(self.own_cycle))

    def actions(self, scene: Scene) -> tuple[Action, ...]:
        if not self.routines or scene.made or scene.distance or not self.able(scene.me):
            return (CARRY_ON,)
        return tuple(Action("routine", number) for number in range(len(self.routines) + 1))

    def passing(self, status: Status) -> Act:
        return Act(status._replace(gear=self.start().gear), True)

    def step(self, scene: Scene, action: Action) -> Step:
        attacks, me = self.creature.attacks, scene.me
        if not self.able(me):
            return self.lost_turn(me)
        due = self.own_cycle[scene.round % len(self.own_cycle)]
        if routine := me.gear if scene.made else action.option:
            due = len(attacks := self.routines[routine - 1])
            me = me._replace(gear=routine if scene.made + 1 < due else 0)
        if not due or (scene.distance and not self.creature.shoots):
            return no_roll("closes in" if scene.distance else "does nothing", Act(me, True))
        dice, foe = attacks[scene.made % len(attacks)], _foe(scene).target
        met, done = self.met(scene, self.creature.shoots), scene.made + 1 == due
        roll = monster_attack(
            self.creature, dice, foe, scene.foe.conditions & FELT, self.stun, self.rules, met.modifiers
        )

        def then(blow: Blow) -> Act:
            return Act(me, done, blow.damage, blow.inflicts, swing=met.swing(blow))

        return Step(f"attacks for {dice}", met.over(roll), then, Incoming(roll.call.check, dice, met.deflect))

    def left_out(self, rival: Fighter) -> tuple[str, ...]:
        if not self.creature.shoots:
            return self.preset_note
        return (*self.preset_note, f"{self.name.capitalize()}: range penalties on its shots")


class _Gear(NamedTuple):
    multiple: bool
    tried: bool = False  # a tactic that is for once only
    stuck: int = 0  # rounds of skewer damage still to come
    bleeding: bool = False  # this turn's attacks are made, and that damage is next
    began: int = 0  # with `multiple`, its `Pace` in melee
    afar: Pace | None = None  # its pace at range, once that has been changed
    swapped: bool = False  # it has put the first weapon away for the second


@dataclass(frozen=True)
class Master(MurphyFighter):
    """A character with a mastered weapon.

    `tactic` is tried with the first attack of each turn in which it could do any good, or only `once`. `missile` is a
    weapon to use while the sides close, and `second` one to use while the first is stuck or entangled: each is an
    `Arm`, or a weapon and a rank. With `keeps_off` it attacks from so many yards all through the melee.
    A `rate` of attacks and a number to `deflect` stand in for those of the rules, where a stat block gives its own.

    Its actions are "attack", "multiple" and each declared effect, whose option is 1 if it opens multiple attacks.
    At range they are "attack" and "multiple shots". "second weapon" gives up the first for the rest of the fight.
    """

    creature: adnd.Character
    weapon: str
    rank: Rank | str
    _: KW_ONLY
    multiple: bool = False
    sheaf: bool = True
    tactic: str | None = None
    once: bool = False
    missile: Arm | tuple[str, Rank | str] | None = None
    second: Arm | tuple[str, Rank | str] | None = None
    keeps_off: int | None = None
    without: frozenset[str] = frozenset()
    rate: Rational | None = None
    deflect: int | None = None
    rules: Rules = PRINTED

    def attack_on(self, foe: Creature, **changes: Any) -> Attack:
        return _attack(self, foe, **changes)

    def _attack_with(self, arm: Arm | tuple[str, Rank | str], foe: Creature, **changes: Any) -> Attack:
        weapon, rank, plus, silver = Arm(*arm)
        holder = self.creature.typed_over(weapon_plus=plus, silver=silver)
        return self.attack_on(foe, attacker=holder, weapon=weapon, rank=rank, multiple=False, **changes)

    @property
    def target(self) -> Creature:
        return self._holding(self.weapon)

    def _holding(self, weapon: str) -> Creature:
        return _archer(self.creature) if find_weapon(weapon, self.rules).is_bow else self.creature

    def wielding(self, status: Status) -> "Master":
        return self._swapped if self.second and status.gear.swapped else self

    @cached_property
    def _swapped(self) -> "Master":
        assert self.second
        weapon, rank, plus, silver = Arm(*self.second)
        # Whom it can daunt is settled by its first weapon's rank.
        without = self.without if Rank.of(rank) == Rank.of(self.rank) else self.without | {"despair"}
        holder = self.creature.typed_over(weapon_plus=plus, silver=silver)
        other = type(self)(holder, weapon, rank, sheaf=self.sheaf, without=without, rules=self.rules)
        return replace(other, multiple=self.multiple and other._may_hurry)

    @cached_property
    def _may_hurry(self) -> bool:
        return not self.attack_on(self.creature, multiple=False).multiple_attacks_problem

    def in_hand(self, distance: int = 0) -> Arm:
        if distance and self.missile:
            return Arm(*self.missile)
        return Arm(self.weapon, self.rank, self.creature.weapon_plus, self.creature.silver)

    def guard(self, distance: int = 0) -> Guard:
        return guard_of(*self.in_hand(distance)[:2], self.rules)

    def attacks_as(self, distance: int = 0) -> Kind:
        return self._holding(self.in_hand(distance).weapon).kind

    def deflects(self, distance: int = 0) -> int:
        if self.deflect is not None:
            return self.deflect
        effect = chart_row(self.weapon, self.rank, rules=self.rules).effect(Deflect)
        shooting = (distance and self.missile) or self.keeps_off is not None
        return effect.attempts if effect and "deflect" not in self.without and not shooting else 0

    def start(self) -> Status:
        return self._at_rate(Status(gear=_Gear(self.multiple)), Pace(self.multiple))

    def taken_up(self, round: int) -> Status:
        """With its weapon newly in hand, in this round of the melee."""
        return self._at_rate(self.start(), self._fresh_pace(self.multiple, round, 0))

    def openings(self, rival: Fighter) -> tuple[Fighter, ...]:
        """A lost first turn counts towards the extra attack of whichever way was declared."""
        if not self._may_hurry or all(len(self._cycle_at(0, way)) == 1 for way in (False, True)):
            return (self,)
        return replace(self, multiple=False), replace(self, multiple=True)

    def check(self, rival: Fighter) -> None:
        self.attack_on(_murphys(rival).target, declared=self.tactic)

    def warnings(self, rival: Fighter) -> tuple[str, ...]:
        rank = max(Rank.of(Arm(*arm).rank) for arm in (self.in_hand(), self.missile, self.second) if arm)
        level = self.creature.level
        if not (problem := level_problem(rank, level, self.rules)):
            return super().warnings(rival)
        return (*super().warnings(rival), f"{problem} The odds are for {the(self.name)} as {rank} at level {level}.")

    def _at_rate(self, me: Status, pace: Pace) -> Status:
        cycles = [self._cycle_at(0, pace.multiple)]
        if self.second:
            cycles.append(attacks_by_round(self._attack_with(self.second, self.creature, distance=None)))
        return me.with_gear(multiple=pace.multiple, began=pace.began, afar=None)._replace(period=lcm(*map(len, cycles)))

    def _cycle_at(self, distance: int, multiple: bool) -> tuple[int, ...]:
        return _cycle_at(self, distance, multiple)

    def _pace(self, scene: Scene, multiple: bool | None = None) -> Pace:
        """As it stands, or once that way is chosen."""
        gear = scene.me.gear
        pace = gear.afar or Pace(gear.multiple) if scene.distance else Pace(gear.multiple, gear.began)
        if multiple is None or multiple == pace.multiple:
            return pace
        return self._fresh_pace(multiple, scene.round, scene.distance)

    def _fresh_pace(self, multiple: bool, round: int, distance: int) -> Pace:
        return Pace(multiple, round % len(self._cycle_at(distance, multiple)))

    def _ways(self, scene: Scene) -> tuple[bool, ...]:
        """Of full damage (False) and multiple attacks (True), those that are open."""
        pace = self._pace(scene)
        if pace.is_ahead(self._cycle_at(scene.distance, pace.multiple), scene.round):
            return (pace.multiple,)
        return (False, True)

    def attacks_to_come(self, scene: Scene, multiple: bool) -> tuple[int, int]:
        """In this round and the next, if it takes that way for both."""
        pace, cycle = self._pace(scene, multiple), self._cycle_at(scene.distance, multiple)
        return pace.attacks(cycle, scene.round), pace.attacks(cycle, scene.round + 1)

    def cycle(self, attack: Attack) -> tuple[int, ...]:
        if self.rate is None or attack.multiple or attack.weapon != self.weapon:
            return attacks_by_round(attack)
        return own_cycle(self.rate, 1)

    def is_tied_down(self, status: Status) -> bool:
        return not (self.second and status.gear.stuck and not status.gear.bleeding and self.able(status))

    def passing(self, status: Status) -> Act:
        if status.gear.stuck and not status.gear.bleeding:
            return _before_bleeding(Act(status, True))
        return Act(status.with_gear(bleeding=False), True)

    def freed(self, status: Status) -> Status:
        return status.with_gear(stuck=0, bleeding=False)._replace(holding=False)

    def daunted(self, foes: Sequence[Fighter]) -> tuple[int, ...]:
        if "despair" in self.without or not self.rules.find(Benefits, Rank.of(self.rank)).despair_hit_dice:
            return ()
        return _daunted(Rank.of(self.rank), tuple(_murphys(foe).creature for foe in foes), self.rules)

    @cached_property
    def daunts_by_deflecting(self) -> bool:
        return self.deflects() > 0

    def _occupied(self, scene: Scene) -> bool:
        return bool(scene.me.gear.stuck or (scene.me.holding and Condition.ENTANGLED in scene.foe.conditions))

    def _chooses(self, scene: Scene) -> bool:
        if scene.made or self._occupied(scene) or not self.able(scene.me):
            return False
        if not scene.distance:
            return True
        shot = self._shot(_foe(scene).target, scene.distance, frozenset(), multiple=True)
        return bool(shot and shot.multiple)

    def _worth_declaring(self, name: str, scene: Scene) -> bool:
        plain = self.attack_on(_foe(scene).target)
        return _SUFFERS.get(name) not in scene.foe.conditions and not plain.obstacle(name)

    def actions(self, scene: Scene) -> tuple[Action, ...]:
        if (armed := self.wielding(scene.me)) is not self:
            return armed.actions(scene)
        if not self._chooses(scene):
            return (CARRY_ON,)
        ways = self._ways(scene)
        if scene.distance:
            return tuple(MULTIPLE_SHOTS if way else ATTACK for way in ways)
        # A weapon may be dropped while it is being loaded, but not to escape a lean round.
        may_swap = self.second and (len(ways) > 1 or not self.attacks_to_come(scene, ways[0])[0])
        ways = ways if self._may_hurry else (False,)
        declared = [effect.name for effect in DECLARED if self._worth_declaring(effect.name, scene)]
        return (
            *(MULTIPLE if way else ATTACK for way in ways),
            *(Action(name, int(way)) for way in ways for name in declared),
            *([SECOND_WEAPON] if may_swap else []),
        )

    def habit(self, scene: Scene) -> Action:
        if (armed := self.wielding(scene.me)) is not self:
            return armed.habit(scene)
        if not self._chooses(scene):
            return CARRY_ON
        multiple = self.multiple if self.multiple in self._ways(scene) else not self.multiple
        if scene.distance:
            return MULTIPLE_SHOTS if multiple else ATTACK
        if self.tactic and not scene.me.gear.tried and self._worth_declaring(self.tactic, scene):
            return Action(self.tactic, int(multiple))
        return MULTIPLE if multiple else ATTACK

    def step(self, scene: Scene, action: Action) -> Step:
        """A stuck weapon deals its damage at the end of its wielder's turn, even a lost one."""
        me = scene.me
        if (armed := self.wielding(me)) is not self:
            return armed.step(scene, action)
        if action == SECOND_WEAPON:
            swapped = self._swapped.taken_up(scene.round).with_gear(swapped=True).plus(*me.conditions)
            return no_roll(f"takes up the {self._swapped.weapon}", Act(swapped, False, same_attack=True))
        if me.gear.bleeding:
            wound, left = DamageSum(prose_roll("skewer_damage", self.rules)), me.gear.stuck - 1
            after = me.with_gear(stuck=left, bleeding=False)._replace(holding=bool(left))
            roll = wound.roll(wound.dealt, Skewer.name)
            return Step("has the foe skewered", roll, lambda damage: Act(after, True, damage))
        if not self.able(me):
            own = self.lost_turn(me)
        else:
            own = self._with_second_weapon(scene) if self._occupied(scene) else self._strike(scene, action)
        return replace(own, then=lambda outcome: _before_bleeding(own.then(outcome))) if me.gear.stuck else own

    def _strike(self, scene: Scene, action: Action) -> Step:
        me, foe, foe_is = scene.me._replace(holding=False), _foe(scene).target, scene.foe.conditions & FELT
        declared = None if action in (CARRY_ON, ATTACK, MULTIPLE, MULTIPLE_SHOTS) else action.name
        hurries = action in (MULTIPLE, MULTIPLE_SHOTS) or bool(action.option)
        pace = self._pace(scene, None if action == CARRY_ON else hurries)
        if scene.distance:
            me = me if pace == self._pace(scene) else me.with_gear(afar=pace)
            found = self._shot(foe, scene.distance, foe_is, pace.multiple)
        else:
            me = self._at_rate(me.with_gear(tried=True) if declared and self.once else me, pace)
            found = self.attack_on(foe, foe_is=foe_is, declared=declared, multiple=pace.multiple)
        if not found or scene.made >= (attacks := pace.attacks(self.cycle(found), scene.round)):
            return no_roll("closes in" if not found else "has no more attacks" if attacks else "reloads", Act(me, True))
        met = self.met(scene, found.entry.kind == "missile")
        attack = _meeting(found, met.modifiers)

        def then(blow: Blow) -> Act:
            caught = bool(blow.stuck) or Condition.ENTANGLED in blow.inflicts
            after = me.with_gear(stuck=blow.stuck)._replace(holding=True) if caught else me
            inflicts = blow.inflicts - {Condition.SKEWERED, Condition.SLOWED}
            return Act(after, caught or scene.made + 1 >= attacks, blow.damage, inflicts, blow.despair, met.swing(blow))

        doing = f"tries to {attack.declared}" if attack.declared else f"attacks with the {attack.weapon}"
        return Step(doing, met.over(attack.roll), then, attack)

    def _shot(self, foe: Creature, distance: int, foe_is: frozenset[str], multiple: bool) -> Attack | None:
        """A weapon that is rarely thrown is kept for the melee; of the others there are enough to throw."""
        arm = self.in_hand(distance)
        ranges = chart_row(arm.weapon, arm.rank, rules=self.rules).ranges
        if not ranges or distance > ranges.long or find_weapon(arm.weapon, self.rules).kind == "rarely thrown":
            return None
        shot = self._attack_with(arm, foe, distance=distance, foe_is=foe_is)
        return replace(shot, multiple=True) if multiple and not shot.multiple_attacks_problem else shot

    def _with_second_weapon(self, scene: Scene) -> Step:
        if not self.second:
            return no_roll("holds on", Act(scene.me, True))
        met, foe = self.met(scene, False), _foe(scene).target
        plain = self._attack_with(self.second, foe, distance=None, foe_is=scene.foe.conditions & FELT)
        attack, cycle = _meeting(plain, met.modifiers), attacks_by_round(plain)
        done = scene.made + 1 >= cycle[scene.round % len(cycle)]

        def then(blow: Blow) -> Act:
            return Act(scene.me, done, blow.damage, swing=met.swing(blow))

        return Step(f"attacks with the {attack.weapon}", met.over(attack.roll), then, attack)

    def left_out(self, rival: Fighter) -> tuple[str, ...]:
        weapons = [find_weapon(name, self.rules) for name in (self.weapon, *(self.missile or ())[:1])]
        arrows = "Flight arrows: a bow shoots sheaf" if self.sheaf else "Sheaf arrows: a bow shoots flight"
        notes = {
            RUNNING_OUT: any(one.kind == "missile" for one in weapons),
            "The nocked arrow": any(one.fires_as == "bow" for one in weapons),
            f"{arrows} arrows": any(one.fires_as == "bow" for one in weapons),
            "Any penalty for shooting in melee": find_weapon(self.weapon, self.rules).kind == "missile",
            "The second weapon’s effects and multiple attacks": bool(self.second),
        }
        return tuple(note for note, applies in notes.items() if applies)


def _before_bleeding(act: Act) -> Act:
    return act._replace(me=act.me.with_gear(bleeding=act.done), done=False)


@lru_cache(maxsize=256)
def _cycle_at(master: Master, distance: int, multiple: bool) -> tuple[int, ...]:
    if not distance:
        return master.cycle(master.attack_on(master.creature, multiple=multiple and master._may_hurry))
    shot = master._shot(master.creature, distance, frozenset(), multiple)
    return master.cycle(shot) if shot else (0,)


@lru_cache(maxsize=64)
def _archer(creature: Creature) -> Creature:
    return creature.typed_over(kind=Kind.M, shoots=True)


@lru_cache(maxsize=256)
def _daunted(rank: Rank, foes: tuple[Creature, ...], rules: Rules) -> tuple[int, ...]:
    weakest_first = sorted(range(len(foes)), key=lambda place: foes[place].hit_dice)
    groups = rout(rank, [(foes[place], 1) for place in weakest_first], rules).groups
    return tuple(place for place, group in zip(weakest_first, groups, strict=True) if group.checking)


def _meeting(attack: Attack, guard: tuple[Modifier, ...]) -> Attack:
    return replace(attack, foe_guard=guard) if guard else attack


@lru_cache(maxsize=1024)
def _attack(master: Master, foe: Creature, **changes: Any) -> Attack:
    usual: dict[str, Any] = {name: getattr(master, name) for name in ("weapon", "rank", "multiple", "sheaf", "without")}
    usual |= {"attacker": master.creature, "distance": master.keeps_off}
    return Attack(foe=foe, rules=master.rules, **usual | changes)
