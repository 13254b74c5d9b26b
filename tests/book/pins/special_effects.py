from widgets.kit import signed
from wmcore import Rules, adnd, murphy
from wmcore.mastery.conditions import Condition
from wmcore.mastery.effects import DoubleDamage
from wmcore.murphy.special_effects import recovery
from wmcore.murphy.tables import figure, prose_roll


def pins():
    rules = Rules()
    first, last = (murphy.chart_row("dagger", rank).effect(DoubleDamage).detail for rank in ("skilled", "grand master"))
    yield f"from a {first} at Skilled to {last} at"
    yield f"is {figure('stun_ac', rules)} worse, and its saves are at {signed(figure('stun_saves', rules))}"
    bear = adnd.opponent("black bear")
    assert murphy.Attack(adnd.character("warrior"), "spear", "expert", bear).chance_of("stun")
    yield from (f"saves on {bear.save}", f"AC {bear.ac + figure('stun_ac', rules)}, not {bear.ac}")
    yield f"needs {recovery(Condition.STUNNED, bear, rules).needed} to recover"
    yield f"penalty of {figure('delay', rules)} on"
    yield f"unconscious for `{prose_roll('knockout_rounds', rules)}`"
