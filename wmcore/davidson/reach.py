"""Which range band a shot or a throw falls in."""

from wmcore.davidson.effects import HalfDamage
from wmcore.davidson.weapons import ChartRow, Weapon
from wmcore.errors import RuleError
from wmcore.mastery.ranges import Band, Ranges
from wmcore.odds.exact import whole


def edges(row: ChartRow) -> Ranges | None:
    """The chart's ranges, with a gyrojet's half-damage distance as its short band."""
    close = row.effect(HalfDamage)
    return row.ranges._replace(short=close.feet) if row.ranges and close else row.ranges


def band_at(weapon: Weapon, row: ChartRow, at: Band | str | int | None) -> Band | None:
    """None in melee. `at` is a band, its name, or a distance."""
    if at is None:
        return Band.SHORT if weapon.is_gun else None
    if not (ranges := edges(row)):
        raise RuleError(f"The {weapon.name} cannot be thrown at {row.rank} rank.", "at")
    if isinstance(at, str):
        if at.strip().upper() not in Band.__members__:
            raise RuleError(f"The bands are short, medium and long, not “{at}”.", "at")
        at = Band[at.strip().upper()]
    if isinstance(at, Band):
        if ranges[at] is None:
            raise RuleError(f"The {weapon.name} has no {at} range at {row.rank} rank.", "at")
        return at
    if (band := ranges.band(whole(at, "The distance", 0, about="at"))) is None:
        raise RuleError(f"At {row.rank} rank the {weapon.name} reaches {ranges.long} feet.", "at")
    return band


def spans(row: ChartRow) -> dict[Band, tuple[int, int]]:
    """The nearest and furthest distance of each band that holds any."""
    found, nearest = {}, 0
    for band, edge in zip(Band, edges(row) or (), strict=False):
        if edge and edge >= nearest:
            found[band], nearest = (nearest, edge), edge + 1
    return found
