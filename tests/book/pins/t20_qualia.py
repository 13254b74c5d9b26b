from wmcore import Rules, t20
from wmcore.t20.tables import Figure


def pins():
    figures = {row.name: row.value for row in Rules().rows(Figure)}
    yield f"within {figures['area_radius']} feet"
    yield f"natural {figures['high_crit']} or {figures['threat']}"
    yield f"push the target {figures['knockback']} square"
    yield f"defence of {figures['area_defence']}"
    yield f"plus {figures['area_defence_step']} for every {figures['square']} feet"
    first, *others = map(t20.Target.of, (12, 15, 18))
    throw = t20.Attack(t20.weapon("handbomb"), 1, 0, first, distance=20)
    roll = t20.blast(throw, others).roll
    yield f"{throw.distance} feet away, so its defence is {throw.to_land.target}"
    yield "Reflex 12, 15 and 18"
    assert [blow.hit for blow in roll.branch(16).then] == [True, True, False]
    yield "A total of 16 lands the bomb and hits the first two"
    assert throw.to_hit.passes(12)
    yield f"A total of 12 {roll.branch(12).label}s"
