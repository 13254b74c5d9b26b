from sympy import Rational

from widgets.kit import amount
from wmcore import Rules, davidson
from wmcore.davidson.combat_tables import figure
from wmcore.davidson.equipment import find_item


def pins():
    rules, supplies = Rules(), {"medium rifle rounds": 3, "medium rifle magazine": 1}
    plain, automatic = (davidson.Kit({gun: 1} | supplies) for gun in ("medium rifle", "automatic medium rifle"))
    yield f"3 boxes of rounds and a spare magazine cost {plain.cost} gp and weigh {plain.encumbrance} cn"
    yield f"{plain.endurance[0].shots} shots, of which {plain.endurance[0].ready} are ready"
    yield f"{automatic.cost - plain.cost} gp more, and can fire them all in {automatic.endurance[0].rounds_flat_out}"
    clips, belt = davidson.Kit({"power clip": 3}), davidson.Kit({"power belt pack": 1})
    assert clips.charges > belt.charges
    yield f"3 of them hold more than a belt pack, and weigh {clips.encumbrance} cn to its {belt.encumbrance}"
    sources = (find_item(f"power {name}", rules) for name in ("belt pack", "clip", "backpack"))
    yield "at {} gp a charge against {} for a clip and {} for".format(
        *(amount(Rational(s.cost, s.holds)) for s in sources)
    )
    yield f"A pack of {find_item('pistol shot', rules).holds} includes"
    yield f"or {figure('match_with_shot', rules)} foot of slow match"
    yield f"burns at {figure('match_an_hour', rules)} foot an hour"
    times = {2: "twice", 3: "three times"}
    yield f"An automatic costs {times[figure('automatic_modern_price', rules)]} as much"
    yield f"up to {figure('automatic_burst', rules)} shots"
    yield f"laser costs {times[figure('automatic_laser_price', rules)]} as much"
