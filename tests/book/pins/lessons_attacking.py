from widgets.kit import signed
from wmcore import Rules, adnd, murphy
from wmcore.mastery.ranges import Band
from wmcore.murphy.attacks import FEET_IN_A_YARD
from wmcore.murphy.rounds import both_ways
from wmcore.murphy.tables import MultipleAttacks, figure
from wmcore.odds.tree import total


def pins():
    rules = Rules()
    low, middle, high = (row for row in rules.rows(MultipleAttacks) if row.rate == "melee")
    yield f"Up to level {middle.level - 1} the rate is {low.attacks}/{low.rounds}"
    yield f"From level {middle.level} it is two"
    yield f"from level {high.level} it is {high.attacks}/{high.rounds}"
    plain, quick = both_ways(murphy.Attack(adnd.character("warrior", 4), "mace", "expert", adnd.opponent()))
    yield "A level 4 warrior"
    yield f"for {plain.dice} each, or three for the Skilled row’s {quick.dice}"
    yield f"She has {signed(total(quick.to_hit.modifiers))} to hit"
    yield f"such as {murphy.chart_row('short bow', 'basic').ranges}"
    yield f"medium is at {signed(adnd.figure('medium', rules))}, and long is at {signed(adnd.figure('long', rules))}"
    nearest, furthest, bonus = (figure(f"point_blank_{name}", rules) for name in ("from", "to", "bonus"))
    yield f"from {nearest // FEET_IN_A_YARD} to {furthest // FEET_IN_A_YARD} yards, at {signed(bonus)}"
    basic, skilled = (murphy.chart_row("long bow", rank).ranges for rank in ("basic", "skilled"))
    assert (basic.band(80), skilled.band(80)) == (Band.MEDIUM, Band.SHORT)
    yield from ("is 80 yards off", f"has ranges of {basic}", f"A Skilled one has {skilled}")
