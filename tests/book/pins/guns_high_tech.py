from wmcore import Rules, davidson
from wmcore.davidson.effects import Cool, MinimumRange
from wmcore.davidson.lasers import heat_by_round, overheat_chance
from wmcore.davidson.weapons import Family


def pins():
    laser, sonic = (Rules().find(Family, name).hits_as_plus for name in ("laser", "sonic"))
    yield from (f"up to +{laser}, and it works", f"up to +{sonic}, but does nothing")
    pistol, rifle, heavy = (
        davidson.chart_row(name, "basic").effect(Cool).charges
        for name in ("laser pistol", "laser rifle", "heavy laser")
    )
    yield f"by {pistol} for a pistol, {rifle} for a rifle and {heavy} for a heavy"
    spent = [5, 5, 5]
    heat = heat_by_round("laser rifle", spent)[-1]
    yield f"spends {spent[0]} charges"
    yield f"{sum(spent)} points of heat, less {sum(spent) - heat} for cooling"
    yield f"natural {overheat_chance('laser rifle', heat) * 20} or less"
    before, after = (davidson.chart_row("sonic rifle", rank).ranges.medium for rank in ("skilled", "expert"))
    yield f"from {before} to {after} at Expert"
    yield f"within {davidson.chart_row('gyrojet grenade launcher', 'basic').effect(MinimumRange).feet} feet"
