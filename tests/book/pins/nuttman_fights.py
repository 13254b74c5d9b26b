from widgets.kit import percent
from wmcore import Rules, nuttman
from wmcore.nuttman import example
from wmcore.nuttman.attacks import Tier


def pins():
    rules = example.as_played(Rules())
    low, top = (nuttman.character("long sword", rank).guard(rules) for rank in ("skilled", "grand master"))
    assert low.attacks == 1
    yield f"{low.bonus} more defence against the first hand-held attack of the round, and {low.deflects} deflect"
    yield f"{top.bonus} more against {top.attacks} attacks, and {top.deflects} deflects"
    fighter, goblin = example.fighter(rules), example.goblin(rules)
    yield f"A level 1 fighter has Strength {fighter.strength}, Dexterity {fighter.dexterity}"
    yield f"Strength {goblin.strength}, Dexterity {goblin.dexterity}"
    yield f"and {goblin.hit_points} hit points"
    yield f"fighter AC {fighter.armour_class(False, rules)}"
    (skilled,) = nuttman.attacks_on(example.fighter(rules, rank="skilled"), goblin, rules=rules)
    face = example.printed_rolls("fighter", rules).attack
    yield f"adjusted roll of {skilled.adjusted(face)} earns {skilled.dice(skilled.tiers[face])}"
    (his,), (its,) = (nuttman.attacks_on(*pair, rules=rules) for pair in ((fighter, goblin), (goblin, fighter)))
    yield f"hits {percent(his.hit_chance)} of the time, and the goblin {percent(its.hit_chance)}"
    yield f"soaks {its.soak} from a {its.dice(Tier.ORDINARY)} blow, so only {percent(its.damage.at_least(1))}"
    yield f"more than {its.damage.high}"
    assert 2 * its.damage.high < fighter.hit_points <= 3 * its.damage.high
    yield f"the usual {fighter.hit_points}"
