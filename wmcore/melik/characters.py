"""A kept character under Melik's rules, by the ruling `melik.characters`."""

from wmcore.mastery.characters import Profile, Remark, in_chart
from wmcore.mastery.chart import chart_row, find_weapon
from wmcore.mastery.fielding import Fielded, armament, holding
from wmcore.mastery.hands import is_two_handed
from wmcore.mastery.ranks import Rank
from wmcore.melik.combatants import Weapon
from wmcore.melik.fighters import MelikFighter
from wmcore.melik.names import Impact, Manner
from wmcore.rules import PRINTED, Rules
from wmcore.tables import Row


class UsualUse(Row):
    """This book's choice: Melik sorts no weapons by name."""

    files = "melik/usual-uses.csv"
    key = ("weapon",)
    weapon: str
    manner: Manner
    effect: Impact


def usual_weapon(name: str, rules: Rules) -> Weapon:
    """A weapon of Murphy's chart, with its damage at Basic. A table's own is taken to cut."""
    entry = find_weapon(name, rules)
    damage = chart_row(name, Rank.BASIC, rules=rules).damage
    if use := rules.get(UsualUse, entry.name):
        return Weapon(damage, use.manner, use.effect)
    return Weapon(damage, Manner.FIRING if entry.kind == "missile" else Manner.SWINGING, Impact.CUTTING)


def fighter_of(who: Profile, weapon: str | None = None, *, rules: Rules = PRINTED) -> Fielded[MelikFighter]:
    """A character has ranks and named weapons, so its level of mastery and its weapon's use are assumed."""

    def obstacle(name: str) -> str | None:
        return None if in_chart(name, rules) else "for which the book has no damage under Melik’s rules"

    arms = armament(who, weapon, obstacle, "dagger", past_the_ranks=True)
    held = arms.in_hand
    used, mastery = usual_weapon(held.weapon, rules), held.level
    holder, put_down = holding(who, held, is_two_handed(held.entry(rules), "adnd", rules))
    me = holder.character(rules).typed_over(name=who.name)
    assumed = (
        Remark("mastery", f"mastery {mastery}, for {held.title}", held.weapon),
        Remark("weapon", f"the {held.weapon} as a {used.manner}, {used.effect} weapon of {used.damage}", held.weapon),
    )
    unused = (*who.lost_in("adnd"), *put_down, *arms.unused("as Melik’s fights have one weapon a side"))
    return Fielded(MelikFighter(me, used, mastery, rules=rules), unused, (*arms.assumed, *assumed))
