"""Fills a calculator's controls from one of the reader's characters."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from widgets.kit.controls import Control
from widgets.kit.inputs import Field, Inputs, starting_values
from widgets.kit.own import Own
from widgets.kit.text import listed
from wmcore import RuleError
from wmcore.house.characters import Profile


class Start(NamedTuple):
    """The texts by key, for the character with one `weapon` in hand."""

    weapon: str
    texts: dict[str, str]


def starts(inputs: type[Inputs], fields: Mapping[str, Field], who: Profile, own: Own) -> tuple[list[Start], str]:
    """A start for each weapon that suits the calculator and makes a difference to it, and a note for the reader.

    So a calculator for bows starts with the character's bow, and never with a bow at the rank of a sword.
    """
    controls = {one.name: (key, one.control.widened(own.weapons.values())) for key, one in fields.items()}

    def fill(one: Profile) -> tuple[dict[str, str], set[str]]:
        values = starting_values(inputs, one, own.rules)
        left = {name for name, value in values.items() if not _takes(controls[name][1], value)}
        return {controls[n][0]: controls[n][1].write(value) for n, value in values.items() if n not in left}, left

    unarmed, left = fill(who.model_copy(update={"masteries": ()}))
    found: list[Start] = []
    for mastery in who.masteries:
        with suppress(RuleError):  # an own weapon that the table no longer has
            texts, refused = fill(who.wielding(mastery))
            if refused <= left and all(texts != other.texts for other in found):
                found.append(Start(mastery.weapon, texts))
    note = f"Filled in from {who.name}."
    if who.masteries and not found:
        note += " None of the character’s weapons and ranks suits this calculator, so those are as they were."
    if labels := [f"“{control.label}”" for name, (_, control) in controls.items() if name in left]:
        note += f" This calculator cannot take the character’s {listed(labels)}, which it has left as before."
    return found or [Start("", unarmed)], note


def _takes(control: Control[Any], value: object) -> bool:
    try:
        control.read(control.write(value))
    except RuleError:
        return False
    return True
