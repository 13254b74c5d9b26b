"""What it takes to make a character a fighter under one rule set, and what is lost on the way."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from wmcore.mastery.characters import Mastery, Profile, Remark
from wmcore.mastery.ranks import Rank

F = TypeVar("F", covariant=True)


@dataclass(frozen=True)
class Fielded(Generic[F]):
    """`unused` is what the character has and the fighter lacks, and `assumed` what the rule set had to be given.

    What is put by for training (slots, purse, trainers and banked bonuses) is in no fight, and is never named. Nor are
    wounds and ammunition: a fighter starts fresh.
    """

    fighter: F
    unused: tuple[Remark, ...] = ()
    assumed: tuple[Remark, ...] = ()

    def uses(self, field: str) -> bool:
        return all(one.about != field for one in self.unused)


class Armament(NamedTuple):
    """A character's weapons under one rule set. `spare` are the others that it can use, the highest rank first."""

    in_hand: Mastery
    spare: tuple[Mastery, ...]
    refused: tuple[Remark, ...]
    assumed: tuple[Remark, ...]

    def best(self, suits: Callable[[Mastery], object]) -> Mastery | None:
        """Of the spare weapons that it has learnt."""
        return next((one for one in self.spare if one.rank and suits(one)), None)

    def unused(self, why: str, drawn: Collection[Mastery | None] = ()) -> tuple[Remark, ...]:
        """Every weapon but that in hand and those `drawn` in the fight. `why` is the cause for one that was spare."""
        idle = [one for one in self.spare if one not in drawn]
        return (*self.refused, *(Remark("masteries", f"the {one.weapon}, {why}", one.weapon) for one in idle))


def holding(who: Profile, held: Mastery, both_hands: bool) -> tuple[Profile, tuple[Remark, ...]]:
    """The character with this weapon in hand, and what it must put down for that, by the ruling `general.shield`."""
    me = who.wielding(held)
    if not (both_hands and who.shield):
        return me, ()
    put_down = Remark("shield", f"the shield, as the {held.weapon} takes both hands")
    return me.model_copy(update={"shield": False}), (put_down,)


def armament(
    who: Profile,
    weapon: str | None,
    obstacle: Callable[[str], str | None],
    makeshift: str,
    past_the_ranks: bool = False,
) -> Armament:
    """In hand is `weapon`, or else the first that meets no `obstacle`, or else a `makeshift` that was never learnt.

    An obstacle is a clause, such as “which is not on Murphy’s chart”. Only Melik's mastery goes `past_the_ranks`.
    """
    held = who.wielding(who.mastery_with(weapon)).masteries if weapon else who.masteries
    causes = {one: obstacle(one.weapon) for one in held}
    refused = tuple(Remark("masteries", f"the {one.weapon}, {why}", one.weapon) for one, why in causes.items() if why)
    if not (usable := [one for one in held if not causes[one]]):
        lent = Remark("masteries", f"a {makeshift}, Unskilled, for want of a weapon that these rules know", makeshift)
        return Armament(Mastery(weapon=makeshift, rank=Rank.UNSKILLED), (), refused, (lent,))
    if not past_the_ranks:
        higher = (one for one in usable if one.level > one.rank)
        refused += tuple(Remark("beyond", f"the {one.weapon}’s levels past {one.rank}", one.weapon) for one in higher)
    return Armament(usable[0], tuple(sorted(usable[1:], key=lambda one: (-one.rank, one.weapon))), refused, ())
