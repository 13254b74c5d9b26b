"""Learning one of Davidson's guns on Murphy's slots and training, which it borrows."""

from dataclasses import replace
from typing import NamedTuple

from wmcore.base import classic
from wmcore.base.groups import Group
from wmcore.davidson.users import barred, transfer
from wmcore.davidson.weapons import find_weapon
from wmcore.errors import RuleError
from wmcore.mastery.ranks import TRAINED, Rank
from wmcore.murphy.courses import Trainer
from wmcore.murphy.milestones import Milestone, timeline
from wmcore.odds.exact import Exact, whole
from wmcore.rules import PRINTED, Rules
from wmcore.tables import Row


class ClassGroup(Row):
    """The group whose slots a Classic class takes. It is this book's ruling."""

    files = "arena/class-groups.csv"
    key = ("character_class",)
    character_class: str
    group: Group


class Schooling(NamedTuple):
    """`teaches_as` is the teacher's rank with the student's gun. A rank past `highest_level` has no road."""

    group: Group
    highest_level: int
    teaches_as: Rank
    milestones: tuple[Milestone, ...]


def learn_gun(
    character_class: str,
    level: int,
    gun: str,
    rank: Rank | str,
    teacher: Rank | str,
    *,
    teachers_gun: str | None = None,
    fee: Exact = 1,
    teachers: int = 1,
    saved: int = 0,
    other_mastery: bool = False,
    rules: Rules = PRINTED,
) -> Schooling:
    """Each rank above `rank`, at the least gold, with so many `teachers` who hold `teacher` with `teachers_gun`.

    >>> plan = learn_gun("dwarf", 6, "flintlock musket", "basic", "master", teachers_gun="matchlock caliver")
    >>> str(plan.teaches_as), [step.level for step in plan.milestones], plan.highest_level
    ('Expert', [9, 12, 18, 27], 12)
    """
    who = character_class.strip().casefold()
    if not find_weapon(gun, rules).is_gun:
        raise RuleError(f"The {gun} is not a gun.", "weapon")
    if reason := barred(who, gun, rules=rules):
        raise RuleError(reason, "weapon")
    if (row := rules.get(ClassGroup, who)) is None:
        raise RuleError(f"A {who} has no weapon slots.", "who")
    highest = rules.find(classic.CharacterClass, who).highest_level
    whole(level, f"The {who}’s level", 1, highest, "level")
    teaches_as = transfer(teachers_gun or gun, teacher, gun, rules=rules)
    at_hand = [Trainer(teaches_as, fee, teachers)] if teaches_as else []
    milestones = timeline(
        row.group, level, rank, dict.fromkeys(TRAINED, at_hand), saved=saved, other_mastery=other_mastery, rules=rules
    )
    ahead = tuple(
        replace(step, road=None, missing=f"Its slots come at level {step.level}, and the {who}’s highest is {highest}.")
        if step.level > highest
        else step
        for step in milestones
    )
    return Schooling(row.group, highest, teaches_as, ahead)
