"""A party against a band."""

from collections.abc import Iterable, Iterator, Sequence

from widgets.arena.block_notes import assumptions
from widgets.arena.results import estimates_table, share_working
from widgets.arena.seats import RULE_SET, RULINGS, Allies, Foes, Member, Troop
from widgets.kit import (
    Choice,
    Flag,
    Inputs,
    Items,
    Note,
    Number,
    Part,
    Seed,
    View,
    answer_early,
    calculator,
    percent,
    strong,
)
from widgets.murphy.bonus_words import guards_working
from widgets.murphy.combat.shared import rate_notes
from widgets.shared.wording import opening
from wmcore import Rank, RuleError, arena
from wmcore.arena import PartyOdds
from wmcore.base import Group, closing_speed
from wmcore.fight import Fighter, Targeting

_RULINGS = ("arena.party", "arena.morale", "arena.closing", *RULINGS)
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_HABITS = {one: opening(one) for one in Targeting}
_HEADLINES = ("The party wins", "Someone drops", "The band is routed")

_Seated = tuple[Member | Troop, Fighter]


class Encounter(Inputs):
    rule_set = RULE_SET
    first = Part(Member, "First character", starts=False, group=Group.WARRIOR, rank=Rank.EXPERT, ac=4)
    second = Part(Member, "Second character", starts=False, group=Group.PRIEST, weapon="mace", gun="laser sword")
    third = Part(Member, "Third character", starts=False, group=Group.ROGUE, weapon="short bow", ac=7, armour="leather")
    fourth = Part(Member, "Fourth character", starts=False)
    fifth = Part(Member, "Fifth character", starts=False, folded=True)
    sixth = Part(Member, "Sixth character", starts=False, folded=True)
    allies = Part(Allies, "Allies of the party", starts=False, folded=True)
    band = Part(Foes, "The band", starts=False, foe="orc", count=5)
    more = Part(Foes, "Also in the band", starts=False, foe="ogre")
    others = Part(Foes, "A third kind in the band", starts=False, folded=True)
    party_attacks = Choice("The party attacks", Targeting.ONE, _HABITS)
    band_attacks = Choice("The band attacks", Targeting.RANDOM, _HABITS)
    morale = Flag("They check morale when the first goes down", True)
    distance = Number("Opening range", 0, 0, 1000, step=10, folded=True, help="In yards, or in feet for guns.")
    closing = Number(
        "Closing each round", closing_speed("adnd"), 1, 300, step=10, folded=True, when=lambda q: q.distance
    )
    seed = Seed("Run number", 1, folded=True)


def _sentence(odds: PartyOdds, heading: str) -> str:
    return (
        f"{strong(heading)} in simulated fights the party won {strong(percent(odds.win.share))} of the time, "
        f"someone in it dropped {strong(percent(odds.death.share))} of the time, "
        f"and half the band or more fled {percent(odds.rout.share)} of the time."
    )


def _seated(seats: Sequence[Member | Troop]) -> Iterator[_Seated]:
    for seat in seats:
        yield from ((seat, one) for one in ([seat.fighter] if isinstance(seat, Member) else seat.fighters))


def _rank_notes(q: Encounter, ours: Sequence[_Seated], theirs: Sequence[_Seated]) -> Iterator[Note]:
    for side, attacked, seats in (("party", q.band_attacks, ours), ("band", q.party_attacks, theirs)):
        if attacked == Targeting.FRONT and not any(seat.rear for seat, _ in seats):
            yield Note(f"Nobody in the {side} is ticked “In the back rank”, so it is attacked at random.")


def _hints(members: Iterable[Member], troops: Sequence[Troop]) -> dict[str, str]:
    hints = {name: hint for member in members for name, hint in member.hints.items()}
    for troop in troops:
        hints |= {f"{troop.prefix}hit_points": str(troop.fighters[0].hit_points), **troop.paste_hints}
    return hints


@calculator("party", "A party against a band", Encounter, _RULINGS, optimiser=True)
def party(q: Encounter) -> View:
    members: dict[str, Member] = {}
    for place in _PLACES:
        if (member := getattr(q, place)).who:
            members[f"{member.kept.name} ({place})" if member.kept else f"the {place} character"] = member
    allies, enemies = [q.allies] if q.allies.foe else [], [one for one in (q.band, q.more, q.others) if one.foe]
    ours, theirs = list(_seated([*members.values(), *allies])), list(_seated(enemies))
    if not ours or not theirs:
        raise RuleError("A fight needs someone on each side.", "band_foe" if ours else "first_group")
    heroes, band = [one for _, one in ours], [one for _, one in theirs]
    for side, foes in ((ours, band), (theirs, heroes)):
        for seat, fighter in side:
            seat.refuse_idle_habit(fighter, foes)
    fight = arena.skirmish(
        heroes,
        band,
        morale=q.morale,
        party_attacks=q.party_attacks,
        band_attacks=q.band_attacks,
        party_rear=[place for place, (seat, _) in enumerate(ours) if seat.rear],
        band_rear=[place for place, (seat, _) in enumerate(theirs) if seat.rear],
        distance=q.distance,
        closing=q.closing,
    )
    for number, odds in enumerate(fight.odds(q.seed)):
        if not number:
            answer_early(_sentence(odds, "A first, rough estimate:"))

    ends = dict(zip(_HEADLINES, (odds.win, odds.death, odds.rout), strict=True))
    names = [*members, *(f"an ally ({one.name})" for one in heroes[len(members) :])]
    ends |= {f"{opening(name)} drops": seen for name, seen in zip(names, odds.dropped, strict=True)}
    masters = {name: one for name, one in zip(members, heroes, strict=False) if isinstance(one, arena.Master)}
    troops, lineup = [*allies, *enemies], fight.fight.lineup
    return View(
        _sentence(odds, "An estimate:"),
        [
            *(note for name, member in members.items() for note in member.person_notes(name)),
            *(note for troop in troops for note in troop.notes),
            *rate_notes(*(one.attack_on(one.creature) for one in masters.values())),
            *map(Note, lineup.warnings),
            *_rank_notes(q, ours, theirs),
            estimates_table("How it ended, by simulation", ends),
            Items("Left out of this fight", [*lineup.left_out, "Spells, healing, terrain, surprise and retreat"]),
            *(facts for troop in troops for facts in assumptions(troop, troop.game)),
        ],
        [
            *guards_working((name, one.guard()) for name, one in masters.items()),
            *(share_working(end, ends[end]) for end in _HEADLINES),
        ],
        hints=_hints(members.values(), troops),
    )
