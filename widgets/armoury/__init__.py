"""The armoury: the weapons of every rule set that has a mastery chart, as a list and as cards."""
