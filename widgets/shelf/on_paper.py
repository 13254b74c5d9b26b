"""What a sheet must say for itself, once it has left the page."""

from collections.abc import Iterable

from widgets.kit.rulings import switches_of
from wmcore import Rules


def switched_on(rulings: Iterable[str], rules: Rules) -> str:
    readings = [switch.reading for ruling in rulings for switch in switches_of(ruling) if rules.on(switch.name)]
    return f"Switched on: {'; '.join(readings)}." if readings else ""
