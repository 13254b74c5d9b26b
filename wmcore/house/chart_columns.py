"""The columns of a weapon chart's file, and the ways in which people fill them in."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from wmcore.errors import DiceError, RuleError
from wmcore.house.sheets import MAX_CELL, is_date, is_failed_formula, unguarded
from wmcore.house.weapons import KINDS, PRIMARIES, RATES, READERS, read_name
from wmcore.mastery.chart import letters
from wmcore.mastery.effects import EFFECTS
from wmcore.mastery.ranks import TRAINED, Rank

COLUMNS = {
    "weapon": ("name", "weapon name", "weapons"),
    "primary": ("primary target", "primary opponent"),
    "rank": ("level", "mastery", "mastery level", "mastery rank", "rank code"),
    "ranges": ("range",),
    "damage": ("primary damage", "damage primary", "dmg"),
    "secondary_damage": ("secondary", "damage secondary", "secondary dmg"),
    "effects": ("effect", "special", "special effect", "special effects"),
    "sheaf_damage": ("sheaf", "damage sheaf"),
    "kind": (),
    "fires_as": (),
}
"""In the order that they are written, each with the other headings that it goes by."""
REQUIRED = ("weapon", "primary", "rank", "damage")
RANK_CODES = ("BS", "SK", "EX", "MS", "GM")

_BY_HEADING = {letters(heading): column for column, others in COLUMNS.items() for heading in (column, *others)}
_RANKS = {
    letters(written): rank
    for rank, code in zip(TRAINED, RANK_CODES, strict=True)
    for written in (rank.name, code, str(rank.value))
}
_CHOICES: dict[str, tuple[Sequence[str], Mapping[str, str]]] = {
    "primary": (
        PRIMARIES,
        {"ph": "H", "pm": "M", "pa": "A", "pall": "A"}  # Murphy writes (P=H)
        | {"handheld": "H", "monster": "M", "monsters": "M", "missile": "M", "all": "A"},
    ),
    "kind": (KINDS, {}),
    "fires_as": (RATES, {}),
}
# A line break in a cell has become a space by now, so the next effect's name also ends the last.
_BETWEEN_EFFECTS = re.compile(rf"(?:[+,;&/]|\band\b|(?<=[ )])(?=(?:{'|'.join(EFFECTS)})\b))(?![^(]*\))", re.IGNORECASE)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # NFKC would also make 1d62 of 1d6²
_NOTHING = re.compile(r"[-−–—/ ]*|none|n/a", re.IGNORECASE)


def heading_of(column: str) -> str:
    return column.replace("_", " ")


def column_headed(heading: str) -> str | None:
    """Letter case, punctuation and a remark in brackets make no difference."""
    return _BY_HEADING.get(letters(heading)) or _BY_HEADING.get(letters(heading.partition("(")[0]))


def column_misspelt(heading: str) -> str | None:
    close = get_close_matches(letters(heading[:40]), _BY_HEADING, 1, 0.82)
    return _BY_HEADING[close[0]] if close else None


def name_key(cell: str) -> str:
    """Rows with the same key are one weapon's."""
    return letters(unicodedata.normalize("NFC", unguarded(cell)).translate(_FULL_WIDTH))


def read_rank(text: str) -> Rank:
    """By its name, its code or its number, or by two that agree, as in “Expert (EX)”."""
    first, *others = {_RANKS.get(letters(part)) for part in text.split("(") if part} or {None}
    if first and not others:
        return first
    names = ", ".join(f"{rank} ({code})" for rank, code in zip(TRAINED, RANK_CODES, strict=True))
    raise RuleError(f"“{text}” is not one of the ranks {names}.")


def read_cell(column: str, cell: str) -> str:
    """The cell as `OwnWeapon.of` takes it, which is empty if it says that there is nothing."""
    if len(cell) > MAX_CELL:
        raise RuleError(f"This is longer than the limit of {MAX_CELL:,} characters.")
    if is_failed_formula(cell):
        raise RuleError(f"The spreadsheet took this for a formula, and left “{cell}”. {_RETYPE}")
    text = unguarded(cell)
    if column == "weapon":
        return read_name(text)
    text = text.translate(_FULL_WIDTH)
    if _NOTHING.fullmatch(text):
        return ""
    if column in _CHOICES:
        return _chosen(text, *_CHOICES[column])
    if column == "rank":
        return str(read_rank(text))
    if column != "effects" and is_date(cell):
        meant = "ranges such as 5/10/15" if column == "ranges" else "a range of damage such as 2-8"
        shown = cell.removesuffix(" 00:00:00")
        raise RuleError(f"“{shown}” is a date: a spreadsheet turns {meant} into one. {_RETYPE}")
    return _checked(column, _as_printed(column, text))


_RETYPE = "Format the column as Text, and type it again."


def _chosen(text: str, known: Sequence[str], others: Mapping[str, str]) -> str:
    if choice := {**{letters(one): one for one in known}, **others}.get(letters(text)):
        return choice
    raise RuleError(f"“{text}” is not one of {', '.join(known)}.")


def _as_printed(column: str, text: str) -> str:
    if column == "effects":
        parts = _BETWEEN_EFFECTS.split(text.rstrip("."))
        return " + ".join(
            re.sub(r"^([a-z ]+?) ?(\d[-–\d]*)$", r"\1 (\2)", part.strip(), flags=re.I) for part in parts if part.strip()
        )
    if column == "ranges":
        return re.sub("[−—]", "-", text)
    mark = "s" if column == "secondary_damage" else "p"  # Murphy writes P=1d8+10 over S=1d8+8
    return re.sub(f"^{mark} ?[=:] ?", "", text, flags=re.IGNORECASE)


def _checked(column: str, text: str) -> str:
    try:
        READERS[column](text)
    except DiceError as error:
        raise RuleError(f"In “{text[:60]}”, {error.problem}") from None
    return text
