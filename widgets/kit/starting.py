"""Fills a calculator's controls from one of the reader's characters."""

from collections.abc import Mapping
from typing import Any

from widgets.kit.controls import Choice, Control
from widgets.kit.inputs import Field, Inputs, starting_values
from widgets.kit.own import Own
from wmcore import RuleError
from wmcore.house.characters import Profile


def starting_texts(
    inputs: type[Inputs], fields: Mapping[str, Field], who: Profile, own: Own
) -> tuple[dict[str, str], list[str]]:
    """The texts by key, and the label of each control that could not take the character's value."""
    controls = {one.name: (key, one.control.widened(own.weapons.values())) for key, one in fields.items()}
    menu = next((one for _, one in controls.values() if isinstance(one, Choice) and one.menu), None)
    if menu:  # a calculator for bows starts with the character's bow
        in_order = sorted(who.masteries, key=lambda mastery: not _takes(menu, mastery.weapon))
        who = who.model_copy(update={"masteries": tuple(in_order)})
    texts, left = {}, []
    for name, value in starting_values(inputs, who, own.rules).items():
        key, control = controls[name]
        if _takes(control, value):
            texts[key] = control.write(value)
        else:
            left.append(control.label)
    return texts, left


def _takes(control: Control[Any], value: object) -> bool:
    try:
        control.read(control.write(value))
    except RuleError:
        return False
    return True
