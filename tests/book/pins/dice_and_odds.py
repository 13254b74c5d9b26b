from widgets.kit import amount, percent
from wmcore import dice


def pins():
    two, hundred = dice("2d6"), dice("d%")
    ways = len(dice("d6").outcomes) ** 2
    yield f"a roll from {hundred.low} to {hundred.high}"
    yield f"fall in {ways} ways"
    yield f"add up to 7, so the chance of a 7 is {two.chance(7) * ways} in {ways}, or {percent(two.chance(7))}"
    yield f"makes {two.high}, so its chance is {percent(two.chance(two.high))}"
    yield f"It is {two.mean} for `2d6` and {amount(dice('1d12').mean)} for"
    yield f"{percent(1)} always means certain, and {percent(0)} always"
