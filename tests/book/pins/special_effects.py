from widgets.kit import signed
from wmcore import Rules, murphy
from wmcore.mastery.effects import DoubleDamage
from wmcore.murphy.tables import figure, prose_roll


def pins():
    rules = Rules()
    first, last = (murphy.chart_row("dagger", rank).effect(DoubleDamage).detail for rank in ("skilled", "grand master"))
    yield f"from a {first} at Skilled to {last} at"
    yield f"is {figure('stun_ac', rules)} worse, and its saves are at {signed(figure('stun_saves', rules))}"
    yield f"penalty of {figure('delay', rules)} on"
    yield f"unconscious for `{prose_roll('knockout_rounds', rules)}`"
