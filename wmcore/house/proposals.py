"""A five-rank chart for a new weapon, from its nearest printed kin. Links rest on it: its answers must not change."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from statistics import median
from typing import NamedTuple

from wmcore.errors import RuleError
from wmcore.house.weapons import KINDS, MAX_DAMAGE, cells_of
from wmcore.mastery.chart import LAUNCHERS, ChartRow, Weapon, chart_row, find_weapon
from wmcore.mastery.ranks import TRAINED, Rank
from wmcore.odds.notation import Dice
from wmcore.rules import PRINTED, Rules

_POOLS = tuple(product(range(1, 11), (2, 3, 4, 6, 8, 10, 12)))


class Proposal(NamedTuple):
    """`ranks` has the cells that `OwnWeapon.of` takes. `ranges_from` is the kin, unless that is of another kind."""

    kin: Weapon
    ranges_from: Weapon
    fires_as: str
    ranks: list[dict[str, str]]


def _rows(weapon: Weapon, rules: Rules) -> list[ChartRow]:
    return [chart_row(weapon.name, rank, rules=rules) for rank in TRAINED]


def _mean(dice: Dice) -> Fraction:
    return Fraction(dice.distribution.mean.p, dice.distribution.mean.q)


def _span(dice: Dice) -> int:
    return int(dice.distribution.high - dice.distribution.low)


def _family(kind: str, among: Sequence[Weapon]) -> list[Weapon]:
    return [one for one in among if (one.kind == "missile") == (kind == "missile")]


def rivals(kin: Weapon) -> list[str]:
    """The other printed weapons of its family that begin with the same mean damage, and so would do as models."""
    means = {one.name: _mean(_rows(one, PRINTED)[0].damage) for one in _family(kin.kind, PRINTED.rows(Weapon))}
    return sorted(name for name, mean in means.items() if mean == means[kin.name] and name != kin.name)


def nearest_kin(damage: Dice, kind: str, fires_as: str = "", among: Sequence[Weapon] | None = None) -> Weapon:
    """The printed weapon whose Basic damage is nearest. A missile weapon's kin is one too, and no other's is.

    Of two that are as near, it is the one of the same kind, and then the one that grows more like the rest.

    >>> nearest_kin(Dice.read("1d4"), "easily thrown").name
    'dagger'
    """
    if kind not in KINDS:
        raise RuleError(f"The chart has no weapon of the kind “{kind}”.", "kind")
    family = _family(kind, among or PRINTED.rows(Weapon))
    gains = {one: _gains(one) for one in family}

    def distance(one: Weapon) -> tuple[object, ...]:
        basic = _rows(one, PRINTED)[0].damage
        other_rate = fires_as in LAUNCHERS and one.fires_as != fires_as
        apart = abs(_mean(basic) - _mean(damage)), abs(_span(basic) - _span(damage))
        oddness = sum(abs(a - b) for other in gains.values() for a, b in zip(gains[one], other, strict=True))
        return other_rate, apart, one.kind != kind, oddness, one.name

    return min(family, key=distance)


@lru_cache(maxsize=64)
def _gains(printed: Weapon) -> list[Fraction]:
    basic, *higher = (_mean(row.damage) for row in _rows(printed, PRINTED))
    return [mean - basic for mean in higher]


@lru_cache(maxsize=1024)
def _moved(dice: Dice, old: Dice, new: Dice) -> str:
    """Common dice that differ from `dice` as `new` does from `old`: in their mean first, and then in their spread."""
    if old.distribution == new.distribution:
        return str(dice)
    mean, span = _mean(dice) + _mean(new) - _mean(old), _span(dice) + _span(new) - _span(old)

    def fitted(count: int, sides: int) -> tuple[tuple[object, ...], str]:
        rolled = Fraction(count * (sides + 1), 2)
        bonus = min(max(round(mean - rolled), 0), MAX_DAMAGE - count * sides)
        misfit = abs(rolled + bonus - mean), abs(count * (sides - 1) - span) + 2 * count, count
        return misfit, f"{count}d{sides}" + (f"{bonus:+}" if bonus else "")

    return min(fitted(*pool) for pool in _POOLS)[1]


def propose(damage: Dice, kind: str, like: str = "", fires_as: str = "", *, rules: Rules = PRINTED) -> Proposal:
    """Each rank gains as much mean damage over Basic as the kin's does, and has the kin's effects and ranges.

    >>> flail = propose(Dice.read("1d6+1"), "melee", like="quarterstaff")
    >>> [cells["damage"] for cells in flail.ranks], flail.ranks[1]["effects"]
    (['1d6+1', '1d6+3', '1d8+3', '1d8+6', '1d8+8'], 'Deflect (1)')
    """
    nearest = nearest_kin(damage, kind, fires_as)
    kin = find_weapon(like, rules) if like else nearest
    of_its_kind = [one for one in PRINTED.rows(Weapon) if one.kind == kind]
    ranges_from = kin if kin.kind == kind else nearest_kin(damage, kind, fires_as, of_its_kind)
    rate = "" if kind == "melee" else fires_as or ranges_from.fires_as or ""
    columns = ("damage", "secondary_damage", *(["sheaf_damage"] if rate == "bow" else []))
    rows, ranks = _rows(kin, rules), []
    for row, flight in zip(rows, _rows(ranges_from, rules), strict=True):
        moved = {column: _moved(dice, rows[0].damage, damage) for column in columns if (dice := getattr(row, column))}
        ranks.append(cells_of(row) | {"ranges": cells_of(flight)["ranges"], "sheaf_damage": ""} | moved)
    ranks[0]["damage"] = str(damage)
    return Proposal(kin, ranges_from, rate, ranks)


class Miss(NamedTuple):
    """By how much mean damage a printed rank is missed: by a proposal, and by the median gain of all other weapons."""

    weapon: str
    rank: Rank
    by_kin: Fraction
    by_median: Fraction


def misses() -> Iterator[Miss]:
    """Each printed weapon is left out in turn, and its ranks above Basic are proposed from the others."""
    for weapon in PRINTED.rows(Weapon):
        basic, others = _rows(weapon, PRINTED)[0].damage, [one for one in PRINTED.rows(Weapon) if one != weapon]
        proposed = propose(basic, weapon.kind, nearest_kin(basic, weapon.kind, among=others).name).ranks[1:]
        usual = map(median, zip(*map(_gains, others), strict=True))
        for rank, cells, gain, guess in zip(TRAINED[1:], proposed, _gains(weapon), usual, strict=True):
            by_kin = _mean(Dice.read(cells["damage"])) - _mean(basic) - gain
            yield Miss(weapon.name, rank, abs(by_kin), abs(guess - gain))
