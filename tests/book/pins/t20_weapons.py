from widgets.kit import signed
from wmcore import Rules, t20
from wmcore.t20.initiative import action_speed
from wmcore.t20.tables import WeaponRow


def pins():
    yield f"speaks of 25 kinds of weapon, but its table has {len(Rules().rows(WeaponRow))}"
    potency = t20.weapon("sword", "two-handed").potency.distribution.low
    low, middle, high = (t20.potency_dice(potency, level) for level in (1, 5, 11))
    yield f"potency {potency}. At level 1 that is {low}, at level 5 it is {middle}, and at level 11 it is {high}"
    knife, hammer, axe, start = t20.weapon("knife"), t20.weapon("hammer"), t20.weapon("axe", "light"), 12
    yield f"knife ({signed(knife.speed)}) and a smith with a hammer ({signed(hammer.speed)})"
    yield f"both have initiative {start}"
    yield f"the thief is on {start + action_speed(knife)} and the smith on {start + action_speed(hammer)}"
    yield f"axe ({signed(axe.speed)}), she would be on {start + action_speed(knife, axe)}"
