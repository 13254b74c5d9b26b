"""A whole fight under Nuttman's rules."""

from functools import lru_cache

from wmcore.nuttman.combatants import Combatant
from wmcore.nuttman.rounds import Order, attacks_on, damage_of, initiative
from wmcore.nuttman.solver import Exchange, Fight, solve
from wmcore.rules import PRINTED, Rules


def exchanges(me: Combatant, foe: Combatant, rules: Rules) -> list[Exchange]:
    """Whoever loses initiative is without a guard for the round."""
    orders = initiative(me.initiative_score, foe.initiative_score, rules=rules).outcomes()
    return [
        Exchange(
            chance,
            order,
            damage_of(attacks_on(me, foe, guarded=order is not Order.FIRST, rules=rules)),
            damage_of(attacks_on(foe, me, guarded=order is not Order.SECOND, rules=rules)),
        )
        for order, chance in orders.items()
    ]


@lru_cache(maxsize=256)
def fight(me: Combatant, foe: Combatant, *, rules: Rules = PRINTED) -> Fight:
    """Both attack every round until one drops, however long that takes.

    >>> from wmcore.nuttman import character, monster
    >>> fight(character(armour="plate"), monster("orc")).win
    1
    """
    return solve(exchanges(me, foe, rules), me.hit_points, foe.hit_points)
