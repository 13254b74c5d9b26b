from widgets.kit import signed
from wmcore import Rules, adnd, murphy
from wmcore.murphy.tables import figure, prose_roll
from wmcore.odds.tree import total


def pins():
    rules = Rules()
    attack = murphy.Attack(adnd.character("warrior"), "long sword", "expert", adnd.opponent("hill giant"))
    check = attack.resistance(attack.effect("disarm"))
    yield f"at {signed(figure('disarm_check', rules))}, with another {signed(figure('disarm_per_rank', rules))}"
    yield f"is {check.target}. Its check is at {signed(total(check.modifiers))}"
    yield f"so it keeps its club only on {check.needed}"
    yield from (f"stuck for `{prose_roll('skewer_rounds', rules)}`", f"deals `{prose_roll('skewer_damage', rules)}`")
