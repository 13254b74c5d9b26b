"""Weapon slots: how many a character has, and how soon they can buy each rank."""

from wmcore.base.groups import MAX_LEVEL, Group
from wmcore.errors import RuleError
from wmcore.mastery.ranks import TRAINED, Rank
from wmcore.murphy.tables import GroupRow, RankRow
from wmcore.odds.exact import whole
from wmcore.rules import PRINTED, Rules


def slots(group: Group | str, level: int, *, rules: Rules = PRINTED) -> int:
    """All the slots gained so far, the starting ones included.

    >>> slots("warrior", 9)
    7
    """
    row = rules.find(GroupRow, Group(group))
    return row.starting_slots + whole(level, "The level", 1, about="level") // row.levels_per_slot


def slots_for(rank: Rank | str, *, rules: Rules = PRINTED) -> int:
    """The slots that one weapon holds at this rank."""
    rank = Rank.of(rank)
    return rules.find(RankRow, rank).slots if rank else 0


def earliest_levels(group: Group | str, *, rules: Rules = PRINTED) -> dict[Rank, int]:
    """The first level at which each rank can be held, by a character who favours one weapon from the start.

    >>> list(earliest_levels("warrior").values())
    [1, 1, 3, 9, 18]
    """
    row = rules.find(GroupRow, Group(group))
    affordable = [rank for rank in TRAINED if slots_for(rank, rules=rules) <= row.starting_slots]
    start = min(row.starting_rank, max(affordable, default=Rank.UNSKILLED))
    return {rank: 1 for rank in TRAINED if rank <= start} | levels_ahead(row.group, 1, start, 0, rules)


def levels_ahead(group: Group, level: int, rank: Rank, saved: int, rules: Rules) -> dict[Rank, int]:
    """The first level at which each higher rank has its slots, if every saved and new slot goes to this weapon."""
    row = rules.find(GroupRow, group)
    level = whole(level, "The level", 1, MAX_LEVEL, "level")
    saved = whole(saved, "Saved slots", 0, about="saved")
    gained = level // row.levels_per_slot
    held = slots_for(rank, rules=rules)
    spent = max(held - slots_for(row.starting_rank, rules=rules), 0)
    if spent > gained:
        needed = spent * row.levels_per_slot
        raise RuleError(f"A {group} cannot have the slots for {rank} before level {needed}.", "rank")
    if saved > gained - spent:
        raise RuleError(
            f"A level {level} {group} at {rank} can have saved at most {gained - spent}: "
            "starting slots must all be spent, and only later ones can be kept.",
            "saved",
        )
    lacking = {higher: slots_for(higher, rules=rules) - held - saved for higher in TRAINED if higher > rank}
    return {higher: (gained + n) * row.levels_per_slot if n > 0 else level for higher, n in lacking.items()}
