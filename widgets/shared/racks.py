"""What a rule set hands to the armoury: its weapons as lines of a list, and a card for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from sympy import Rational

from widgets.kit import Facts, View
from wmcore import Rank, Rules
from wmcore.base import Group, Kind


@dataclass(frozen=True)
class RackEntry:
    """A weapon at one rank, against one kind of opponent. `effects` gives each one's name and wording, if any."""

    kind: str
    damage: str
    mean: Rational
    ranges: str
    reach: int
    effects: Mapping[str, str]


@dataclass(frozen=True)
class Rack:
    author: str
    weapons: Sequence[str]
    rulings: Sequence[str]
    listing: Callable[[str, Rank, Kind, Rules], RackEntry]
    card: Callable[[str, Rank, Group, Rules], View]


def added_to(card: View, sentence: str, facts: Facts) -> View:
    """With what a character adds: the sentence after the answer, and the facts after the card's own."""
    first, *rest = card.body
    return replace(card, answer=f"{card.answer} {sentence}", body=[first, facts, *rest])
