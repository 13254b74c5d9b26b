from widgets.kit import signed
from wmcore import Rank, Rules, dice, nuttman
from wmcore.nuttman import example
from wmcore.nuttman.skills import CLASSIC_SCORES, NEW_SCORES, earliest_levels, slots_for
from wmcore.nuttman.tables import ModifierBand


def pins():
    rules = Rules()
    gains = [level for level in range(2, 37) if nuttman.slots(level) > nuttman.slots(level - 1)]
    yield "levels {}, {}, {} and so on".format(*gains)
    skilled, levels = slots_for(Rank.SKILLED), earliest_levels(2, None, rules)
    yield f"begins with {nuttman.slots(1)} slots. She spends {nuttman.slots(1) - skilled} on other skills and {skilled}"
    yield f"Expert at level {levels[Rank.EXPERT]} and a Grand Master at level {levels[Rank.GRAND_MASTER]}"
    basic, skilled, expert = (nuttman.Attack("long sword", rank, 13) for rank in ("basic", "skilled", "expert"))
    yield f"raises it by {skilled.target - basic.target}"
    yield f"Strength {expert.score}. Expert is two slots past Basic, so his target is {expert.target}"
    assert (dice("2d6+2"), dice("3d6")) == (NEW_SCORES, CLASSIC_SCORES)
    yield "on 2d6+2 in place of 3d6"
    assert sum((band.lowest or 0) > NEW_SCORES.high for band in rules.rows(ModifierBand)) == 3
    yield f"stop at {NEW_SCORES.high}"
    strength = example.fighter(rules).strength
    yield f"Strength {strength} is worth {signed(nuttman.modifier(strength))}"
    yield f"table gives {signed(nuttman.modifier(strength, rules=rules.switched('nuttman.new_modifiers')))}"
