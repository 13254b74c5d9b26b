"""Fouling, bursts, jams and heat, each against a slow solution that follows the text roll by roll."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from wmcore import RuleError, Rules
from wmcore.davidson import (
    Attack,
    Burst,
    Firefight,
    GunState,
    LaserFight,
    PowderFight,
    Wielder,
    laser_shots,
    pulls_to_misfire,
    target,
)
from wmcore.davidson.firefights import magazine_cycle
from wmcore.davidson.lasers import heat_by_round, overheat_chance, rounds_to_cool
from wmcore.davidson.powder import shots_by_round

F, FACES = Fraction, range(1, 21)


def attack(weapon, attacks=None, ac=9, hit_points=7, **more):
    foe = target(ac=ac, armour="modern", hit_points=hit_points, save=11)
    return Attack(Wielder(thac0=19, attacks=attacks), weapon, "basic", foe, at="medium", **more)


def mean_on(face, needed, mean):
    """At Basic rank a 20 always hits, and doubles."""
    return 2 * mean if face == 20 else mean * (face >= max(needed, 2))


def test_rate_of_fire():
    assert shots_by_round(attack("flintlock rifle"), 6) == [0, 0, 1, 0, 0, 1]
    assert shots_by_round(attack("flintlock rifle"), 6, loaded=True) == [1, 0, 0, 1, 0, 0]
    assert shots_by_round(attack("flintlock rifle", 2), 3) == [0, 1, 1]


def test_extra_attacks_need_a_fighter_and_an_easy_foe():
    def attacks(who, ac):
        return Attack(Wielder(who, 25), "flintlock rifle", "basic", target(ac=ac), at="long").attacks_a_round

    assert [attacks("fighter", 5), attacks("fighter", -5), attacks("thief", 9)] == [3, 1, 1]


def test_the_first_misfire_by_hand():
    assert pulls_to_misfire().chance(2) == F(18, 20) * F(1, 20) + F(1, 20) * F(2, 20)
    assert pulls_to_misfire(GunState(pulls=3)).chance(1) == F(2, 20)
    assert pulls_to_misfire(GunState(pulls=99)).chances() == {1: 1}


@pytest.mark.parametrize(("each", "rounds", "start"), [(1, 26, (7, 2)), (2, 14, (0, 0))])
def test_when_to_clean(each, rounds, start):
    @cache
    def value(steps, pulls, hangs, may_clean):
        if steps < 2:
            return 0
        shift, fire = pulls // 3 + hangs, 0
        for face in FACES:
            if face <= 1 + shift:
                fire += value(steps - 2 - 10 * each, 0, 0, may_clean)
            elif face == 2 + shift:
                fire += value(steps - 2, pulls + 1, hangs + 1, may_clean)
            else:
                fire += mean_on(face, 10, 9) + value(steps - 2, pulls + 1, hangs, may_clean)
        return max(F(fire, 20), value(steps - 6 * each, 0, 0, True) if may_clean else 0)

    fight = PowderFight(attack("flintlock musket", each, gun=GunState(*start)), rounds)
    assert fight.best == value(rounds * each, *start, True)
    assert fight.with_habit(None) == value(rounds * each, *start, False)
    assert all(fight.with_habit(steps) <= fight.best for steps in range(1, 6))


def test_a_loaded_gun_fires_in_a_fight_of_one_round():
    shot = attack("hand cannon")
    assert (PowderFight(shot, 1, loaded=True).best, PowderFight(shot, 5).best) == (shot.damage.mean, 0)


def test_the_longest_fights_stay_within_the_depth_of_recursion():
    assert PowderFight(attack("flintlock pistol", 4), 60).best > 0
    assert Firefight(Burst(attack("small rifle", 4), 1), 40).mean_damage() > 0


def test_the_authors_burst_example_and_its_switch():
    def penalties(rules):
        burst = Burst(attack("medium rifle", rules=rules), 6, automatic=True)
        return [burst.shot(n).to_hit.modifiers[-1].value for n in range(6)]

    assert penalties(Rules()) == [-12] * 6
    assert penalties(Rules().switched("davidson.burst_in_turn")) == [-2, -4, -6, -8, -10, -12]


@pytest.mark.parametrize("warned", [False, True])
def test_a_burst_against_every_roll_of_three_dice(warned):
    """A small pistol needs a 12 for 1d4. The first target gets two bullets, and the second one."""
    hits, jams, lives = Counter(), 0, [0, 0]
    for faces in product(FACES, repeat=3):
        ones = [n for n, face in enumerate(faces) if face == 1][1 - warned :]
        fired = faces[: ones[0]] if ones else faces
        hits[sum(face >= 12 for face in fired)] += 1
        jams += bool(ones)
        for number, share in enumerate((fired[:2], fired[2:])):
            lives[number] += survives(tuple(1 + (face == 20) for face in share if face >= 12))
    burst = Burst(attack("small pistol", gun=GunState(warned=warned)), 3, targets=2)
    assert burst.hits.chances() == {n: F(k, 8000) for n, k in hits.items()}
    assert (burst.mean_hits, burst.mean_damage) == (burst.hits.mean, burst.damage.mean)
    assert burst.stop_chance == F(jams, 8000)
    assert list(burst.kill_chances) == [1 - F(alive) / 8000 for alive in lives]


@cache
def survives(multipliers):
    rolls = list(product(range(1, 5), repeat=len(multipliers)))
    low = sum(sum(die * times for die, times in zip(dice, multipliers, strict=True)) < 7 for dice in rolls)
    return F(low, len(rolls)) / 2 ** multipliers.count(2)


def test_a_failed_laser_shot_ends_the_burst():
    burst = Burst(attack("laser pistol", gun=GunState(heat=10)), 3)
    assert (burst.stop_chance, burst.mean_hits) == (F(7, 8), F(7, 8))


@pytest.mark.parametrize(
    ("weapon", "bullets", "automatic", "switches", "cause"),
    [
        ("medium rifle", 3, False, (), "no more than 2"),
        ("medium rifle", 11, True, (), "no more than 10"),
        ("very large pistol", 7, True, (), "no more than 6"),
        ("medium rifle", 2, False, ("davidson.only_automatics",), "no more than 1"),
        ("gyrojet pistol", 2, True, (), "no automatic"),
        ("flintlock rifle", 1, False, (), "cannot fire a burst"),
    ],
)
def test_bursts_that_are_not_allowed(weapon, bullets, automatic, switches, cause):
    with pytest.raises(RuleError, match=cause):
        Burst(attack(weapon, rules=Rules().switched(*switches)), bullets, automatic=automatic)


def test_magazines():
    pistol = attack("large pistol").entry
    assert [magazine_cycle(pistol, 3, spares, Rules()) for spares in (True, False)] == [(3, 1), (3, 4)]
    with pytest.raises(RuleError, match="cannot be filled"):
        magazine_cycle(attack("needler pistol").entry, 1, False, Rules())


@pytest.mark.parametrize("spares", [True, False])
def test_whether_to_check(spares):
    """Bursts of two from a very large pistol, which holds six, and needs a 6 before the burst's penalty."""

    @cache
    def bullet(rounds, warned, left, to_go, needed, habit):
        if not to_go:
            return value(rounds - 1, warned, left, habit)
        on = (left - 1, to_go - 1, needed, habit)
        one = value(rounds - 7, True, left - 1, habit) if warned else bullet(rounds, True, *on)
        return (one + sum(mean_on(f, needed, F(11, 2)) + bullet(rounds, warned, *on) for f in FACES[1:])) / 20

    @cache
    def value(rounds, warned, left, habit):
        if rounds <= 0:
            return 0
        if not left:
            return value(rounds - (1 if spares else 3), warned, 6, habit)
        fire = bullet(rounds, warned, left, min(left, 2), 10 if left > 1 else 6, habit)
        check = value(rounds - 3, False, left, habit) if warned else fire
        return {"best": max(fire, check), "always": check, "never": fire}[habit]

    fight = Firefight(Burst(attack("very large pistol", gun=GunState(warned=True)), 2), 25, spares=spares)
    for habit in ("best", "always", "never"):
        assert fight.mean_damage(habit) == value(25, True, 6, habit)
    assert max(fight.options(9, 3)) == value(9, True, 3, "best")


def test_the_authors_overheating_example():
    assert heat_by_round("laser rifle", [5, 5, 5])[-1] == 6
    assert overheat_chance("laser rifle", 6) == F(6, 20)
    assert overheat_chance("laser rifle", 6, rules=Rules().switched("davidson.strictly_under")) == F(5, 20)
    assert (heat_by_round("laser rifle", [1, 0]), rounds_to_cool("laser rifle", 7)) == ([0, 0], 3)


def test_the_dial():
    """A heavy laser needs a 4, and cools by 5."""

    @cache
    def value(rounds, heat, dials, power):
        def firing(dial):
            hot = value(rounds - 1, max(heat + dial - 5, 0), dials, power and power - dial)
            cool = value(rounds - 1, max(heat - 5, 0), dials, power)
            return F(sum(cool if face <= heat else mean_on(face, 4, dial * F(9, 2)) + hot for face in FACES), 20)

        return max(firing(dial if power is None else min(dial, power)) for dial in dials) if rounds else 0

    fight = LaserFight(attack("heavy laser"), 6)
    assert fight.best == value(6, 0, range(11), None)
    assert fight.at_dial(9).damage == value(6, 0, (9,), None)
    assert fight.at_dial(9).shots == laser_shots("heavy laser", 9, 6)
    assert replace(fight, power=20).at_dial(9).damage == value(6, 0, (9,), 20)
