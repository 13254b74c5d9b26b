"""A contest in floating point, one round at a time. Hit points may come back, and states are met only as they matter.

Each state holds a grid of chances, by the hit points that each side has lost, and many states make their moves at
once. The least likely moves and states, and the margins of the grids, are dropped, within an allowance. If too many
states are left even so, more are dropped, and the answer is only rough.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import log, prod
from typing import Any, NamedTuple

import numpy as np

from wmcore.errors import LimitError
from wmcore.odds.contest import uncollected
from wmcore.odds.contest_endings import Endings, chance_of
from wmcore.odds.contest_moves import HARMLESS, MoveTable, Ways
from wmcore.odds.contest_sheets import Blow, Frame, Pile, Sheet, size, span, summed, within
from wmcore.odds.near import ROUGH_ERROR, Floats, lowered
from wmcore.odds.progress import report

MAX_STATES = 300_000
MOST_FOLLOWED = 8_000  # states, from one round into the next
MAX_CELLS = 7_000_000  # held at once
MAX_WORK = 10**11  # in multiplications
ALLOWANCE = 8e-10  # of the error, for what is dropped. The rest is for rounding

_TOO_MANY = "This fight can go too many ways for the calculator to follow. Try fewer hit points."
_STATES_IN_A_ROUND, _GROWTH_IN_A_ROUND = 4, 40  # about how far the states and their grids spread
_ROUGHER = 10**4  # once the answer cannot be fine, it may as well be quick
_FEWEST_FOLLOWED = 24
_CELLS_TOGETHER, _FEW = 200_000, 2  # how many move at once
_WORK_OF_A_BLOW, _WORK_OF_A_CELL = 600_000, 60


class Walk:
    """It remembers the states that it has met. A fight may go through several `stages`, which share the limits."""

    def __init__(self, moves: MoveTable, stages: int = 1) -> None:
        self._chain, self._moves, self._stages = moves.chain, moves, stages
        self._top, self._stepping = (0, 0), 0
        self._blows: list[Blow] = []

    @property
    def work(self) -> int:
        """Of the last run."""
        return self._stepping + self._moves.work_of_a_state * len(self._moves.states)

    def run(
        self, entries: Mapping[Hashable, Floats], hit_points: tuple[int, int]
    ) -> tuple[dict[Any, Floats], list[float]]:
        """The endings, and the chance of going on after each round. `entries` are by side 0's loss so far."""
        endings = Endings(self._chain, hit_points)
        going = list(self.rounds(entries, hit_points, endings))
        return endings.settled(), going

    def rounds(self, entries: Mapping[Hashable, Floats], top: tuple[int, int], endings: Endings) -> Iterator[float]:
        """The chance of going on after each round. The rest is added to `endings`."""
        self._top, self._stepping, self._blows = top, 0, self._blows if top == self._top else []
        fine = ALLOWANCE / self._stages
        sheet, _, crowded_out = _trimmed(self._entered(entries), fine / 16, top)
        number, done, allowance, arrived = 0, 0, fine, Pile()
        while len(sheet.keys):
            number += 1
            # With the first sixteenth and the last eighth, these shares come to the whole allowance at most.
            share = allowance * 13 / 16 * 10 / ((number + 9) * (number + 10))
            sheet = self._round(sheet, arrived, endings, share / 2, done)
            sheet, going, lost = _trimmed(sheet, share / 2, top)
            if (crowded_out := crowded_out + lost) > ROUGH_ERROR:
                raise LimitError(_TOO_MANY)
            if crowded_out > fine / 8:
                allowance = max(fine * _ROUGHER, 2 * crowded_out)
            yield going
            if going < allowance / 8:
                return
            done = max(done, int(100 * log(going) / log(allowance / 8)))

    def _entered(self, entries: Mapping[Hashable, Floats]) -> Sheet:
        grids = np.zeros((len(entries), self._top[0], 1))
        for grid, chances in zip(grids, entries.values(), strict=True):
            grid[: len(chances), 0] = chances[: self._top[0]]
        states = np.array([self._moves.key(state) for state in entries], dtype=np.int64)
        return Sheet((range(self._top[0]), range(1)), states, grids)

    @uncollected()
    def _round(self, heads: Sheet, arrived: Pile, endings: Endings, allowance: float, done: int) -> Sheet:
        """States multiply on the way, so a sheet with too many is parted, and so is its allowance."""
        arrived.begin(heads.frame)
        waiting = [(heads, allowance)]
        falls: list[list[tuple[Any, Floats]]] = [[], []]
        while waiting:
            report(done, 100)
            sheet, allowance = waiting.pop()
            if len(sheet.keys) > (together := max(_CELLS_TOGETHER // _grown(sheet.frame, self._top), _FEW)):
                pieces = np.array_split(np.argsort(sheet.keys), -(-len(sheet.keys) // together))
                waiting += [(sheet.only(piece), allowance / len(pieces)) for piece in pieces]
                continue
            sheet = self._stepped(sheet, endings, falls, allowance / 4)
            if (over := self._moves.begin_rounds(sheet.keys)).any():
                arrived.add(sheet.only(over))
                sheet = sheet.only(~over)
            if len(sheet.keys):
                waiting.append((sheet, allowance * 3 / 4))
            held = arrived.cells + sum(one.grids.size for one, _ in waiting)
            if held > MAX_CELLS or self.work > MAX_WORK / self._stages or len(self._moves.states) > MAX_STATES:
                raise LimitError(_TOO_MANY)
        for side, parts in enumerate(falls):
            if parts:
                states, lines = (np.concatenate(column) for column in zip(*parts, strict=True))
                for state, line in zip(*summed(lines, np.arange(len(lines)), np.ones(len(lines)), states), strict=True):
                    endings.fallen[side].add(self._moves.state(int(state)), slice(None), line)
        return arrived.total()

    def _stepped(self, sheet: Sheet, endings: Endings, falls: list[list[Any]], allowance: float) -> Sheet:
        """Every state makes one move that may hurt, with the idle ones before and after it."""
        old, states, moves = sheet.frame, len(sheet.keys), self._moves
        ways = moves.of(sheet.keys)
        for row in np.flatnonzero(np.bincount(ways.rows, minlength=states) == 0):
            side = self._chain.watched(state := moves.state(int(sheet.keys[row])))
            endings.ended.add(state, span(old[side]), lowered(sheet.grids[row].sum(axis=1 - side), len(old[1 - side])))
        idle = moves.are_idle(sheet.keys)[ways.rows]
        ways = Ways(*map(np.concatenate, zip(ways.only(~idle), moves.onward(ways.only(idle), True), strict=True)))
        kept = _likeliest(sheet.chances()[ways.rows] * ways.chances, allowance)
        if not len(kept):
            return sheet.only(kept)
        rows, thens, blows, fallen, chances = moves.onward(ways.only(kept), False)
        self._blows += [Blow(*one, self._top[one[0]]) for one in moves.blows.listed[len(self._blows) :]]
        used = {number: self._blows[number] for number in sorted(set(blows.tolist()) - {HARMLESS})}
        new = _widened(old, list(used.values()), self._top)
        self._stepping += _WORK_OF_A_BLOW * (6 + len(used)) + _WORK_OF_A_CELL * len(rows) * size(new)
        # Each grid takes each blow once, however many of its moves deal it.
        pairs, struck = np.unique((blows - HARMLESS) * states + rows, return_inverse=True)
        if len(pairs) * size(new) > MAX_CELLS:
            raise LimitError(_TOO_MANY)
        bounds = np.searchsorted(pairs, states * np.arange(len(self._blows) + 2))
        after = np.zeros((len(pairs), *map(len, new)))
        after[: bounds[1], *within(old, new)] = sheet.grids[pairs[: bounds[1]]]
        for number, blow in used.items():
            places = slice(*bounds[number + 1 : number + 3])
            grids = sheet.grids[pairs[places] % states]
            self._stepping += blow.survived(grids, old, new, after[places])
            if (fell := blow.fallen(grids, old)) is not None:
                dealt = np.flatnonzero(blows == number)
                lines = np.zeros((len(dealt), self._top[1 - blow.side]))
                lines[:, span(old[1 - blow.side])] = fell[struck[dealt] - places.start] * chances[dealt, None]
                falls[blow.side].append((fallen[dealt], lines))
        return Sheet(new, *summed(after, struck, chances, thens))


def _widened(old: Frame, blows: Sequence[Blow], top: tuple[int, int]) -> Frame:
    def losses(side: int) -> range:
        amounts = [0, *(amount for blow in blows if blow.side == side for amount in (blow.least, blow.most))]
        return range(max(old[side].start + min(amounts), 0), min(old[side].stop + max(amounts), top[side]))

    return losses(0), losses(1)


def _likeliest(chances: Floats, allowance: float) -> Any:
    """The places of all but the least, which come to `allowance` at most."""
    order = np.argsort(chances, kind="stable")  # so that ties fall alike on every processor
    return order[np.searchsorted(np.cumsum(chances[order]), allowance, "right") :]


def _grown(frame: Frame, top: tuple[int, int]) -> int:
    """About how many cells a grid will have after a round."""
    return prod(min(len(losses) + _GROWTH_IN_A_ROUND, points) for losses, points in zip(frame, top, strict=True))


class _Trimmed(NamedTuple):
    """The chance of `going` on includes that of the states that were `crowded_out`."""

    sheet: Sheet
    going: float
    crowded_out: float


def _trimmed(sheet: Sheet, allowance: float, top: tuple[int, int]) -> _Trimmed:
    """Without its least likely states and margins, which come to `allowance` at most, or any that will not fit."""
    chances = sheet.chances()
    rows = _likeliest(chances, 0.8 * allowance)
    if not len(rows):
        return _Trimmed(sheet.only(rows), 0, 0)
    total = np.tensordot(np.bincount(rows, minlength=len(sheet.keys)), sheet.grids, 1)
    kept = []
    for side in (0, 1):
        line = total.sum(axis=1 - side)
        low, high = (int(np.searchsorted(np.cumsum(way), 0.05 * allowance)) for way in (line, line[::-1]))
        kept.append(slice(low, len(line) - high))
    frame = sheet.frame[0][kept[0]], sheet.frame[1][kept[1]]
    going = lowered(chance_of([total[kept[0], kept[1]].sum(axis=0)]), len(rows) + len(total))
    room = min(MOST_FOLLOWED, max(MAX_CELLS // (_STATES_IN_A_ROUND * _grown(frame, top)), _FEWEST_FOLLOWED))
    rows, crowded_out = rows[-room:], float(chances[rows[:-room]].sum())
    return _Trimmed(Sheet(frame, sheet.keys[rows], sheet.grids[rows, kept[0], kept[1]]), going, crowded_out)
