from widgets.kit import amount, percent, signed
from wmcore import Rules, t20
from wmcore.t20.choosing import upgrades
from wmcore.t20.tables import figure


def pins():
    rules, reaper = Rules(), t20.Attack(t20.weapon("scythe"), 5, 6, t20.Target.of(15))
    ((potency, dice),) = reaper.harm.dice
    yield f"natural {figure('threat', rules)}"
    yield f"A level {reaper.level} character with a bonus of {signed(reaper.bonus)}"
    yield f"{reaper.defence} {reaper.to_hit.target}. She needs {reaper.to_hit.needed} on the die"
    yield f"hits {percent(reaper.hit_chance)} of the time. The scythe’s potency is {potency}"
    yield f"at her level is {dice}"
    yield f"{dice} averages {amount(reaper.on_a_hit().mean)}, and its critical deals {reaper.on_a_hit(True).mean}"
    yield f"is another {signed(figure('range_penalty', rules))}"
    yield f"increment of {t20.weapon('knife').range_increment()} feet"
    crossbow = t20.weapon("crossbow")
    near, middle, far = (t20.Attack(crossbow, 1, 0, reaper.target, distance=d).range_penalty for d in (50, 80, 105))
    yield f"increment is {crossbow.increment} feet. A shot at exactly 50 feet has {near or 'no'} penalty"
    yield f"one at 80 feet is at {signed(middle)}, and one at 105 feet is at {signed(far)}"
    yield f"threaten on a {figure('high_crit', rules)} as well"
    yield f"one more critical in {1 / (reaper.threat_chance - upgrades(reaper).plain.threat_chance)} attacks"
