from widgets.kit import percent
from wmcore import Rules, davidson
from wmcore.davidson.aftermath import armour_class_after
from wmcore.davidson.effects import Defence, Slicing
from wmcore.davidson.targets import in_armour
from wmcore.davidson.weapons import find_weapon


def pins():
    fighter = davidson.Wielder("fighter", 7)
    cut = davidson.Attack(fighter, "laser sword", "expert", davidson.target("hill giant"))
    yield f"spends {cut.entry.charge_cost} charge a round"
    yield f"A level {fighter.level} fighter"
    yield f"deals {cut.dice}, and on {cut.row.effect(Slicing).detail} it Slices"
    yield f"has {cut.foe.hit_points} hit points, yet one blow kills it {percent(cut.kill_chance)}"
    worn = armour_class_after(davidson.Attack(fighter, "laser sword", "basic", in_armour("chain")), 1)
    yield f"from AC {worn.low} to AC {worn.high}"
    defence = cut.row.effect(Defence)
    yield f"{defence.detail} betters your armour class by {defence.better}"
    gloves = find_weapon("shock gloves", Rules())
    yield f"spends {gloves.charge_cost} charge, adds {gloves.extra_damage} damage"
