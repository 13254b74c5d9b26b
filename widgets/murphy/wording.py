"""Names as they stand in a sentence."""

from wmcore import Rank
from wmcore.base.groups import Group

GROUPS = {group: group.title() for group in Group}
STUDENTS = tuple(Rank)[:-1]


def a(noun: object) -> str:
    return f"{'an' if str(noun)[:1].lower() in 'aeiou' else 'a'} {noun}"


def teacher(rank: Rank) -> str:
    """Expert and above are names for people already."""
    return str(rank) if rank >= Rank.EXPERT else f"{rank} teacher"


def opening(words: str) -> str:
    return words[:1].upper() + words[1:]
