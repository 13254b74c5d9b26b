"""Weapon cards and the encounter sheet."""

from widgets.shelf.table_sheets.cards import weapon_cards
from widgets.shelf.table_sheets.encounter import encounter_sheet

__all__ = ["encounter_sheet", "weapon_cards"]
