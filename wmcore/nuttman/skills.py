"""Ability scores, skill slots, and the check that every skill makes."""

from sympy import Rational, S

from wmcore.base import classic
from wmcore.base.rolls import Check, ability_check
from wmcore.mastery.ranks import TRAINED, Rank
from wmcore.nuttman.tables import ModifierBand, figure
from wmcore.odds.distribution import Distribution
from wmcore.odds.exact import whole
from wmcore.odds.tree import Modifier
from wmcore.rules import PRINTED, Rules

MAX_LEVEL = 36
MAX_SCORE = 40
MAX_SLOTS = 20
CLASSIC_SCORES = Distribution.die(6).repeat(3)
NEW_SCORES = Distribution.die(6).repeat(2) + 2


def valid_score(score: int, about: str = "score") -> int:
    return whole(score, "An ability score", 1, MAX_SCORE, about)


def classic_modifier(score: int, rules: Rules) -> int:
    return classic.adjustment(min(max(score, CLASSIC_SCORES.low), CLASSIC_SCORES.high), rules)


def modifier(score: int, *, rules: Rules = PRINTED) -> int:
    """A score's modifier, from whichever table is in force.

    >>> modifier(17), modifier(17, rules=Rules().switched("nuttman.new_modifiers"))
    (2, 4)
    """
    score = valid_score(score)
    if not rules.on("nuttman.new_modifiers"):
        return classic_modifier(score, rules)
    return next(band.modifier for band in rules.rows(ModifierBand) if band.highest is None or score <= band.highest)


def modifiers_rolled(scores: Distribution, rules: Rules) -> Distribution:
    return scores.map(lambda score: modifier(score, rules=rules))


def slots(level: int, *, first: int | None = None, rules: Rules = PRINTED) -> int:
    """The General Skill slots gained so far, for weapons and all else. `first` types over those of level 1.

    >>> [slots(level) for level in (1, 4, 5, 9, 13)]
    [4, 4, 5, 6, 7]
    """
    start = figure("first_slots", rules) if first is None else whole(first, "Starting slots", 0, MAX_SLOTS, "first")
    return start + (whole(level, "The level", 1, MAX_LEVEL, "level") - 1) // figure("levels_a_slot", rules)


def slots_for(rank: Rank) -> int:
    return rank - Rank.UNSKILLED


def earliest_levels(elsewhere: int, first: int | None, rules: Rules) -> dict[Rank, int]:
    """When each rank can first be had, with so many slots kept for other skills. One never reached is left out."""
    free = {level: slots(level, first=first, rules=rules) - elsewhere for level in range(1, MAX_LEVEL + 1)}
    levels = {rank: [level for level, spare in free.items() if spare >= slots_for(rank)] for rank in TRAINED}
    return {rank: reached[0] for rank, reached in levels.items() if reached}


def skill_check(score: int, slots_spent: int) -> Check:
    """The first slot buys the skill, and each further one adds 1."""
    further = max(whole(slots_spent, "The slots in a skill", 0, MAX_SLOTS, "slots") - 1, 0)
    return ability_check("Skill check", valid_score(score), [Modifier(further, "further slots")])


def mean_check(scores: Distribution) -> Rational:
    """The chance that a score not yet rolled passes its own check."""
    return sum((chance * skill_check(score, 0).chance for score, chance in scores.chances().items()), S.Zero)
