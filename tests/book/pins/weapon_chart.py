from widgets.kit import signed
from wmcore import Rank, Rules, murphy
from wmcore.mastery.chart import ChartRow, Weapon
from wmcore.mastery.effects import Hook, Slow


def pins():
    rows, halberd = Rules().rows(ChartRow), murphy.chart_row("halberd", "expert")
    assert min(row.rank for row in rows if row.secondary_damage) is Rank.MASTER
    assert not any(row.effect(Slow) for row in rows)
    yield f"all {len(Rules().rows(Weapon))} weapons"
    yield f"deals {halberd.damage}. It can hook, with the victim saving at {signed(halberd.effect(Hook).save)}"
