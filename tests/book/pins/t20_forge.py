from itertools import pairwise

from widgets.kit import amount, signed
from widgets.t20.shared import priced
from wmcore import Rules, t20
from wmcore.t20.tables import figure


def pins():
    rules = Rules()
    bill = t20.customise(t20.weapon("sword", "one-handed"), "defensive", "double", "masterwork", "reach").bill
    yield f"infers {figure('yp_in_a_kp', rules)} to the kp"
    yield f"sword, at {priced(bill[0].price, rules)}"
    for before, line in pairwise(bill):
        factors = [before.price.amount, *[line.multiplier] * (line.multiplier != 1), line.nth]
        yield f"{line.item}: {' × '.join(map(amount, factors))} is {priced(line.price, rules)}"
    yield f"a {signed(figure('defender_bonus', rules))} item bonus"
    yield f"again at {signed(figure('scramasax_penalty', rules))} against"
