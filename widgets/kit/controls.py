"""The kinds of input. Each one's value is text, the same on the page and in the link, and is validated here."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar, overload

from sympy import Rational

from widgets.kit.text import amount, multiplier
from wmcore import Dice, RuleError, Rules
from wmcore.house import OwnWeapon
from wmcore.mastery import Profile
from wmcore.odds import face_of, rational

T = TypeVar("T")
Condition = Callable[[Any], object]
"""Given the inputs beside a control (their `rules` too), whether the control applies."""

Whose = Literal["fighter", "foe"]
KEEP = object()  # from a control's `start`: the character has nothing to say about it

MAX_TEXT = 2_000
MAX_PASTE = 8_000
_GOLD = re.compile(r"^gp|(?:g\.?p\.?s?|g|gold(?: pieces?| coins?)?)$")


class Figure(NamedTuple):
    """Which control of which `InputGroup` this is."""

    game: str
    whose: Whose
    name: str
    place: int


class Noted(NamedTuple):
    """From a control's `start`: a value, with a phrase for what was `lost` on the way to it, or `assumed`."""

    value: object
    lost: str = ""
    assumed: str = ""


@dataclass
class Control(Generic[T]):
    """`blank` lets the control be left empty, which reads as None, and says what that means.

    `start` gives its value for one of the reader's characters. `of` names the figure that this one belongs to.
    """

    label: str
    default: Any
    _: KW_ONLY
    help: str = ""
    folded: bool = False
    when: Condition | None = None
    blank: str | None = None
    names_weapons: bool = False  # in free text, so that the page sends any own weapon whose name is in it
    start: Callable[[Profile, Rules], object] | None = None
    figure: Figure | None = None
    of: str = ""
    kind: ClassVar[str]
    longest: ClassVar[int] = MAX_TEXT

    @overload
    def __get__(self, inputs: None, owner: type) -> Self: ...
    @overload
    def __get__(self, inputs: object, owner: type) -> T: ...
    def __get__(self, inputs: object, owner: type) -> Self | T:
        return self  # an instance of the inputs holds the value under the same name, which takes precedence

    def read(self, text: str) -> T | None:
        if len(text) > self.longest:
            raise RuleError(f"This is longer than the limit of {self.longest:,} characters.")
        if any(unicodedata.category(c) in ("Co", "Cs", "Cc") and not c.isspace() for c in text):
            raise RuleError("This holds a character that cannot be shown. Type it again.")
        return None if self.blank is not None and not text.strip() else self.parse(text)

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)

    def widened(self, weapons: Iterable[OwnWeapon]) -> Self:
        """This control, able to take the reader's own weapons if it picks or names weapons."""
        return self

    def echo(self, value: T) -> str:
        """The reading in words, where the text could leave a doubt."""
        return ""

    def spec(self) -> dict[str, Any]:
        spec: dict[str, Any] = {"kind": self.kind, "label": self.label, "help": self.help, "blank": self.blank}
        if self.names_weapons:
            spec["namesWeapons"] = True
        if self.of == "weapon":
            spec["of"] = self.of
        return spec

    def ends(self) -> list[str]:
        """The most extreme texts that are valid, for the test that drives every control."""
        raise NotImplementedError


@dataclass
class Number(Control[int]):
    low: int
    high: int
    _: KW_ONLY
    unit: str = ""
    step: int = 1
    slider: bool = False
    kind = "number"

    def parse(self, text: str) -> int:
        bounds = f"from {amount(self.low)} to {amount(self.high)}"
        if (value := self._figure(text)) is None:
            raise RuleError(f"Give a whole number {bounds}.")
        if not self.low <= value <= self.high:
            fault = "low" if value < self.low else "high"
            raise RuleError(f"That is too {fault} for this calculator: give a number {bounds}.")
        return value

    def _figure(self, text: str) -> int | None:
        """Any number may be in thousands, as 5k, and gold in millions too. The stepper in controls.js reads both."""
        bare = re.sub("[−–—]", "-", text.strip().casefold())
        is_gold = self.unit == "gp"
        bare = (_GOLD.sub("", bare) if is_gold else bare.removesuffix(self.unit.casefold())).strip()
        if re.fullmatch(r"[+-]? ?([0-9]{1,3}([,\s][0-9]{3})+|[0-9]+)", bare):
            return int(re.sub(r"[,\s]", "", bare))
        if (short := re.fullmatch(r"(-?[0-9]*\.?[0-9]+) ?([km])", bare)) and (is_gold or short[2] == "k"):
            value = Fraction(short[1]) * (1_000 if short[2] == "k" else 1_000_000)
            return int(value) if value.denominator == 1 else None
        return None

    def spec(self) -> dict[str, Any]:
        return super().spec() | {name: getattr(self, name) for name in ("low", "high", "unit", "step", "slider")}

    def ends(self) -> list[str]:
        return [str(self.low), str(self.high)]


@dataclass
class Face(Number):
    """What one real die shows. `high` is its number of sides."""

    def _figure(self, text: str) -> int | None:
        shown = super()._figure(text)
        return None if shown is None else face_of(shown, self.high)

    def spec(self) -> dict[str, Any]:
        return super().spec() | {"zero": face_of(0, self.high)}


@dataclass
class Seed(Number):
    low: int = 1
    high: int = 999_999
    kind = "seed"


@dataclass
class Multiplier(Control[Rational]):
    high: int = 100
    kind = "multiplier"

    def parse(self, text: str) -> Rational:
        bare = re.sub(r"^(\d+),(\d{1,2})$", r"\1.\2", text.strip().strip("x×*X "))
        try:
            value = rational(bare.replace("½", ".5").replace("¼", ".25").replace("¾", ".75"))
        except RuleError:
            raise RuleError("Give a multiplier such as 1, 1.5 or 3/2.") from None
        if not 0 <= value <= self.high:
            raise RuleError(f"Give a multiplier from 0 to {self.high:,}.")
        if value.q > 100:
            raise RuleError("Give two decimal places at most.")
        return value

    def write(self, value: Any) -> str:
        return "" if value is None else multiplier(rational(value))

    def ends(self) -> list[str]:
        return ["0", str(self.high)]


def slug(label: str) -> str:
    return re.sub(r"[\W_]+", "-", label.casefold()).strip("-")


class WeaponMenu(dict[str, str]):
    """Options that the reader's own weapons join. One that `fits` denies is refused, since the control `needs` more."""

    def __init__(self, labels: Mapping[str, str], needs: str = "", fits: Callable[..., object] | None = None) -> None:
        super().__init__(labels)
        self.needs, self.fits = needs, fits


@dataclass
class _Listed(Control[T]):
    def _options(self, options: Mapping[Any, str] | Iterable[Any]) -> None:
        self.menu = options if isinstance(options, WeaponMenu) else None
        self._own: dict[str, OwnWeapon] = {}
        labels = options if isinstance(options, Mapping) else {value: str(value) for value in options}
        self.by_text = {slug(str(value)): (value, label) for value, label in labels.items()}

    def widened(self, weapons: Iterable[OwnWeapon]) -> Self:
        if self.menu is None:
            return self
        wider = copy(self)
        wider._own = {slug(weapon.name): weapon for weapon in weapons}
        return wider

    def _pick(self, text: str) -> Any:
        if self.menu and (weapon := self._own.get(slug(text))):
            if self.menu.fits and not self.menu.fits(weapon.entry, weapon.rows):
                raise RuleError(f"This needs {self.menu.needs}, which “{weapon.name}” is not.")
            return weapon.name
        if slug(text) not in self.by_text:
            raise RuleError("That is not one of the choices.")
        return self.by_text[slug(text)][0]

    def spec(self) -> dict[str, Any]:
        options = [[text, label] for text, (_, label) in self.by_text.items()]
        any_weapon = self.menu is not None and not self.menu.needs
        return super().spec() | {"options": options, "weapons": self.menu is not None, "anyWeapon": any_weapon}


@dataclass
class Choice(_Listed[T]):
    """One of `options`, which may map each value to its label. Links name the value, so labels can be reworded."""

    options: Mapping[T, str] | Iterable[T]
    kind = "choice"

    def __post_init__(self) -> None:
        self._options(self.options)

    def parse(self, text: str) -> T:
        return self._pick(text)

    def write(self, value: T | None) -> str:
        return "" if value is None else slug(str(value))

    def ends(self) -> list[str]:
        return list(self.by_text)


@dataclass
class Several(_Listed[tuple[T, ...]]):
    """From one to `most` of the options."""

    options: Mapping[T, str] | Iterable[T]
    most: int
    kind = "several"

    def __post_init__(self) -> None:
        self._options(self.options)

    def parse(self, text: str) -> tuple[T, ...]:
        picked = tuple(dict.fromkeys(self._pick(part) for part in text.split(",") if part.strip()))
        if not 1 <= len(picked) <= self.most:
            raise RuleError(f"Pick from 1 to {self.most}.")
        return picked

    def write(self, value: Iterable[T] | None) -> str:
        return ",".join(slug(str(one)) for one in value or ())

    def ends(self) -> list[str]:
        return [",".join(list(self.by_text)[part]) for part in (slice(1), slice(-self.most, None))]


@dataclass
class Flag(Control[bool]):
    default: bool = False
    kind = "flag"

    def parse(self, text: str) -> bool:
        if text not in ("yes", "no"):
            raise RuleError("This is either yes or no.")
        return text == "yes"

    def write(self, value: bool) -> Literal["yes", "no"]:
        return "yes" if value else "no"

    def ends(self) -> list[str]:
        return ["no", "yes"]


@dataclass
class DiceBox(Control[Dice]):
    kind = "text"

    def parse(self, text: str) -> Dice:
        return Dice.read(text)

    def echo(self, value: Dice) -> str:
        return f"Read as {value}: {value.words}." + (f" “{value.label}” is only a label." if value.label else "")

    def ends(self) -> list[str]:
        return ["0d6", "1000d6", "1d4-10"]


@dataclass
class Written(Control[T]):
    """A line of text that one of the engine's own readers understands."""

    reader: Callable[[str], T]
    extremes: Sequence[str]
    kind = "text"

    def parse(self, text: str) -> T:
        return self.reader(text)

    def ends(self) -> list[str]:
        return list(self.extremes)


@dataclass
class Text(Control[str]):
    """Free text of several lines, which the calculator's own rule reads."""

    kind = "lines"

    def parse(self, text: str) -> str:
        return text

    def ends(self) -> list[str]:
        return ["", "\n".join([self.default] * (MAX_TEXT // (len(self.default) + 1)))]


@dataclass
class Kept(Control[str]):
    """Text with no control, which the view's own buttons and questions set. Changing any control clears it.

    One that is `stored` lives in the browser instead of the link, under `wmbook.<calculator>.<input>`, and lasts.
    One that is `lasting` stays in the link, and outlives such changes too.
    With one that is `unbroken`, no control comes between the answer and the view: the common ones stand above both.
    When one that is `precious` is cleared, the page offers to bring it back.
    """

    default: str = ""
    extremes: Sequence[str] = ()
    stored: bool = False
    lasting: bool = False
    unbroken: bool = False
    precious: bool = False
    kind = "kept"

    def parse(self, text: str) -> str:
        return text

    def spec(self) -> dict[str, Any]:
        return super().spec() | {name: getattr(self, name) for name in ("stored", "lasting", "unbroken", "precious")}

    def ends(self) -> list[str]:
        return ["", "?" * MAX_TEXT, *self.extremes]
