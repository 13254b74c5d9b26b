"""The four groups into which AD&D 2nd edition sorts its classes."""

from enum import StrEnum

from wmcore.errors import RuleError

MAX_LEVEL = 60


class Group(StrEnum):
    WARRIOR = "warrior"
    PRIEST = "priest"
    ROGUE = "rogue"
    WIZARD = "wizard"

    @classmethod
    def _missing_(cls, value: object) -> "Group":
        if (name := str(value).strip().upper()) in cls.__members__:
            return cls[name]
        raise RuleError(f"“{value}” is not a group. The groups are {', '.join(cls)}.", "group")
