"""The base games that the rule sets lean on. These figures are not the five authors'."""
