"""Weapons that a table adds to Murphy's chart."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from wmcore.errors import LimitError, RuleError
from wmcore.mastery.chart import LAUNCHERS, ChartRow, Weapon, chart_row, find_weapon, letters
from wmcore.mastery.defence import Defence
from wmcore.mastery.effects import Effect, read_effects
from wmcore.mastery.names import can_be_shown, read_name
from wmcore.mastery.ranges import MINUS_SIGNS, Ranges
from wmcore.mastery.ranks import TRAINED
from wmcore.odds.notation import Dice
from wmcore.rules import PRINTED, Rules

MAX_WEAPONS = 500
MAX_DAMAGE = 100
MAX_ROLL = 40  # characters, so that any weapon fits in what a browser keeps
MAX_EFFECTS = 300  # likewise, and so that an export can be read back
KINDS = ("melee", "rarely thrown", "easily thrown", "missile")
PRIMARIES = ("H", "M", "A")
RATES = ("other", "dagger", "dart", *LAUNCHERS)
_SEPARATORS = str.maketrans("|;", "/,")  # those of the stored text cannot stand in an effect


class MisfitError(RuleError):
    """Cells that can each be read, but do not fit their weapon. It reads as the first of its `faults`."""

    def __init__(self, faults: Sequence[RuleError]) -> None:
        super().__init__(str(faults[0]), faults[0].about)
        self.faults = faults


@lru_cache(maxsize=1024)  # a file of weapons has few different rolls
def read_damage(written: str) -> Dice:
    dice = Dice.read(written)
    if len(str(dice)) > MAX_ROLL:
        raise LimitError(f"The book keeps damage of {MAX_ROLL} characters at most. Write it more briefly.")
    low, high = dice.bounds
    if not 1 <= high <= MAX_DAMAGE or low < -MAX_DAMAGE:
        raise RuleError(f"The book takes a highest damage from 1 to {MAX_DAMAGE}, which {dice} does not keep to.")
    return Dice.read(str(dice))  # without its label


def read_ranges(written: str) -> Ranges:
    """A band that ends at 0 is no band."""
    short, medium, long = Ranges.read(written)
    if not long:
        raise RuleError("The long range must be more than 0. Give no ranges for a rank that cannot be thrown.")
    return Ranges(short or None, medium or None, long)


def read_own_effects(written: str) -> tuple[tuple[Effect, ...], tuple[str, ...]]:
    """The effects that the book has rules for, and those in square brackets, which it keeps as text.

    >>> read_own_effects("[Strangle (19–20)] + deflect (1)")
    ((Deflect(attempts=1),), ('Strangle (19-20)',))
    """
    parts = re.split(r"\[([^\[\]]*)\]", written)
    named = " + ".join(filter(None, (part.strip(" +") for part in parts[::2]))) if parts[1:] else written
    effects = read_effects(named) if named else ()
    plain = (re.sub(MINUS_SIGNS, "-", text).translate(_SEPARATORS) for text in parts[1::2])
    texts = tuple(filter(None, (" ".join(text.split()) for text in plain)))
    if not all(map(can_be_shown, texts)):
        raise RuleError("The effects hold a character that cannot be shown.")
    if len(_listed(effects, texts)) > MAX_EFFECTS:
        raise LimitError(f"The book keeps {MAX_EFFECTS} characters of effects for a rank at most. Shorten them.")
    return effects, texts


def _listed(effects: Iterable[Effect], texts: Iterable[str]) -> str:
    return " + ".join([*map(str, effects), *(f"[{text}]" for text in texts)])


READERS: dict[str, Callable[[str], Any]] = {
    "ranges": read_ranges,
    "damage": read_damage,
    "secondary_damage": read_damage,
    "sheaf_damage": read_damage,
    "effects": read_own_effects,
    "defence": Defence.read,
}
"""The cells of one rank, in the order that links have them. A rank with no defence ends at its effects."""


def is_printed(name: str) -> bool:
    return any(letters(name) in (letters(one.name), letters(one.printed_name)) for one in PRINTED.rows(Weapon))


@dataclass(frozen=True, eq=False)
class OwnWeapon:
    """A weapon with its five ranks. `str` gives the text that links and the browser keep, and `read` takes it back.

    >>> flail = OwnWeapon.of("Flail", "H", [{"damage": f"1d6+{n}", "effects": "disarm"} for n in range(1, 6)])
    >>> from wmcore import murphy
    >>> str(murphy.chart_row("flail", "expert", rules=with_weapons([flail])).damage)
    '1d6+3'
    """

    entry: Weapon
    rows: tuple[ChartRow, ...]

    @staticmethod
    def of(
        name: str, primary: str, ranks: Sequence[Mapping[str, str]], kind: str = "", fires_as: str = ""
    ) -> "OwnWeapon":
        """`ranks` gives the cells of each rank from Basic up, as text. Without a `kind`, its ranges decide it.

        An error is `about` an argument, or a cell such as "expert_damage".
        """
        name = _about("name", read_name, name)
        if is_printed(name):
            raise RuleError(f"The printed chart already has “{name}”. Give yours another name.", "name")
        if len(ranks) != len(TRAINED):
            raise RuleError(f"A weapon needs all {len(TRAINED)} ranks, from Basic to Grand Master.", "ranks")
        rows = []
        for rank, cells in zip(TRAINED, ranks, strict=True):
            given = {column: text for column in READERS if (text := cells.get(column, "").strip())}
            if "damage" not in given:
                raise RuleError(f"{rank} has no damage.", f"{rank.name.lower()}_damage")
            values = {key: _about(f"{rank.name.lower()}_{key}", READERS[key], text) for key, text in given.items()}
            values["effects"], values["unmodelled"] = values.get("effects", ((), ()))
            rows.append(ChartRow.model_construct(weapon=name, rank=rank, **values))
        entry = _entry(name, primary, kind, fires_as, rows)
        if faults := [fault for row in rows for fault in _misfits(row, entry)]:
            raise MisfitError(faults)
        return OwnWeapon(entry, tuple(rows))

    @staticmethod
    @lru_cache(maxsize=2 * MAX_WEAPONS)
    def read(text: str) -> "OwnWeapon":
        try:
            primary, kind, fires_as, *ranks, name = text.split("|", 3 + len(TRAINED))
            whole = (f"{rank};" if rank.count(";") < len(READERS) - 1 else rank for rank in ranks)
            cells = [dict(zip(READERS, rank.split(";"), strict=True)) for rank in whole]
        except ValueError:
            raise RuleError("Its chart is cut short or damaged.") from None
        return OwnWeapon.of(name, primary, cells, kind, fires_as)

    @staticmethod
    def charted(name: str, rules: Rules) -> "OwnWeapon":
        """A weapon as these rules have it, even a printed one."""
        return OwnWeapon(find_weapon(name, rules), tuple(chart_row(name, rank, rules=rules) for rank in TRAINED))

    @property
    def name(self) -> str:
        return self.entry.name

    def cells(self) -> list[dict[str, str]]:
        return [cells_of(row) for row in self.rows]

    def __str__(self) -> str:
        ranks = (
            ";".join(text for column, text in cells.items() if text or column != "defence") for cells in self.cells()
        )
        return "|".join((self.entry.primary, self.entry.kind, self.entry.fires_as or "", *ranks, self.name))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnWeapon) and (self.entry, self.rows) == (other.entry, other.rows)

    def __hash__(self) -> int:
        return hash(self.entry)


def _entry(name: str, primary: str, kind: str, fires_as: str, rows: Sequence[ChartRow]) -> Weapon:
    flies = [row.ranges is not None for row in rows]
    fires_as = fires_as or ("bow" if any(row.sheaf_damage for row in rows) else "other")
    always = "missile" if fires_as in LAUNCHERS else "easily thrown"
    kind = _one_of("kind", kind or (always if all(flies) else "rarely thrown" if any(flies) else "melee"), KINDS)
    rate = None if kind == "melee" else _one_of("fires_as", fires_as, RATES)
    primary = _one_of("primary", primary, PRIMARIES)
    entry = {"name": name, "printed_name": name, "kind": kind, "primary": primary, "fires_as": rate}
    return Weapon.model_validate(entry)


def _misfits(row: ChartRow, entry: Weapon) -> Iterator[RuleError]:
    """A figure that no rule would ever read, or the want of one that a rule needs."""
    rank = row.rank.name.lower()
    if entry.kind != "rarely thrown" and (row.ranges is None) != (entry.kind == "melee"):
        needs = "has no ranges" if entry.kind == "melee" else "needs ranges at every rank"
        yield RuleError(f"A weapon of the kind “{entry.kind}” {needs}.", f"{rank}_ranges")
    if row.sheaf_damage and (entry.kind, entry.fires_as) != ("missile", "bow"):
        yield RuleError("Only a missile weapon that fires as a bow has sheaf damage.", f"{rank}_sheaf_damage")
    if entry.fires_as in LAUNCHERS and entry.kind != "missile":
        yield RuleError(f"Only a missile weapon can fire as a {entry.fires_as}.", "fires_as")
    if row.secondary_damage and entry.primary == "A":
        cause = "A weapon whose primary opponent is A, for all, has no secondary damage."
        yield RuleError(cause, f"{rank}_secondary_damage")


def cells_of(row: ChartRow) -> dict[str, str]:
    """A row as the text that `READERS` take, with plain hyphens."""
    values = {column: getattr(row, column) for column in READERS} | {"effects": _listed(row.effects, row.unmodelled)}
    return {column: re.sub("[−–]", "-", str(value or "")) for column, value in values.items()}


def _about(about: str, reader: Callable[[str], Any], text: str) -> Any:
    try:
        return reader(text)
    except RuleError as error:
        error.about = about
        raise


def _one_of(about: str, value: str, known: Sequence[str]) -> str:
    if value not in known:
        raise RuleError(f"“{value}” is not one of {', '.join(known)}.", about)
    return value


def with_weapons(weapons: Iterable[OwnWeapon], *, rules: Rules = PRINTED) -> Rules:
    """These rules with the weapons in their chart, where every rule finds them by name.

    Names with the same letters and digits are one weapon, and the last of them stands.
    """
    weapons = list({letters(weapon.name): weapon for weapon in weapons}.values())
    if len(weapons) > MAX_WEAPONS:
        raise LimitError(f"The book keeps {MAX_WEAPONS} weapons of your own at most. Delete some.")
    if not weapons:
        return rules
    rows = (row for weapon in weapons for row in weapon.rows)
    return rules.with_rows(Weapon, (weapon.entry for weapon in weapons)).with_rows(ChartRow, rows)


def own_names(rules: Rules) -> list[str]:
    return [weapon.name for weapon in rules.rows(Weapon) if not PRINTED.get(Weapon, weapon.name)]
