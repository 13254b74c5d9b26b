"""One against many."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from sympy import Rational

from widgets.arena.block_notes import assumptions, mastery_notes, paste_notes
from widgets.arena.blocks import Paste
from widgets.arena.results import estimate_row, share_working
from widgets.arena.seats import RULE_SET, RULINGS, Person, Seat
from widgets.arena.working import crowd_sides_working, crowd_wins_working
from widgets.kit import (
    Block,
    Chart,
    Choice,
    Flag,
    Guide,
    Inputs,
    Items,
    Note,
    Number,
    Part,
    Series,
    Table,
    View,
    calculator,
    exact_table,
    percent,
    strong,
)
from widgets.kit.characters import CharacterMenu
from widgets.kit.early import answer_early
from widgets.murphy.bonus_words import guards_working
from widgets.murphy.combat.shared import rate_notes
from widgets.shared.bounds import EXACT_FRACTIONS, bound_notes
from widgets.shared.foes import AdndFoe, FoeInputs, opponent, refuse_if_harmless
from widgets.shared.wording import several
from wmcore import LimitError, Rank, RuleError, adnd, arena, classic
from wmcore.arena import BASE_GAMES, Crowd
from wmcore.base import Creature, the
from wmcore.fight import Fighter
from wmcore.mastery import Profile
from wmcore.murphy import MAX_FOES

_ALWAYS = "Spells, terrain, surprise and retreat"
_SOURCES = {"preset": "A preset", "block": "A stat block", "character": "A character that you keep"}


class _Hero(Seat):
    rank = replace(Seat.rank, default=Rank.EXPERT)
    multiple = replace(Seat.multiple, default=False)


class _Which(Inputs):
    character = CharacterMenu("Which", None, blank="Pick one")


class _Enemy(Person, _Which):
    @property
    def kept(self) -> Profile | None:
        return self.character


class _Sides(Inputs):
    rule_set = RULE_SET
    hero = Part(_Hero, "The hero", starts=False)
    source = Choice("The foes come from", "preset", _SOURCES)
    each = Part(_Enemy, "Each foe", starts=False, when=lambda q: q.source == "character")


def _is_preset(q: "CrowdInputs") -> bool:
    return q.source == "preset"


class CrowdInputs(Paste, FoeInputs, _Sides):
    foe = replace(opponent("orc"), label="Opponents", when=_is_preset)
    its = Part(AdndFoe, "Type over the opponent’s figures", folded=True, when=_is_preset)
    count = Number("How many", 4, 1, MAX_FOES)
    morale = Flag("They check morale when the first goes down", True, when=lambda q: q.source != "character")
    fractions = replace(EXACT_FRACTIONS)
    of_several = "but the crowd has as many as “How many” says, all like the first."

    @property
    def pasting(self) -> bool:
        return self.source == "block"

    @property
    def holds_guns(self) -> bool:
        return self.rule_set == "davidson"

    @cached_property
    def opponent(self) -> Creature:
        game: Any = adnd if BASE_GAMES[self.rule_set] == "adnd" else classic
        return game.opponent(self.foe, rules=self.rules, **self.its.typed())

    @property
    def one_of_them(self) -> Fighter:
        if self.source != "character":
            return arena.foe_fighter(self.rule_set, self.blocks[0] if self.pasting else self.opponent, rules=self.rules)
        if not self.each.kept:
            raise RuleError("Pick a character. You can keep one under “My character”.", "each_character")
        return self.each.person


class _Odds(NamedTuple):
    """The hero's chance by the number of foes, with what the view says of how it was found."""

    wins: Mapping[int, Rational]
    notes: list[Note]
    working: list[Block]
    estimates: Table | None = None


def _solved(crowd: Crowd, fractions: bool) -> _Odds:
    hero, foe, refusal = crowd.hero, crowd.foe, ""

    def tell(chance: Rational) -> None:
        answer_early(f"Against {crowd.most} the hero wins {strong(percent(chance))} of the time. Working out the rest…")

    try:
        wins = arena.against_crowd(
            hero, foe, morale=crowd.morale, fractions=fractions or None, early=(crowd.most, tell)
        )
    except LimitError as limit:
        if not fractions:
            raise
        wins, refusal = arena.against_crowd(hero, foe, morale=crowd.morale), str(limit)
    figures = exact_table({f"Against {foes}": percent(chance) for foes, chance in wins.items()})
    return _Odds(
        wins, bound_notes(wins.error, refusal, not foe.regeneration), [crowd_wins_working(crowd, wins), figures]
    )


def _odds(crowd: Crowd, fractions: bool) -> _Odds:
    solvable = arena.is_solvable(crowd.hero, crowd.foe)
    if not (solvable and arena.is_quick(crowd.hero, crowd.foe)) and (guess := arena.crowd_glimpse(crowd)):
        answer_early(
            f"A first guess: against {crowd.most} the hero won {guess.seen} of {guess.fights} simulated fights. "
            "Closer figures are on their way…"
        )
    if solvable:
        with suppress(LimitError):
            return _solved(crowd, fractions)
    seen = arena.crowd_estimates(crowd.hero, crowd.foe, morale=crowd.morale)
    rows = [estimate_row(str(foes), one) for foes, one in seen.items()]
    note = "The true chance is in the likely range 19 times in 20."
    return _Odds(
        {foes: one.share for foes, one in seen.items()},
        [Note("This fight is too large to work out exactly, so it is simulated.")],
        [share_working("The hero wins", seen[crowd.most])],
        Table("The hero’s wins, by simulation", ("Foes", "Fights won", "Likely range"), rows, note=note),
    )


def _verdict(wins: Mapping[int, Rational]) -> str:
    even = next((foes for foes, chance in wins.items() if 2 * chance <= 1), None)
    if even == 1:
        return f"Just {strong(even)} of them makes it an even fight, or worse."
    if even:
        return f"It takes {strong(even)} of them to make it an even fight, or worse."
    return f"Even {MAX_FOES} do not make it an even fight."


@calculator(
    "crowd", "How many can a hero beat?", CrowdInputs, ("arena.crowd", "arena.morale", *RULINGS), optimiser=True
)
def crowd(q: CrowdInputs) -> View:
    hero, foe, game = q.hero.fighter, q.one_of_them, BASE_GAMES[q.rule_set]
    refuse_if_harmless(q.hero.weapon_name, foe.name, hero.cannot_harm(foe), too_plain=not q.hero.kept)
    q.hero.refuse_idle_habit(hero, [foe])
    q.each.refuse_idle_habit(foe, [hero])
    fight = Crowd(hero, foe, q.count, q.morale)
    wins, notes, working, estimates = _odds(fight, q.fractions)
    them = several(q.count, q.foe) if _is_preset(q) else f"{q.count} like {the(foe.name)}"
    answer = f"Against {them} the hero wins {strong(percent(wins[q.count]))} of the time. {_verdict(wins)}"
    bars, guide = Series("Chance", wins, "bars"), Guide(q.count, "This fight")
    masters = [hero] if isinstance(hero, arena.Master) else []
    return View(
        f"{strong('An estimate.')} {answer}" if estimates else answer,
        [
            *q.hero.person_notes("the hero"),
            *(q.each.person_notes(foe.name) if q.source == "character" else ()),
            *paste_notes(q),
            *(note for block in q.blocks for note in mastery_notes(block, foe)),
            *map(Note, fight.fight.lineup.warnings),
            *rate_notes(*(one.attack_on(one.creature) for one in masters)),
            *notes,
            Chart("The hero’s chance of winning", "Foes", "Chance", [bars], [guide], table=estimates),
            Items("Left out of this fight", [*fight.fight.lineup.left_out, "Shots before the melee", _ALWAYS]),
            *assumptions(q, game),
        ],
        [*guards_working(("the hero", one.guard()) for one in masters), *crowd_sides_working(fight), *working],
        q.hero.hints | q.foe_hints | q.paste_hints,
    )
