from widgets.kit import amount, signed
from wmcore import Rules, adnd, murphy
from wmcore.murphy.attacks import FEET_IN_A_YARD
from wmcore.murphy.tables import figure
from wmcore.odds.tree import total


def pins():
    def swing(rank, group="warrior"):
        return murphy.Attack(adnd.character(group, 7), "long sword", rank, adnd.opponent("bugbear"))

    warrior, priest, wizard = (total(swing("unskilled", g).to_hit.modifiers) for g in ("warrior", "priest", "wizard"))
    expert, basic, rules = swing("expert"), swing("basic"), Rules()
    yield f"natural {expert.roll.dice.high} or"
    yield f"{signed(warrior)} if you are a warrior, {signed(priest)} if a priest or rogue, and {signed(wizard)} if"
    yield "A level 7 fighter"
    yield f"THAC0 {expert.attacker.thac0} less AC {expert.foe.ac} is {expert.to_hit.target}"
    yield f"{signed(total(expert.to_hit.modifiers))} for mastery brings that down to {expert.to_hit.needed}"
    yield f"deals {expert.dice}. At Basic she would have needed {basic.to_hit.needed}, and dealt {basic.dice}"
    yield f"from {amount(basic.damage.mean)} damage an attack to {amount(expert.damage.mean)}"
    yield f"medium is at {signed(adnd.figure('medium', rules))} and long at {signed(adnd.figure('long', rules))}"
    nearest, furthest, bonus = (figure(f"point_blank_{name}", rules) for name in ("from", "to", "bonus"))
    yards = f"{nearest // FEET_IN_A_YARD} to {furthest // FEET_IN_A_YARD} yards"
    yield f"from {nearest} to {furthest} feet ({yards}), and gives {signed(bonus)}"
