"""Menus of the reader's own characters, and of their weapons."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from widgets.kit.controls import Control
from wmcore import Rank
from wmcore.mastery import Profile


@dataclass
class HeldWeaponMenu(Control[str]):
    """The weapons of the character that is picked in the same part."""

    kind = "held"

    def parse(self, text: str) -> str:
        return text.strip()

    def ends(self) -> list[str]:
        return ["trident"]


@dataclass
class CharacterMenu(Control[Profile]):
    """Its text is the whole character, so that a link works for someone who does not keep it.

    “Start from” puts each character in the next free menu that is a `seat`.
    """

    _: KW_ONLY
    seat: bool = False
    names_weapons: bool = True
    kind = "character"
    longest = 4_000  # the fullest character, which the page sends without its training

    def parse(self, text: str) -> Profile:
        return Profile.read(text)

    def spec(self) -> dict[str, Any]:
        return super().spec() | {"seat": self.seat, "longest": self.longest}

    def ends(self) -> list[str]:
        arms = [{"weapon": name, "rank": Rank.GRAND_MASTER, "plus": 5} for name in ("trident", "laser rifle")]
        least = {"name": "A", "group": "wizard", "level": 1}
        most = {"name": "B", "character_class": "dwarf", "level": 12, "masteries": arms}
        return [str(Profile.model_validate(one)) for one in (least, most)]
