"""The state that a gun is in, and what goes wrong with it on a low roll."""

from enum import StrEnum
from typing import NamedTuple

from wmcore.davidson.combat_tables import figure
from wmcore.davidson.effects import Cool, Jam, Misfire, Overheat
from wmcore.davidson.weapons import ChartRow
from wmcore.rules import Rules


class Mishap(StrEnum):
    MISFIRE = "misfire"
    HANG_FIRE = "hang fire"
    WARNING = "warning"
    JAM = "jam"
    OVERHEATED = "overheated"


class GunState(NamedTuple):
    """`pulls` and `hang_fires` are counted since the last cleaning, and `heat` is that of earlier rounds."""

    pulls: int = 0
    hang_fires: int = 0
    warned: bool = False
    heat: int = 0

    def fouling(self, rules: Rules) -> int:
        """The steps by which misfire and hang fire have moved up the die."""
        return self.pulls // figure("pulls_to_foul", rules) + self.hang_fires

    def after_pull(self, mishap: Mishap | None) -> "GunState":
        """A black powder gun after a pull of the trigger, with a misfire cleared."""
        if mishap is Mishap.MISFIRE:
            return GunState()
        return GunState(self.pulls + 1, self.hang_fires + (mishap is Mishap.HANG_FIRE))


FRESH = GunState()


def powder_mishaps(gun: GunState, rules: Rules) -> tuple[Mishap, ...]:
    return (Mishap.MISFIRE,) * (figure("misfire", rules) + gun.fouling(rules)) + (Mishap.HANG_FIRE,)


def mishaps(row: ChartRow, gun: GunState, rules: Rules) -> tuple[Mishap, ...]:
    """What goes wrong on a natural 1, a natural 2 and so on, for as long as anything does."""
    if row.effect(Misfire):
        return powder_mishaps(gun, rules)
    if row.effect(Jam):
        return (Mishap.JAM if gun.warned else Mishap.WARNING,) * figure("jam", rules)
    if row.effect(Overheat):
        return (Mishap.OVERHEATED,) * (gun.heat - rules.on("davidson.strictly_under"))
    return ()


def heat_after(row: ChartRow, heat: int, spent: int) -> int:
    """A laser's heat after a round in which it spent so many charges."""
    cooling = row.effect(Cool)
    return max(heat + spent - (cooling.charges if cooling else 0), 0)
