"""One course of training: how long it takes, and its chance."""

from sympy import Rational

from wmcore.melik.skill import mastery_level
from wmcore.melik.tables import class_row, figure
from wmcore.odds.exact import whole
from wmcore.odds.tree import Modifier, total
from wmcore.rules import PRINTED, Rules

IMMORTAL = "immortal"
DAYS_IN_A_WEEK = 7
MAX_INTELLIGENCE = 100
MAX_ADJUSTMENT = 200


def is_immortal(character_class: str) -> bool:
    return str(character_class).strip().casefold() == IMMORTAL


def time_parts(character_class: str, sought: int, int_adjustment: int, rules: Rules) -> tuple[Modifier, ...]:
    """The terms of the formula, in weeks, before its lower limit."""
    sought = mastery_level(sought, "sought", least=1)
    adjustment = whole(int_adjustment, "The Intelligence adjustment", -MAX_ADJUSTMENT, MAX_ADJUSTMENT, "int_adjustment")
    immortal = is_immortal(character_class)
    base = figure("immortal_base_weeks", rules) if immortal else class_row(character_class, rules).base_weeks
    added = rules.on("melik.intelligence_added") and not immortal
    return (
        Modifier(base, "base time"),
        Modifier(1, "one level gained, squared")
        if rules.on("melik.square_levels_gained")
        else Modifier(sought**2, f"mastery {sought}, squared"),
        Modifier(adjustment if added else -adjustment, "Intelligence"),
    )


def course_weeks(character_class: str, sought: int, int_adjustment: int = 0, *, rules: Rules = PRINTED) -> Rational:
    """The length of one course towards mastery `sought`. The class may be "immortal", whose course can last days.

    >>> course_weeks("cleric", 3, 2), course_weeks("immortal", 2, 7)
    (10, 4/7)
    """
    weeks = total(time_parts(character_class, sought, int_adjustment, rules))
    if weeks >= 1 or not is_immortal(character_class):
        return Rational(max(weeks, 1))
    spare_points = 1 - weeks
    return Rational(max(DAYS_IN_A_WEEK - spare_points, 1), DAYS_IN_A_WEEK)


def chance_parts(teacher: int, student: int, teacher_int: int, student_int: int, rules: Rules) -> tuple[Modifier, ...]:
    """The terms of the formula, in points, before it is held between 0 and 100."""
    each, ordinary = figure("points_per_mastery", rules), figure("ordinary_intelligence", rules)
    teacher, student = mastery_level(teacher, "teacher"), mastery_level(student, "student")
    teacher_int = whole(teacher_int, "Intelligence", 1, MAX_INTELLIGENCE, "teacher_int")
    student_int = whole(student_int, "Intelligence", 1, MAX_INTELLIGENCE, "student_int")
    return (
        Modifier(each * teacher, f"teacher’s mastery of {teacher}"),
        Modifier(teacher_int - ordinary, f"teacher’s Intelligence of {teacher_int}"),
        Modifier(-each * student, f"student’s mastery of {student}"),
        Modifier(student_int - ordinary, f"student’s Intelligence of {student_int}"),
    )


def learn_chance(
    teacher: int, student: int, teacher_int: int = 10, student_int: int = 10, *, rules: Rules = PRINTED
) -> Rational:
    """The chance that one course succeeds, given the mastery and the Intelligence of each.

    >>> learn_chance(5, 2, 14, 12), learn_chance(3, 3)
    (9/25, 0)
    """
    return Rational(min(max(total(chance_parts(teacher, student, teacher_int, student_int, rules)), 0), 100), 100)


def highest_taught(teacher: int, teacher_int: int, student_int: int, rules: Rules) -> int:
    """The highest mastery to which this teacher has any chance of bringing the student."""
    from_nothing = total(chance_parts(teacher, 0, teacher_int, student_int, rules))
    return max(-(-from_nothing // figure("points_per_mastery", rules)), 0)


def hopeless_intelligence(lead: int, rules: Rules) -> int:
    """A pair whose two Intelligence scores add up to this or less never succeeds, if the teacher is `lead` ahead."""
    return 2 * figure("ordinary_intelligence", rules) - lead * figure("points_per_mastery", rules)
