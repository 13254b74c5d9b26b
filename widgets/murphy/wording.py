"""Names as they stand in a sentence."""

from wmcore import Rank

STUDENTS = tuple(Rank)[:-1]


def teacher(rank: Rank) -> str:
    """Expert and above are names for people already."""
    return str(rank) if rank >= Rank.EXPERT else f"{rank} teacher"
