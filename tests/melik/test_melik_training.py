"""Slots, courses and roads, against the printed formulas and a week-by-week count."""

from collections import defaultdict
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, Symbol, diff

from wmcore import RuleError, Rules, melik
from wmcore.melik.skill import earliest_level
from wmcore.melik.training import highest_taught, hopeless_intelligence

RULES = Rules()
MASTERY, SCORE = st.integers(0, 12), st.integers(3, 18)


def test_slots_come_at_multiples_of_the_class_number():
    assert [melik.slots("Cleric", level) for level in (1, 3, 4, 8)] == [2, 2, 3, 4]
    assert [melik.slots(name, 15) for name in ("mage", "wizard", "rogue", "warrior")] == [4, 4, 8, 11]
    for name in ("cleric", "mage", "rogue", "warrior"):
        for mastery in range(1, 10):
            assert earliest_level(name, mastery) == min(n for n in range(1, 60) if melik.slots(name, n) >= mastery)


@pytest.mark.parametrize("sought", [1, 2, 5])
def test_an_immortal_spends_the_adjustment_point_by_point(sought):
    days = 7 * (1 + sought**2)
    for adjustment in range(40):
        assert melik.course_weeks("IMMORTAL", sought, adjustment) == Rational(days, 7)
        days = days - 7 if days > 7 else max(days - 1, 1)


def test_a_mortal_needs_a_week_at_least():
    assert melik.course_weeks("warrior", 1, 3) == 1


def test_the_switches_on_time():
    added, gained = RULES.switched("melik.intelligence_added"), RULES.switched("melik.square_levels_gained")
    assert melik.course_weeks("mage", 3, 2, rules=added) == 4 + 9 + 2
    assert melik.course_weeks("immortal", 3, 2, rules=added) == 1 + 9 - 2
    assert melik.course_weeks("mage", 3, 2, rules=gained) == 4 + 1 - 2


@given(MASTERY, MASTERY, SCORE, SCORE)
def test_the_chance_is_the_printed_formula_held_within_bounds(teacher, student, teacher_int, student_int):
    printed = ((teacher * 10) + (teacher_int - 10)) - ((student * 10) - (student_int - 10))
    assert melik.learn_chance(teacher, student, teacher_int, student_int) * 100 == min(max(printed, 0), 100)
    assert (printed > 0) == (student < highest_taught(teacher, teacher_int, student_int, RULES))
    assert (printed > 0) == (teacher_int + student_int > hopeless_intelligence(teacher - student, RULES))


def finishing_times(steps, limit):
    """Follows every student course by course."""
    arrivals = {Fraction(0): Fraction(1)}
    for step in steps:
        length, chance, passed = Fraction(str(step.weeks)), Fraction(str(step.chance)), defaultdict(Fraction)
        for week, share in arrivals.items():
            while (week := week + length) <= limit and share:
                passed[week] += share * chance
                share *= 1 - chance
        arrivals = passed
    return {str(week): str(share) for week, share in arrivals.items()}


@settings(max_examples=15)
@given(st.sampled_from(["mage", "warrior", "immortal"]), st.integers(0, 2), st.integers(5, 13), st.integers(-3, 12))
def test_a_road_against_a_count_and_its_own_formulas(name, start, teacher, adjustment):
    way = melik.road(name, start, start + 2, [melik.Teacher(teacher, 12)], int_adjustment=adjustment)
    assert {str(week): str(p) for week, p in way.weeks.chances(up_to=20).items()} == finishing_times(way.steps, 20)
    formula, values = way.mean_formula()
    assert formula.subs(values) == way.weeks.mean == diff(way.generating_function(), Symbol("x")).subs("x", 1)


def test_each_course_goes_to_the_best_willing_teacher():
    way = melik.road("rogue", 0, 4, [melik.Teacher(4, 9), melik.Teacher(8, up_to=2), melik.Teacher(3, 18)])
    assert [(step.teacher, step.chance * 100) for step in way.steps] == [(1, 80), (1, 70), (0, 19), (0, 9)]


@pytest.mark.parametrize("teacher", [melik.Teacher(3), melik.Teacher(9, up_to=3)])
def test_a_road_that_can_never_be_finished_says_so(teacher):
    way = melik.road("cleric", 1, 5, [teacher])
    assert way.blocked_at == 4
    with pytest.raises(RuleError, match="Mastery 4 can never"):
        _ = way.weeks


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: melik.slots("bard", 3), "no class"),
        (lambda: melik.course_weeks("mage", 0), "level of mastery"),
        (lambda: melik.learn_chance(3, 1, 0), "Intelligence"),
        (lambda: melik.road("mage", 2, 2, [melik.Teacher(5)]), "goal"),
        (lambda: melik.road("mage", 0, 2, []), "teacher"),
        (lambda: melik.road("mage", 0, 2, [melik.Teacher(5)], intelligence=25), "give the adjustment"),
        (lambda: melik.unlock_level("poking", "cutting", "stun"), "no manner"),
    ],
)
def test_forbidden_input_names_its_cause(call, cause):
    with pytest.raises(RuleError, match=cause):
        call()
