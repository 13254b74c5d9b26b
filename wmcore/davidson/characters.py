"""A kept character under Davidson's rules."""

from wmcore.davidson.fighters import GunFighter, gunners_body
from wmcore.davidson.users import Wielder, barred
from wmcore.davidson.weapons import StandIn, Weapon, find_weapon
from wmcore.errors import RuleError
from wmcore.mastery.characters import Mastery, Profile, Remark
from wmcore.mastery.fielding import Fielded, armament, holding
from wmcore.rules import PRINTED, Rules


def known_as(name: str, rules: Rules) -> Weapon | None:
    """Davidson's weapon of this name, or the one that borrows its chart, as the combat knife does the dagger's."""
    try:
        return find_weapon(name, rules)
    except RuleError:
        return next((one for one in rules.rows(StandIn) if one.counts_as == name and not one.extra_damage), None)


def wielder_of(who: Profile, held: Mastery) -> Wielder:
    me = who.in_game("classic")
    return Wielder(
        me.classic_class,
        me.level,
        strength=me.strength_score,
        dexterity=me.dexterity,
        weapon_plus=held.plus,
        silver=held.silver,
    )


def fighter_of(who: Profile, weapon: str | None = None, *, rules: Rules = PRINTED) -> Fielded[GunFighter]:
    """With a gun in hand, its best hand weapon is the one to fall back on."""
    me = who.in_game("classic")
    entries = {one.weapon: entry for one in who.masteries if (entry := known_as(one.weapon, rules))}

    def obstacle(name: str) -> str | None:
        if name not in entries:
            return "which is not in Davidson’s tables"
        if entries[name].family == "launcher":
            return "whose grenades the fights do not play"
        is_barred = barred(me.classic_class, entries[name].name, rules=rules)
        return f"which a {me.classic_class} may not use" if is_barred else None

    arms = armament(who, weapon, obstacle, "rifle butt" if me.classic_class == "cleric" else "combat knife")
    held = arms.in_hand
    entry = entries.get(held.weapon) or find_weapon(held.weapon, rules)
    spare = arms.best(lambda one: not entries[one.weapon].is_gun) if entry.is_gun else None
    wielder = wielder_of(who, held)
    holder, put_down = holding(who, held, entry.is_two_handed)
    body = gunners_body(wielder, me.armour, rules, shield=holder.shield, magic=me.armour_plus)
    fighter = GunFighter(
        body.typed_over(name=who.name, hit_points=me.classic_hit_points(rules)),
        wielder,
        (entry.name, held.rank),
        sidearm=spare.arm._replace(weapon=entries[spare.weapon].name) if spare else None,
        rules=rules,
    )
    renamed = (
        Remark("weapon", f"the {name} as Davidson’s {one.name}, which has its chart", name)
        for name, one in entries.items()
        if isinstance(one, StandIn) and one.counts_as == name and name in (held.weapon, spare and spare.weapon)
    )
    unused = (*who.lost_in("classic"), *put_down, *arms.unused("which is not drawn in this fight", (spare,)))
    return Fielded(fighter, unused, (*arms.assumed, *renamed))
