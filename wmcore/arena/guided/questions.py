"""What a learner may make of a die: the right reading, which is the tree's, and the likely wrong ones."""

from collections.abc import Iterator
from enum import Enum, auto

from wmcore.arena.guided.dice import Fallen, Purpose, Wound
from wmcore.davidson.attacks import Attack as Shot
from wmcore.davidson.effects import Jam
from wmcore.davidson.mishaps import Mishap

_WRONG_SUMS = 3


class Slip(Enum):
    NO_MULTIPLIER = auto()
    NO_DIVISOR = auto()
    BONUS_MULTIPLIED = auto()
    DICE_ALONE_MULTIPLIED = auto()
    FLAT_ONCE = auto()
    NO_BONUS = auto()
    HIT_BONUS = auto()
    NO_FLAT = auto()


def _slips(wound: Wound, natural: int, flat: int) -> Iterator[tuple[Slip, int]]:
    harm, rolled = wound.harm, natural + flat
    yield Slip.NO_MULTIPLIER, harm._replace(multiplier=1).dealt(rolled)
    yield Slip.NO_DIVISOR, harm._replace(divisor=1).dealt(rolled)
    yield Slip.BONUS_MULTIPLIED, harm._replace(bonus=harm.bonus * harm.multiplier).dealt(rolled)
    if harm.multiplier > 1:
        yield Slip.DICE_ALONE_MULTIPLIED, harm._replace(multiplier=1).dealt(natural * harm.multiplier + flat)
    yield Slip.FLAT_ONCE, harm.dealt(natural + flat // wound.rolls)
    yield Slip.NO_BONUS, harm._replace(bonus=0).dealt(rolled)
    yield Slip.HIT_BONUS, harm._replace(bonus=harm.bonus + wound.hit_bonus).dealt(rolled)
    yield Slip.NO_FLAT, harm.dealt(natural)


def wrong_damage(fallen: Fallen) -> dict[str, Slip]:
    """Each wrong sum that is offered, with the slip that leads to it."""
    found: dict[str, Slip] = {}
    for slip, damage in _slips(fallen.die.wound, fallen.natural, fallen.die.throw.flat) if fallen.die.wound else ():
        if (reading := f"{damage} damage") != fallen.label and len(found) < _WRONG_SUMS:
            found.setdefault(reading, slip)
    return found


def readings(fallen: Fallen) -> tuple[str, ...]:
    """In an order that gives nothing away. `fallen.label` is the right one, and if it is alone there is no question."""
    die = fallen.die
    if die.purpose is Purpose.DAMAGE:
        return tuple(sorted([fallen.label, *wrong_damage(fallen)], key=lambda reading: int(reading.split()[0])))
    if die.purpose is Purpose.INITIATIVE and die.side:
        return "first", "last", "together"
    labels = [branch.label for branch in die.roll.branches]
    if not die.check:
        return (fallen.label,)
    if die.purpose is not Purpose.ATTACK or "passed" in labels:
        return "failed", "passed"
    jams = isinstance(die.attack, Shot) and die.attack.row.effect(Jam)
    mishaps = [Mishap.WARNING, Mishap.JAM] if jams else [label for label in labels if label in tuple(Mishap)]
    return tuple(dict.fromkeys(map(str, (*mishaps, "miss", "hit", *labels))))
