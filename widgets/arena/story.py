"""One simulated duel, told blow by blow."""

from collections.abc import Sequence
from itertools import groupby

from widgets.kit import Block, Items, Note, count, listed, strong
from widgets.shared.wording import opening
from wmcore.arena.duels import Duel
from wmcore.arena.roller import Event

_MOST_ROUNDS = 40


def story(fight: Duel, names: Sequence[str], seed: int) -> tuple[str, list[Block]]:
    played = fight.roll(seed)
    rounds = [list(events) for _, events in groupby(played.events, lambda event: event.round)]
    blocks: list[Block] = []
    hit_points: Sequence[int] = fight.hit_points
    for initiative, *events in rounds[:_MOST_ROUNDS]:
        lines = []
        for event in events:
            lines.append(_told(event, hit_points, names))
            hit_points = event.hit_points
        together = initiative.rolls[0].result == "together"
        first = "they act together" if together else f"{names[initiative.after.actor]} has the initiative"
        blocks.append(Items(f"Round {initiative.round}: {first}", lines))
    if len(rounds) > _MOST_ROUNDS:
        blocks.append(Note(f"The other {count(len(rounds) - _MOST_ROUNDS, 'round')} are not shown."))
    if played.winner is None:
        end = strong("both fall" if played.fates[0] else "nobody wins")
        return f"In this simulated fight {end} in {count(len(rounds), 'round')}.", blocks
    left = count(played.events[-1].hit_points[played.winner], "hit point")
    return (
        f"In this simulated fight {strong(f'{names[played.winner]} wins')} in round {len(rounds)}, with {left} left.",
        blocks,
    )


def _told(event: Event, before: Sequence[int], names: Sequence[str]) -> str:
    sentences = [f"{opening(names[event.before.actor])} {event.doing}."]
    sentences += [f"{roll.label} {roll.face}: {roll.result}." for roll in event.rolls]
    for side, name in enumerate(names):
        had, has = (moment.statuses[side].conditions | moment.pending[side] for moment in (event.before, event.after))
        if has - had:
            sentences.append(strong(f"{opening(name)} {'has' if 'fled' in has else 'is'} {listed(sorted(has - had))}."))
        if (left := event.hit_points[side]) < before[side]:
            sentences.append(strong(f"{opening(name)} {f'is down to {left}' if left else 'drops'}."))
    return " ".join(sentences)
