from widgets.kit import amount, percent
from wmcore import Rules, davidson
from wmcore.davidson.combat_tables import figure


def pins():
    rules, chance = Rules(), davidson.explosion_chance
    four, five = chance(1, "tetraspace"), chance(1, "pentaspace")
    yield f"a {percent(four)} chance of exploding"
    yield f"the chance is {percent(five)}"
    yield f"{figure('explosion_diameter', rules)} feet across, for 1d{figure('explosion_die', rules)} damage"
    printed = chance(2, "pentaspace", rules=rules.switched("davidson.printed_explosions"))
    yield f"2 rounds are printed at {percent(printed)}, and come to {amount(100 * chance(2, 'pentaspace'))}%"
    pack = davidson.Crossing(6, "pentaspace", 12)
    yield f"with {pack.rounds} rounds in her revolver. They all hold just 1 time in {amount(1 / (1 - pack.chance))}"
    yield f"takes {pack.rounds}d{pack.blast.high // pack.rounds}, which averages {amount(pack.blast.mean)}"
    four, five = (percent(davidson.surviving_rounds(9, 9, space).mean / 9) for space in ("tetraspace", "pentaspace"))
    yield f"{four} of the rounds survive a tetraspace and {five} a pentaspace"
