"""Finds the calculators of every part of the book."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

import widgets
from widgets.kit.calculator import CALCULATORS, Calculator


def all_calculators() -> dict[str, Calculator[Any]]:
    for module in walk_packages(widgets.__path__, "widgets."):
        if not module.name.startswith("widgets.server"):
            import_module(module.name)
    return CALCULATORS
