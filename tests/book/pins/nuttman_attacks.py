from wmcore import Rules, classic, nuttman
from wmcore.nuttman import example
from wmcore.nuttman.attacks import Tier
from wmcore.nuttman.tables import figure


def pins():
    rules, goblin = Rules(), nuttman.monster("goblin")
    (swing,) = nuttman.attacks_on(nuttman.character("long sword", "expert", strength=13), goblin)
    hit, better = (max(face for face, tier in swing.tiers.items() if tier is t) for t in (Tier.ORDINARY, Tier.BETTER))
    yield f"Strength {swing.score} has a target of {swing.target}"
    yield f"adds {goblin.size_bonus} to his roll, so he hits on {hit} or less, and on {better} or less"
    blow = swing.roll.branch(9).then.branch(7).then
    yield f"He rolls 9, an {blow.tier.name.lower()} hit, and then 7 on {swing.dice(blow.tier)}"
    yield f"adds {swing.harm.bonus} and its leather soaks {swing.soak}, so the goblin takes {blow.damage}"
    yield f"from 1 to {figure('largest_shield', rules)}. A medium one is worth {example.fighter(rules).shield}"
    yield f"take it from {nuttman.character().armour_class(False, rules)}"
    old = classic.opponent("goblin").ac
    yield f"AC {old}, yet adds only {goblin.size_bonus} to the roll against it. The {old} is"
    yield f"AC {goblin.armour_class(False, rules)} and an armour value of {goblin.armour_value}"
