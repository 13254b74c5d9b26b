"""A kept character under Nuttman's rules."""

from wmcore.errors import RuleError
from wmcore.mastery.characters import Profile, Remark
from wmcore.mastery.fielding import Fielded, armament, holding
from wmcore.mastery.hands import is_two_handed
from wmcore.nuttman.chart import find_weapon
from wmcore.nuttman.combatants import character
from wmcore.nuttman.fighters import NuttmanFighter
from wmcore.nuttman.tables import figure
from wmcore.rules import PRINTED, Rules


def fighter_of(who: Profile, weapon: str | None = None, *, rules: Rules = PRINTED) -> Fielded[NuttmanFighter]:
    """Nuttman's scores run past 18, so Strength and Dexterity are not cut down to Classic's."""

    def obstacle(name: str) -> str | None:
        try:
            find_weapon(name, rules)
        except RuleError:
            return "which is not on the chart that Nuttman’s rules use"
        return None

    arms, me = armament(who, weapon, obstacle, "dagger"), who.in_game("classic")
    held = arms.in_hand
    holder, put_down = holding(who, held, is_two_handed(find_weapon(held.weapon, rules), "classic", rules))
    shield = figure("medium_shield", rules) if holder.shield else 0
    combatant = character(
        held.weapon,
        held.rank,
        level=me.level,
        character_class=me.classic_class,
        armour=me.armour,
        rules=rules,
        name=who.name,
        hit_points=me.classic_hit_points(rules),
        strength=who.strength_score,
        dexterity=who.dexterity,
        shield=shield,
        magic=who.armour_plus,
        weapon_plus=held.plus,
        silver=held.silver,
    )
    lost = who.lost_in("classic", uncut=("strength", "dexterity"))
    assumed = [Remark("shield", f"a medium shield, which is worth {shield}")] if shield else []
    unused = (*lost, *put_down, *arms.unused("as Nuttman’s fights have one weapon a side"))
    return Fielded(NuttmanFighter(combatant, rules=rules), unused, (*arms.assumed, *assumed))
