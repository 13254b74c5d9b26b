"""A DM screen for each rule set. In their text, † follows a ruling and ‡ a figure of the base game."""

from widgets.shelf.screens.chooser import screen

__all__ = ["screen"]
