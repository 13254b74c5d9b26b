"""A kept character under Murphy's rules."""

from wmcore.mastery.characters import Mastery, Profile, in_chart
from wmcore.mastery.chart import find_weapon
from wmcore.mastery.fielding import Fielded, armament, holding
from wmcore.mastery.hands import is_two_handed
from wmcore.murphy.fighters import Master
from wmcore.rules import PRINTED, Rules


def fighter_of(who: Profile, weapon: str | None = None, *, rules: Rules = PRINTED) -> Fielded[Master]:
    """With its best missile weapon for closing in, and its best hand weapon for when the first is stuck."""

    def shoots(one: Mastery) -> bool:
        return find_weapon(one.weapon, rules).kind == "missile"

    def obstacle(name: str) -> str | None:
        return None if in_chart(name, rules) else "which is not on Murphy’s chart"

    arms = armament(who, weapon, obstacle, "dagger")
    held, second = arms.in_hand, arms.best(lambda one: not shoots(one))
    missile = None if shoots(held) else arms.best(shoots)
    me, put_down = holding(who, held, is_two_handed(held.entry(rules), "adnd", rules))
    fighter = Master(
        me.character(rules).typed_over(name=who.name),
        find_weapon(held.weapon, rules).name,
        held.rank,
        missile=missile.arm if missile else None,
        second=second.arm if second else None,
        rules=rules,
    )
    idle = arms.unused("which is not drawn in this fight", (missile, second))
    return Fielded(fighter, (*who.lost_in("adnd"), *put_down, *idle), arms.assumed)
