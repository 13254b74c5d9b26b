"""A duel's odds as a view, whichever rules it is fought under."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from sympy import Rational

from widgets.arena.best_play import best_play_part
from widgets.arena.story import story
from widgets.arena.working import endings_working, sides_working
from widgets.kit import (
    Block,
    Chart,
    Choice,
    Inputs,
    Items,
    Note,
    Reckoning,
    Seed,
    Series,
    Table,
    View,
    amount,
    bar,
    count,
    exact_table,
    percent,
    shaded,
    strong,
)
from widgets.kit.charts import round_step
from widgets.kit.early import answer_early
from widgets.shared.bounds import EXACT_FRACTIONS, bound_notes
from widgets.shared.wording import opening
from wmcore import LimitError
from wmcore.base import told_apart
from wmcore.fight import MAX_ROUNDS, Duel, Estimate
from wmcore.odds import Near, part

_MAP_LINES = 6
_HOW = {"slain": "drops", "knocked out": "is knocked out", "fled": "flees"}


class Showing(Inputs):
    show = Choice("Show", "odds", {"odds": "The odds", "story": "One fight", "best": "Best play"})
    seed = Seed("Fight number", 1, when=lambda q: q.show == "story")
    fractions = replace(EXACT_FRACTIONS, when=lambda q: q.show != "story")


def names_of(fight: Duel) -> tuple[str, str]:
    return told_apart(*(fighter.name for fighter in fight.fighters))


def duel_view(fight: Duel, q: Showing, left_out: Sequence[str] = ()) -> View:
    working = sides_working(fight, names_of(fight))
    return warned(_duel_view(fight, q, left_out, working), fight.warnings)


def warned(view: View, warnings: Iterable[str]) -> View:
    """With each warning set right under the answer."""
    return replace(view, body=[*map(Note, dict.fromkeys(warnings)), *view.body])


def _duel_view(fight: Duel, q: Showing, left_out: Sequence[str], working: Sequence[Block]) -> View:
    names = names_of(fight)
    omitted = Items("Left out of this fight", [*fight.left_out, *left_out, "Spells, terrain, surprise and retreat"])
    if q.show == "story":
        answer, blocks = story(fight, names, q.seed)
        return View(answer, [*blocks, omitted], working)
    fight, refusal = _in_fractions(fight) if q.fractions else (fight, "")
    if seen := fight.glimpse():
        answer_early(
            f"A first guess, from {seen[0].fights:,} simulated fights: {names[0]} won {percent(seen[0].share)} "
            f"of the time, and {names[1]} {percent(seen[1].share)}. Closer figures are on their way…"
        )
    if not fight.solvable:
        answer, blocks, shares = _estimated(fight, names)
        answer_early(f"{answer} Working out the rest…")
        answer, body = _with_best_play(fight, q, answer, blocks)
        return View(answer, [*body, omitted], [*working, *shares])
    wins = [percent(fight.wins(side)) for side in (0, 1)]
    ends = {
        f"{opening(names[1 - side])} {_HOW[how]}": chance
        for side in (0, 1)
        for how, chance in fight.wins_by(side).items()
    }
    ends |= {
        name: chance for name, chance in (("Both fall", fight.both_fall), ("It never ends", fight.endless)) if chance
    }
    answer = f"{opening(names[0])} wins {strong(wins[0])} of the time, and {names[1]} {strong(wins[1])}."
    can_end = any(end != "It never ends" for end in ends)
    if not can_end:
        answer = f"This fight {strong('can never end')}: neither side can finish the other."
    elif fight.endless:
        answer += f" {percent(fight.endless)} of these fights can never end."
    answer_early(f"{answer} Working out the rest…")
    body = [
        *bound_notes(fight.error, refusal, offered=not any(fight.fight.lineup.regeneration)),
        Table("How it ends", ("Ending", "Chance"), [(end, bar(percent(p))) for end, p in ends.items()]),
    ]
    steps = [*working, *endings_working(fight, names)]
    answer, body = _with_best_play(fight, q, answer, body)
    if can_end and q.show == "odds":
        length, chart = _rounds(fight)
        answer, body = (
            f"{answer} {length}".strip(),
            [*body, *chart, *_hit_points_left(fight, names), *_map(fight, names)],
        )
    return View(answer, [*body, omitted], [*steps, exact_table({end: percent(p) for end, p in ends.items()})])


def _with_best_play(fight: Duel, q: Showing, answer: str, body: Sequence[Block]) -> tuple[str, list[Block]]:
    """It comes first if it was asked for."""
    asked = q.show == "best"
    advice = best_play_part(fight, names_of(fight), asked)
    return answer + advice.answer, [*advice.blocks, *body] if asked else [*body, *advice.blocks]


def _in_fractions(fight: Duel) -> tuple[Duel, str]:
    """Or as it was, with the reason."""
    exactly = replace(fight, fractions=True)
    try:
        return (exactly, "") if exactly.exact else (fight, "")
    except LimitError as refusal:
        return fight, str(refusal)


def _rounds(fight: Duel) -> tuple[str, list[Block]]:
    ends, beyond = fight.rounds
    if 2 * beyond > 1 and (mean := fight.mean_rounds):
        note = "This fight is too long to chart round by round."
        return f"It lasts {count(mean, 'round')} on average.", [Note(note)]
    if not ends:
        return "", []
    rows, median = [], None
    for (number, chance), running in zip(ends.items(), accumulate(ends.values()), strict=True):
        median = median or (number if 2 * running >= 1 else None)
        rows.append((amount(number), percent(chance), percent(running)))
    note = f"The remaining {percent(beyond)} of fights go past round {max(ends)}." if beyond else ""
    if fight.exact and isinstance(beyond, Near):
        note += " These chances alone are decimals, and not exact fractions."
    table = Table("The round in which it ends", ("Round", "Chance", "Over by then"), rows, note=note)
    words = (
        f"Half of all fights are over by round {median}." if median else f"Most last over {count(max(ends), 'round')}."
    )
    return words, [Chart(table.title, "Round", "Chance", [Series("Chance", ends, "bars")], table=table, note=note)]


def _hit_points_left(fight: Duel, names: Sequence[str]) -> list[Block]:
    left = {name: odds for side, name in enumerate(names) if (odds := fight.hit_points_left(side))}
    if not left:
        return []
    mark = Rational if fight.exact else Near
    lines = [
        Series(opening(name), {n: mark(odds.at_least(n)) for n in range(1, odds.high + 1, odds.high // 60 + 1)})
        for name, odds in left.items()
    ]
    note = " ".join(
        f"{opening(name)} wins with {amount(odds.mean, 1)} hit points left, on average." for name, odds in left.items()
    )
    return [Chart("The winner has at least this many hit points left", "Hit points", "Chance", lines, note=note)]


def _map(fight: Duel, names: Sequence[str]) -> list[Block]:
    """In decimals each column is a fight to solve, and so is each row of a side whose wounds heal."""
    if not fight.exact and (not fight.brisk or fight.fight.lineup.regeneration[0]):
        return []

    def marks(top: int, lines: int) -> list[int]:
        step = int(round_step(top, lines))
        return [*range(step, top, step), top]

    lines, columns = marks(fight.hit_points[0], _MAP_LINES + 2), marks(fight.hit_points[1], _MAP_LINES - 1)
    cells = []
    try:
        for number, theirs in enumerate(columns):
            with part(number, len(columns)):
                cells.append([shaded(percent(fight.wins(0, (mine, theirs)))) for mine in lines])
    except LimitError:
        return []
    rows = list(zip(map(amount, lines), *cells, strict=True))
    note = f"Starting hit points: {names[0]}’s down the side, and {names[1]}’s across the top."
    return [Table(f"The chance that {names[0]} wins, by hit points", ("HP", *map(str, columns)), rows, note=note)]


def estimate_row(name: str, seen: Estimate) -> tuple[str, str, str]:
    low, high = seen.interval
    return name, percent(seen.share), f"{percent(low)}\u00a0to\u00a0{percent(high)}"


def estimates_table(title: str, estimates: dict[str, Estimate]) -> Table:
    fights = next(iter(estimates.values())).fights
    note = f"From {fights:,} simulated fights. The true chance is in the likely range 19 times in 20."
    return Table(
        title,
        ("Ending", "Share of fights", "Likely range"),
        [estimate_row(*one) for one in estimates.items()],
        note=note,
    )


def share_working(title: str, seen: Estimate) -> Reckoning:
    first = ("Fights that ended this way", amount(seen.seen))
    return Reckoning(title, first, [("All simulated fights", "÷", amount(seen.fights))], percent(seen.share))


def _estimated(fight: Duel, names: Sequence[str]) -> tuple[str, list[Block], list[Block]]:
    seen = fight.estimate()
    ends = {f"{opening(name)} wins": seen[side] for side, name in enumerate(names)} | {"Both fall": seen["both"]}
    if seen["unfinished"].seen:
        ends[f"Not over in {MAX_ROUNDS} rounds"] = seen["unfinished"]
    return (
        f"{strong('An estimate:')} in simulated fights {names[0]} won {strong(percent(seen[0].share))} of the time, "
        f"and {names[1]} {strong(percent(seen[1].share))}.",
        [
            Note("This fight is too large to work out exactly. Fewer hit points may help."),
            estimates_table("How it ended, by simulation", ends),
        ],
        [share_working(f"{opening(name)} wins", seen[side]) for side, name in enumerate(names)],
    )
