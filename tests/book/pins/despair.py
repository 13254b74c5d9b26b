from wmcore import Rank, Rules, adnd, murphy
from wmcore.base.rolls import D20
from wmcore.murphy.despair import despair_limit, rout
from wmcore.murphy.tables import figure


def pins():
    rules, ranks = Rules(), list(Rank)[3:]
    daggers = (murphy.chart_row("dagger", rank).damage.distribution for rank in ranks)
    yield "{} hit in {} at Expert, 1 in {} at Master and 1 in {} at".format(1, *(1 / d.chance(d.high) for d in daggers))
    yield f"natural {D20.high}"
    yield f"{figure('despair_each', rules)} hit dice or levels"
    limits = [despair_limit(rank, rules) for rank in ranks]
    yield "affect {} hit dice of foes in all, a Master {} and a Grand Master {}".format(*limits)
    band = [(adnd.opponent(name), count) for name, count in (("goblin", 6), ("gnoll", 4), ("ogre", 1))]
    goblins, gnolls, ogre = rout(Rank.MASTER, band, rules).groups
    yield f"{goblins.present} goblins, {gnolls.present} gnolls"
    yield f"use {goblins.checking} of her {limits[1]} hit dice"
    yield f"Gnolls have {gnolls.creature.hit_dice} each, so {gnolls.checking}"
    assert not ogre.checking
    yield f"at {ogre.creature.hit_dice}, is"
