"""A table's own things: changes to Murphy's tables, weapons of its own, and its characters."""

from wmcore.house.changes import with_changes
from wmcore.house.weapons import OwnWeapon, with_weapons

__all__ = ["OwnWeapon", "with_changes", "with_weapons"]
