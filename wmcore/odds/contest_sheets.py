"""Stacks of grids of chances, by the hit points that each side has lost, for `contest_walk.py`."""

from typing import Any, NamedTuple

import numpy as np

from wmcore.odds.contest import Numbers
from wmcore.odds.near import Floats, lowered

Frame = tuple[range, range]
"""The losses of each side that a grid covers."""

_BAND = 48  # the losses that one product of matrices gives


class Sheet(NamedTuple):
    """One grid for each of the `keys`, which are whole numbers."""

    frame: Frame
    keys: Any
    grids: Floats

    def only(self, rows: Any) -> "Sheet":
        return Sheet(self.frame, self.keys[rows], self.grids[rows])

    def chances(self) -> Floats:
        """Of each grid. They are not lower bounds."""
        return self.grids.reshape(len(self.keys), size(self.frame)) @ np.ones(size(self.frame))


def size(frame: Frame) -> int:
    return len(frame[0]) * len(frame[1])


def span(losses: range, origin: int = 0) -> slice:
    return slice(losses.start - origin, losses.stop - origin)


def within(inner: Frame, outer: Frame) -> tuple[slice, slice]:
    return span(inner[0], outer[0].start), span(inner[1], outer[1].start)


class Blow:
    """The `odds` of each amount of damage to a side, from the `least`. Healing stops at no loss."""

    def __init__(self, side: int, least: int, odds: tuple[float, ...], hit_points: int) -> None:
        self.side, self.least, self.most = side, least, least + len(odds) - 1
        chances, losses = lowered(np.array(odds), 3 * len(odds) + 2 - min(least, 0)), np.arange(hit_points)
        self._falls = np.append(np.cumsum(chances[::-1])[::-1], 0)[np.clip(hit_points - losses - least, 0, len(odds))]
        self._healed = np.append(0, np.cumsum(chances))[np.clip(1 - losses - least, 0, len(odds))]
        # From each loss to each other. Every row is the one above, moved along, so all are views of one line.
        line = np.pad(chances, hit_points + abs(least))[abs(least) - least + 1 :]
        self._bands = np.lib.stride_tricks.sliding_window_view(line, hit_points)[hit_points - 1 :: -1]

    def fallen(self, grids: Floats, old: Frame) -> Floats | None:
        """By the other side's loss."""
        losses = old[self.side]
        if losses.stop + self.most <= len(self._falls):
            return None
        return grids @ self._falls[span(losses)] if self.side else self._falls[span(losses)] @ grids

    def survived(self, grids: Floats, old: Frame, new: Frame, out: Floats) -> int:
        """Fills `out`, which is framed anew, and gives the number of multiplications."""
        before, after, work = old[self.side], new[self.side], 0
        inner = within(old, new)
        for start in range(0, len(after), _BAND):
            band = after[start : start + _BAND]
            reaching = range(
                max(band.start - max(self.most, 0), before.start), min(band.stop - min(self.least, 0), before.stop)
            )
            if not reaching:
                continue
            matrix = self._bands[span(reaching), span(band)].copy()
            if band.start == 0:
                matrix[:, 0] = self._healed[span(reaching)]
            sources, targets = span(reaching, before.start), span(band, after.start)
            if self.side:
                np.matmul(grids[:, :, sources], matrix, out=out[:, inner[0], targets])
            else:
                np.matmul(matrix.T, grids[:, sources], out=out[:, targets, inner[1]])
            work += matrix.size * len(grids) * len(old[1 - self.side])
        return work


def summed(terms: Floats, rows: Any, weights: Floats, keys: Any) -> tuple[Any, Floats]:
    """For each key that is named: the sum of its `rows` of `terms`, each times its weight, as a lower bound."""
    order = np.lexsort((rows, keys))
    keys, rows = keys[order], rows[order]
    # A row that is named twice for a key is added once.
    apart = np.flatnonzero(np.append(True, (keys[1:] != keys[:-1]) | (rows[1:] != rows[:-1])))
    named, firsts, counts = np.unique(keys[apart], return_index=True, return_counts=True)
    roundings = counts.max() + np.diff(apart, append=len(rows)).max()
    rows, weights = rows[apart], lowered(np.add.reduceat(weights[order], apart), roundings)
    # With the longest sums first, those that have a second term, or a third, lie together and take it in one go.
    longest = np.argsort(-counts, kind="stable")
    firsts, counts, flat = firsts[longest], counts[longest], terms.reshape(len(terms), -1)
    having = np.searchsorted(-counts, -np.arange(counts[0] + 1))
    layers = 1 + int(np.argmin(having[1:] + np.arange(counts[0])))
    sums = flat[rows[firsts]]
    sums *= weights[firsts, None]
    for layer in range(1, layers):
        places = firsts[: having[layer]] + layer
        more = flat[rows[places]]
        more *= weights[places, None]
        sums[: len(more)] += more
    for number in range(having[layers]):
        rest = slice(firsts[number] + layers, firsts[number] + counts[number])
        sums[number] += weights[rest] @ flat[rows[rest]]
    return named[longest], sums.reshape(-1, *terms.shape[1:])


class Pile:
    """Sheets, added up as they come. It keeps its room from one sum to the next, so as not to break up the heap."""

    def __init__(self) -> None:
        self._room = np.zeros(0)
        self.begin((range(0), range(0)))

    def begin(self, frame: Frame) -> None:
        self._frame, self._rows, self._terms = frame, Numbers[int](), 0

    @property
    def cells(self) -> int:
        return len(self._rows) * size(self._frame)

    def _grids(self, rows: int, frame: Frame) -> Floats:
        return self._room[: rows * size(frame)].reshape(rows, *map(len, frame))

    def add(self, sheet: Sheet) -> None:
        """It grows in place, so that the largest array is never held twice."""
        old, used = self._frame, len(self._rows)
        new = self._frame = _both(old[0], sheet.frame[0]), _both(old[1], sheet.frame[1])
        rows = [self._rows[key] for key in sheet.keys.tolist()]
        if self.cells > len(self._room):
            self._room.resize(self.cells, refcheck=False)  # the last total, its only view, is no longer good
        before, grids = self._grids(used, old), self._grids(len(self._rows), new)
        if new != old:
            for row in reversed(range(used)):  # each moves up, over those that have moved already
                narrower = before[row].copy()
                grids[row] = 0
                grids[row, *within(old, new)] = narrower
        grids[used:] = 0
        grids[rows, *within(sheet.frame, new)] += sheet.grids
        self._terms += 1

    def total(self) -> Sheet:
        """A lower bound. It may be asked for once, and is good until the next sum begins."""
        grids = self._grids(len(self._rows), self._frame)
        grids *= lowered(1.0, self._terms)
        return Sheet(self._frame, np.array(self._rows.listed, dtype=np.int64), grids)


def _both(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
