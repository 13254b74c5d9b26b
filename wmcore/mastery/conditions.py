"""What a special effect can do to its victim."""

from enum import StrEnum


class Condition(StrEnum):
    STUNNED = "stunned"
    DELAYED = "delayed"
    ENTANGLED = "entangled"
    KNOCKED_OUT = "knocked out"
    PRONE = "prone"
    DISARMED = "disarmed"
    SKEWERED = "skewered"
    SLOWED = "slowed"
