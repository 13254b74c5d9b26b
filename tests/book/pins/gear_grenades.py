from widgets.kit import percent, signed
from wmcore import Rules, classic, davidson
from wmcore.davidson.blasts import find_grenade
from wmcore.davidson.combat_tables import figure
from wmcore.davidson.scatter import LAUNCHER, Landing, ScatterRow
from wmcore.davidson.weapons import find_weapon


def pins():
    rules = Rules()
    yield f"leaves {find_grenade('poison', rules).duration} rounds"
    yield f"printed as {find_grenade('sonic', rules).damage}"
    blast = davidson.Blast("fragmentation", classic.opponent("ogre"))
    yield f"with {blast.victim.hit_points} hit points. The ogre saves against wands on {blast.saving_throw.needed} or"
    yield f"the whole {blast.payload.damage}"
    yield f"dies {percent(blast.kills)} of"
    yield f"goes off {figure('fuse_seconds', rules)} seconds later"
    lob = davidson.Lob("fragmentation", 50, thac0=19, ac=2, launched=True)
    basic, best = (signed(davidson.chart_row(LAUNCHER, rank).hit) for rank in ("basic", "grand master"))
    yield f"holds {find_weapon(LAUNCHER, rules).magazine} grenades"
    yield f"out to {lob.reach.long} feet, at {basic} to hit for Basic and up to {best} for"
    yield f"within {lob.safety} feet"
    yield f"by more than {rules.rows(ScatterRow)[-1].printed}"
    yield f"{lob.thac0} and Basic"
    yield f"guard {lob.distance} feet away"
    yield f"AC {lob.ac}. She needs {lob.to_hit.needed}"
    assert lob.reaches(Landing(davidson.Spot(lob.strays(9))), davidson.Spot())
    yield f"A roll of 9 misses by {lob.to_hit.needed - 9} and lands {lob.strays(9)} feet off"
    assert Landing(davidson.Spot(lob.strays(4), "south"), dud=True) in lob.roll.outcomes()
    yield f"A roll of 4 lands {lob.strays(4)} feet off"
