"""A kept character under T20's rules, by the ruling `t20.characters`."""

from wmcore.base import adnd
from wmcore.mastery.characters import Profile, Remark
from wmcore.mastery.fielding import Fielded, armament, holding
from wmcore.rules import PRINTED, Rules
from wmcore.t20 import weapons
from wmcore.t20.attacks import Target
from wmcore.t20.fighters import T20Fighter
from wmcore.t20.tables import WeaponRow
from wmcore.t20.terms import WeaponSize
from wmcore.tables import Row

_NO_PLACE = "which T20’s weapon rules have no place for"


class Counterpart(Row):
    """This book's choice of the T20 weapon that is most like one of another chart."""

    files = "t20/counterparts.csv"
    key = ("weapon",)
    weapon: str
    counterpart: str
    size: WeaponSize


def counterpart(name: str, rules: Rules) -> weapons.Weapon | None:
    """A table's own weapon has one only if it bears a T20 weapon's name."""
    if row := rules.get(Counterpart, name.casefold()):
        return weapons.weapon(row.counterpart, row.size, rules=rules)
    return weapons.weapon(name, rules=rules) if rules.get(WeaponRow, name.casefold()) else None


def fighter_of(who: Profile, weapon: str | None = None, *, rules: Rules = PRINTED) -> Fielded[T20Fighter]:
    """The text gives no way to build a character, so every figure but the level is a stand-in, and is named as one."""

    def obstacle(name: str) -> str | None:
        return None if counterpart(name, rules) else "which is like no weapon of T20’s"

    arms = armament(who, weapon, obstacle, "dagger")
    held = arms.in_hand
    used = counterpart(held.weapon, rules)
    assert used  # the obstacle has kept out the others
    holder, put_down = holding(who, held, not used.allows_shield)
    me = holder.character(rules)
    bonus, defence = adnd.FIRST_THAC0 - me.thac0, adnd.ascending(me.ac)
    fighter = T20Fighter(who.name, used, who.level, me.hit_points, bonus, Target.of(defence), rules=rules)
    assumed = (
        Remark("weapon", f"the {held.weapon} as T20’s {used.size} {used.name}", held.weapon),
        Remark("health", f"health {me.hit_points}, for the hit points"),
        Remark("bonus", f"an attack bonus of +{bonus}, for THAC0 {me.thac0}"),
        Remark("defences", f"{defence} in each defence, for the armour class"),
        Remark("damage_bonus", "no bonus to damage or initiative, and no action points"),
    )
    placeless = {
        Remark("strength", f"Strength, {_NO_PLACE}"): who.strength != "10",
        Remark("rank", f"the rank of {held.rank}, {_NO_PLACE}", held.weapon): not arms.assumed,
        Remark("plus", f"the {held.weapon}’s magic, {_NO_PLACE}", held.weapon): held.plus != 0,
        Remark("silver", f"the {held.weapon}’s silver, {_NO_PLACE}", held.weapon): held.silver,
    }
    unused = (
        *who.lost_in("adnd"),
        *put_down,
        *(remark for remark, applies in placeless.items() if applies),
        *arms.unused("as T20’s fights have one weapon a side"),
    )
    return Fielded(fighter, unused, (*arms.assumed, *assumed))
