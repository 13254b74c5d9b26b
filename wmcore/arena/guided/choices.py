"""What a character may decide before rolling. Each choice is a fighter and a status for the arena to go on with."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from wmcore.arena.fighters import Fighter, Scene, Status, Step, rival_as
from wmcore.arena.gun_fighters import GunFighter
from wmcore.arena.murphy_fighters import Master, MurphyFighter
from wmcore.arena.order import Moment, Order
from wmcore.davidson.attacks import Attack as Shot
from wmcore.davidson.combat_tables import figure
from wmcore.davidson.firefights import reloading_rounds
from wmcore.davidson.mishaps import FRESH
from wmcore.davidson.targets import Target
from wmcore.davidson.weapons import find_weapon
from wmcore.mastery.conditions import Condition
from wmcore.murphy.rounds import attacks_by_round
from wmcore.murphy.special_effects import DECLARED

_POINTLESS = {"disarm": Condition.DISARMED, "hook": Condition.PRONE}


class Choice(NamedTuple):
    """`figures` are the attacks this round and the next, the charges in a shot, or the rounds that a chore takes."""

    name: str
    fighter: Fighter
    status: Status
    figures: tuple[int, ...] = ()

    def taken(self, order: Order, now: Moment) -> tuple[Order, Moment]:
        (a, b), side = order.fighters, now.actor
        if self.fighter != order.fighters[side]:
            order = _order((a, self.fighter) if side else (self.fighter, b), order.approach)
        statuses = (now.statuses[0], self.status) if side else (self.status, now.statuses[1])
        melee = len(order.approach)  # a new pattern of attacks may be shorter than the old one
        return order, now._replace(statuses=statuses, clock=min(now.clock, melee + (now.clock - melee) % order.period))


_order = lru_cache(maxsize=64)(Order)


def choices(order: Order, now: Moment) -> tuple[Choice, ...]:
    """Open to whoever is about to act. The first is the plainest: what the arena would do with no tactic."""
    fighter, scene = order.fighters[now.actor], order.scene(now, now.actor)
    if now.at != "turn" or not fighter.able(scene.me):
        return ()
    if isinstance(fighter, Master):
        return tuple(_declarations(fighter, scene))
    return tuple(_gun_drill(fighter, scene)) if isinstance(fighter, GunFighter) else ()


def _declarations(master: Master, scene: Scene) -> Iterator[Choice]:
    me, foe_is = scene.me, scene.foe.conditions
    if scene.made or scene.distance or me.gear.stuck or Condition.ENTANGLED in foe_is:
        return
    plain, foe = replace(master, tactic=None, multiple=False), rival_as(MurphyFighter, scene.rival).target
    attack, untactical = plain.attack_on(foe), me._replace(gear=me.gear._replace(tactic_left=False))
    yield Choice("attack", plain, untactical)
    if not attack.multiple_attacks_problem:
        cycle = attacks_by_round(plain.attack_on(foe, multiple=True))
        this_and_next = tuple(cycle[(scene.round + later) % len(cycle)] for later in (0, 1))
        yield Choice("multiple", replace(plain, multiple=True), untactical, this_and_next)
    for name in (effect.name for effect in DECLARED):
        if not attack.obstacle(name) and _POINTLESS.get(name) not in foe_is:
            yield Choice(name, replace(plain, tactic=name), me._replace(gear=me.gear._replace(tactic_left=True)))


def attacks_a_round(gunner: GunFighter, rival: Fighter) -> int:
    assert gunner.wielder
    assert gunner.arm
    foe = Target.of(rival_as(GunFighter, rival).creature)
    return Shot(gunner.wielder, *gunner.arm, foe, rules=gunner.rules).attacks_a_round


class _KeepsTheGun(GunFighter):
    """The arena's gunner takes up the hand weapon unbidden. This one waits to be told."""

    def step(self, scene: Scene) -> Step:
        return GunFighter.step(self if scene.me.gear.drawn else replace(self, sidearm=None), scene)


def _gun_drill(gunner: GunFighter, scene: Scene) -> Iterator[Choice]:
    me, gear, rules = scene.me, scene.me.gear, gunner.rules
    if not gunner.arm or gear.drawn or not (gun := find_weapon(gunner.arm[0], rules)).is_gun:
        return
    may_draw, each = gunner.sidearm and not scene.distance, attacks_a_round(gunner, scene.rival)

    def chore(name: str, rounds: int, **changes: object) -> Choice:
        busy = gear.busy + rounds * each
        return Choice(name, gunner, me._replace(gear=gear._replace(busy=busy, **changes)), (rounds,))

    draw = Choice("draw", gunner, me._replace(gear=gear._replace(drawn=True, busy=0)))
    if gear.busy:
        if may_draw:
            yield draw
            yield Choice("persist", _KeepsTheGun(**vars(gunner)), me, (-(-gear.busy // each),))
        elif gear.busy == gun.rounds - 1 and gear.gun.fouling(rules):
            yield Choice("load", gunner, me)
            yield chore("clean", figure("cleaning", rules), gun=FRESH)
        return
    if gun.most_charges:
        yield from (Choice("dial", replace(gunner, charges=n), me, (n,)) for n in range(1, gun.most_charges + 1))
    else:
        yield Choice("fire", gunner, me)
    if may_draw:
        yield draw
        return
    if gear.gun.warned:
        yield chore("check", figure("checking", rules), gun=FRESH)
    if gun.magazine and 2 * gear.fired >= gun.magazine:
        yield chore("reload", reloading_rounds(gun, True, rules), fired=0)
