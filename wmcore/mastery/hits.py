"""The damage of a plain hit, whatever the weapon."""

from wmcore.odds.distribution import Distribution
from wmcore.odds.notation import Dice


def hit_damage(damage: Dice | str) -> Distribution:
    """What a hit with these dice deals, which is never less than 1.

    >>> hit_damage("1d4-2").chances()
    {1: 3/4, 2: 1/4}
    """
    dice = damage if isinstance(damage, Dice) else Dice.read(damage)
    return dice.distribution.map(lambda rolled: max(rolled, 1))
