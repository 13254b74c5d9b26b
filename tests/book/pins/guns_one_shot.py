from widgets.kit import amount, percent, signed
from wmcore import Rules, davidson
from wmcore.davidson.combat_tables import figure, smoked_rounds
from wmcore.davidson.effects import Smoked, Stun, Triple
from wmcore.davidson.targets import in_armour


def pins():
    rules, fighter = Rules(), davidson.Wielder("fighter", 7)
    short, medium, long = (signed(figure(band, rules)) for band in ("short", "medium", "long"))
    yield f"at {short}, {medium} and {long} to hit"
    yield f"stunned for {smoked_rounds(rules)} rounds"
    shot = davidson.Attack(fighter, "flintlock musket", "expert", davidson.target("bugbear"))
    stun, triple, smoked = (shot.row.effect(kind).lowest_face for kind in (Stun, Triple, Smoked))
    yield f"A level {fighter.level} fighter"
    yield f"so it is AC {shot.ac}"
    yield f"for {shot.dice}. From {stun} up she may stun it, from {triple} the damage is tripled, and a {smoked} Smokes"
    yield f"kills {percent(shot.kill_chance)}"
    plus = 2
    knight = in_armour("plate", shield=True, magic=3 * plus)
    yield f"plate +{plus}, a shield +{plus} and a ring of protection +{plus}."
    yield f"Against a sword he is AC {amount(knight.ac)}"
    close = davidson.Attack(fighter, "small pistol", "basic", knight)
    yield f"the {knight.agility} points of magic are left, and he is AC {close.ac}"
    yield f"worse by {figure('stunned_ac', rules)}, and all its saves are at {signed(figure('stunned_saves', rules))}"
