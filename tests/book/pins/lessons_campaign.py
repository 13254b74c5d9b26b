from widgets.kit import percent, signed
from wmcore import Rules, adnd, arena, davidson
from wmcore.base.rolls import D20, attack_roll
from wmcore.davidson.combat_tables import figure
from wmcore.davidson.targets import in_armour, unarmoured


def pins():
    rules, guard, knight = Rules(), davidson.Wielder("fighter", 1), in_armour("plate", shield=True)
    shot = davidson.Attack(guard, "flintlock musket", "basic", knight)
    yield f"an unarmoured person has AC {unarmoured(rules)}"
    yield f"natural {D20.high}"
    misfire, hang_fire = (branch.faces[0] for branch in shot.roll.branches if "fire" in branch.label)
    yield f"A natural {misfire} is a *misfire*, which puts the gun out of use for {figure('clearing_misfire', rules)}"
    yield f"a {hang_fire} is a *hang fire*"
    yield f"a shield has AC {knight.ac}. A level {guard.level} guard"
    yield f"with a sword needs {attack_roll(guard.thac0_under(rules), knight.ac).needed}"
    yield f"Classic gives {signed(figure('short', rules))}, the same guard needs {shot.to_hit.needed}"
    hero = arena.Master(adnd.character("warrior", 3, armour="chain"), "long sword", "expert")
    wins = arena.against_crowd(hero, adnd.opponent("orc"))
    yield "A level 3 warrior"
    yield f"beats 4 orcs {percent(wins[4])} of the time. Against 8, it is {percent(wins[8])}"
