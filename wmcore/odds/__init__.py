"""Exact probability. Nothing here knows any game, and python-flint's types do not leave this package."""
