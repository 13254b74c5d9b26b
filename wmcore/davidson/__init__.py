"""Cab Davidson's guns and high-tech weapons, for Classic D&D."""

from wmcore.davidson.weapons import chart_row

__all__ = [
    "chart_row",
]
