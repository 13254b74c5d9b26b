from itertools import product
from math import prod

import pytest
from sympy import Rational

from wmcore import RuleError
from wmcore.davidson import Attack, GunState, Wielder, target
from wmcore.davidson.volleys import Volley


@pytest.mark.parametrize(
    ("weapon", "rank", "hit_points"),
    [("wheellock belt pistol", "basic", 7), ("small pistol", "skilled", 12), ("flintlock pistol", "unskilled", 1)],
)
def test_a_volley_against_every_way_that_three_shots_can_fall(weapon, rank, hit_points):
    attack = Attack(Wielder("fighter", 4), weapon, rank, target("orc", hit_points=hit_points))
    dead = stunned = outright = 0
    for shots in product(attack.roll.outcomes().items(), repeat=3):
        blows, chance = [blow for blow, _ in shots], prod(share for _, share in shots)
        slain = any(blow.slain for blow in blows)
        falls = slain or sum(blow.damage for blow in blows) >= hit_points
        dead, outright = dead + chance * int(falls), outright + chance * int(slain)
        stunned += chance * int(not falls and any(blow.inflicts for blow in blows))
    volley = Volley(attack, 3)
    assert (volley.kill_chance, volley.stun_chance, volley.outright_chance) == (dead, stunned, outright)
    assert volley.damage.mean == volley.mean_damage


def test_only_smoked_kills_what_damage_cannot():
    attack = Attack(Wielder("normal man", 0), "flintlock pistol", "basic", target("ogre", hit_points=5000))
    survives = 1 - Rational(1, 20) * Rational(9, 20)  # a 20, and then a save of 10 that fails
    volley = Volley(attack, 40)
    assert volley.kill_chance == 1 - survives**40
    assert volley.guns_needed("1/2") == next(n for n in range(99) if survives**n <= Rational(1, 2))
    assert volley.guns_needed("99/100") is None


def test_fouled_guns_misfire_more():
    attack = Attack(Wielder(), "flintlock musket", "basic", target(), gun=GunState(pulls=3))
    assert Volley(attack, 10).misfires.chance(0) == Rational(9, 10) ** 10


@pytest.mark.parametrize(("weapon", "guns"), [("laser sword", 3), ("flintlock musket", 0), ("flintlock musket", 101)])
def test_what_is_no_volley_is_refused(weapon, guns):
    with pytest.raises(RuleError):
        Volley(Attack(Wielder(), weapon, "basic", target()), guns)
