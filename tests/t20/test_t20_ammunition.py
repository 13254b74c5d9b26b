from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wmcore import Retries, RuleError, Try, t20
from wmcore.t20.ammo import SHOTS_FORMULA, d, k, n


@pytest.mark.parametrize(("copies", "attacks"), [(1, 1), (1, 4), (2, 5), (3, 6), (3, 2), (0, 1), (0, 0)])
def test_the_supply_against_every_run_of_the_die(copies, attacks):
    def supplied(run):
        left = copies
        for face in run:
            if not left:
                return False
            left -= face == 1
        return True

    runs = [supplied(run) for run in product(range(1, 5), repeat=attacks)]
    assert t20.ammunition("Handbomb").lasts(copies, attacks) == Fraction(sum(runs), len(runs))


def test_thrown_ammunition_by_the_name_in_its_table():
    assert t20.ammunition("Thrown (Slashing)").row.name == "shuriken"
    with pytest.raises(RuleError, match="no slashing ammunition"):
        t20.ammunition("Bow (Slashing)")


@given(st.sampled_from(["bow", "rifle", "thrown", "handbomb"]), st.integers(1, 6), st.integers(6, 60))
def test_the_chain_the_count_and_the_formula_agree(weapon, copies, attacks):
    ammo = t20.ammunition(weapon)
    shots, needed = ammo.shots(copies), ammo.copies_needed(attacks)
    assert (shots.mean, shots.at_least(attacks)) == (copies * ammo.row.die, ammo.lasts(copies, attacks))
    chain = Retries.in_turn([Retries(repeating=[Try(Fraction(1, ammo.row.die))])] * copies)
    assert (shots.chances(attacks), shots.median) == (chain.chances(attacks), chain.median)
    assert SHOTS_FORMULA.subs({d: ammo.row.die, k: copies, n: attacks}) == shots.chances(attacks)[attacks]
    assert ammo.lasts(needed - 1, attacks) < Fraction(19, 20) <= ammo.lasts(needed, attacks)


def test_only_darts_are_shared():
    assert t20.ammunition("blowgun").shared_with == ("thrown",)
    assert t20.ammunition("thrown", "piercing").shared_with == ("blowgun",)
    assert t20.ammunition("thrown", "slashing").shared_with == t20.ammunition("crossbow").shared_with == ()


def test_force_does_not_stack_and_the_die_is_rolled_hit_or_miss():
    def shot(bonus=0, **options):
        return t20.Attack(t20.weapon("rifle"), 3, bonus, t20.Target.of(15), **options)

    loaded = shot(force=t20.Force(1), special_ammo=t20.Force(3))
    assert loaded.damage == shot(3, damage_bonus=3).damage
    assert loaded.roll.chance_that(lambda blow: blow.copy_emptied and not blow.hit) == Fraction(11, 20) / 6
    assert shot(force=t20.Force(1)).roll.chance_that(lambda blow: blow.copy_emptied) == 0
    with pytest.raises(RuleError, match="Materia"):
        shot(special_ammo=t20.Force(materia=True))


@pytest.mark.parametrize("weapon", ["sword", "boomerang", "racket"])
def test_a_weapon_without_ammo_is_refused(weapon):
    with pytest.raises(RuleError, match="no ammunition"):
        t20.ammunition(weapon)
