"""A calculator's inputs: a class whose attributes are controls, and whose instances hold their values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from widgets.kit.controls import Condition, Control, Whose
from widgets.kit.own import Own
from wmcore import Rules
from wmcore.base import GAMES
from wmcore.mastery import Profile

# What the ruling `general.conversion` carries from one base game to the other as it is.
_IN_BOTH = ("level", "strength", "dexterity", "hit_points")


class Inputs:
    """Subclass it, and share controls by inheritance or with `Part`. `rules` holds the tables and rulings in force.

    `stored` is what the browser keeps, for a calculator that `sees` it; it is not set on parts. With
    `stored_weapons`, the rules hold every own weapon of that, since any character that is stored may wield one.
    """

    __slots__ = ("__dict__", "prefix", "whole")  # callers take `vars` of a part for its values, so these are kept out

    rules: Rules
    stored: Own
    prefix: str  # before the names of a part's controls
    whole: Any  # for a part, the inputs that it is part of
    stored_weapons: ClassVar[bool] = False
    only_if_linked: ClassVar[bool] = False  # another has taken its place, so the book shows it only for its own links


Q = TypeVar("Q", bound=Inputs)


class Part(Generic[Q]):
    """A set of controls under a legend. `defaults` replace the defaults that its class gives.

    Its controls are the fighter's or the foe's as their groups say, unless the part says `whose` they all are. With
    `starts=False` it is someone else, and neither a character nor another calculator fills it. One of several like
    parts, such as a character's weapons, is filled from the character as `narrowed` to that one, and is not shared.
    """

    def __init__(
        self,
        inputs: type[Q],
        legend: str,
        *,
        help: str = "",
        folded: bool = False,
        when: Condition | None = None,
        starts: bool = True,
        whose: Whose | None = None,
        narrowed: Callable[[Profile, Rules], Profile] | None = None,
        **defaults: Any,
    ) -> None:
        self.inputs, self.legend, self.help = inputs, legend, help
        self.folded, self.when, self.starts, self.defaults = folded, when, starts, defaults
        self.whose, self.narrowed = whose, narrowed

    def __get__(self, inputs: object, owner: type) -> Q:
        raise AttributeError("A part has values only on inputs that have been read.")


@dataclass(frozen=True)
class Field:
    """A control in its place. `name` is unique within the calculator."""

    name: str
    control: Control[Any]
    part_name: str = ""
    part: Part[Any] | None = None

    @property
    def default(self) -> str:
        return self.control.write(self.control.default)

    @property
    def starts(self) -> bool:
        return bool(self.control.start) and (not self.part or (self.part.starts and self.part.whose != "foe"))

    @property
    def shared(self) -> dict[str, str] | None:
        """What `sharing.js` knows it by. Every figure of the foe belongs to the opponent that is picked."""
        figure, part = self.control.figure, self.part
        if not figure or (part and (not part.starts or part.narrowed)):
            return None
        whose = (part and part.whose) or figure.whose
        of = "foe" if whose == "foe" and figure.game else self.control.of
        game = "" if whose == "fighter" and figure.game in GAMES and figure.name in _IN_BOTH else figure.game
        return {"identity": f"{whose}.{game}.{figure.name}", "whose": whose, "name": figure.name, "of": of}


def members(inputs: type[Inputs]) -> dict[str, Control[Any] | Part[Any]]:
    found = {name: member for base in reversed(inputs.__mro__) for name, member in vars(base).items()}
    return {name: member for name, member in found.items() if isinstance(member, Control | Part)}


def _in_order(found: dict[str, Control[Any] | Part[Any]]) -> list[str]:
    """The controls of one group share out their places in the group's order. All others stay where they are."""
    names = list(found)
    kin = defaultdict(list)
    for at, member in enumerate(found.values()):
        if isinstance(member, Control) and (figure := member.figure):
            kin[figure.game, figure.whose, member.folded].append((at, figure.place, names[at]))
    for controls in kin.values():
        for (at, _, _), (_, _, name) in zip(controls, sorted(controls, key=lambda one: one[1]), strict=True):
            names[at] = name
    return names


def fields(inputs: type[Inputs]) -> Iterator[Field]:
    found = members(inputs)
    for name in _in_order(found):
        member = found[name]
        if isinstance(member, Control):
            yield Field(name, member)
            continue
        inner = {field.name: field.control for field in fields(member.inputs)}
        inner |= {key: replace(inner[key], default=default) for key, default in member.defaults.items()}
        yield from (Field(f"{name}_{key}", control, name, member) for key, control in inner.items())


def filled(inputs: type[Q], values: Mapping[str, Any], rules: Rules, prefix: str = "") -> Q:
    instance = inputs()
    instance.rules, instance.prefix = rules, prefix
    for name, member in members(inputs).items():
        key = prefix + name
        value = filled(member.inputs, values, rules, f"{key}_") if isinstance(member, Part) else values[key]
        setattr(instance, name, value)
        if isinstance(member, Part):
            value.whole = instance
    return instance


def applies(field: Field, inputs: Inputs) -> bool:
    if field.part and field.part.when and not field.part.when(inputs):
        return False
    beside = getattr(inputs, field.part_name) if field.part else inputs
    return not field.control.when or bool(field.control.when(beside))
