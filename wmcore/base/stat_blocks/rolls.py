"""Rolls as stat blocks write them: dice, ranges, and sums of both."""

import re

from wmcore.errors import DiceError, RuleError
from wmcore.odds.notation import Dice

# Every repeat is bounded or begins with its own mark, so a failed match cannot take long.
_TERM = r"(?:\d*d\d+(?: ?- ?\d+)?|\d+ ?- ?\d+|\d+)(?![\d%½]|,\d{3}|[-d.]\d|d\b)"
_NOT_DAMAGE = r"(?! ?(?:levels?|energy|str|strength|con|turns?|rounds?|to hit)\b)"
ROLL = rf"{_TERM}(?: ?(?:\+|plus) ?{_TERM}{_NOT_DAMAGE})*"
RANGE = r"(?<![\dd])\d+ ?- ?\d+"


def read_roll(written: str, most: int, what: str) -> Dice:
    """
    >>> str(read_roll("2-8 + 1", 200, "damage"))
    '2d4+1'
    """
    terms = re.split(r"\+|plus", written.lower().replace(" ", ""))
    try:
        terms = [str(Dice.read(term)) for term in terms]
        # Judged from the dice alone, since the odds of a huge roll take long to work out.
        if sum(map(_highest, terms)) > most:
            raise RuleError(f"it can come to more than the limit of {most} {what}.")
        return Dice.read("+".join(terms))
    except DiceError as error:
        raise RuleError(error.problem) from None


def _highest(term: str) -> int:
    """Before anything is taken off, so that no subtraction can let a huge roll through."""
    return sum(int(count) * int(sides or 1) for count, sides in re.findall(r"(?:^|\+)(\d+)(?:d(\d+))?", term))
