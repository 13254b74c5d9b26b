from widgets.kit import percent
from wmcore import Rules, davidson
from wmcore.davidson.combat_tables import figure
from wmcore.davidson.mishaps import powder_mishaps
from wmcore.davidson.powder import shots_by_round


def pins():
    rules = Rules()
    yield f"about {figure('match_an_hour', rules)} foot an hour"
    before, after = (davidson.chart_row("matchlock caliver", rank).ranges.long for rank in ("master", "grand master"))
    yield f"from {before} to {after} at Grand Master"
    veteran = davidson.Attack(davidson.Wielder("fighter", 25), "flintlock rifle", "basic", davidson.target())
    assert (veteran.attacks_a_round, shots_by_round(veteran, 3)) == (3, [1, 1, 1])
    yield f"A rate of fire of {veteran.entry.rate_of_fire} means"
    yield f"A level {veteran.wielder.level} fighter"
    yield "levels {}, {} and {}".format(*(figure(f"{nth}_attack", rules) for nth in ("second", "third", "fourth")))
    yield from (f"A {face} is a {what}" for face, what in enumerate(powder_mishaps(davidson.GunState(), rules), 1))
    yield f"takes {figure('clearing_misfire', rules)} rounds"
    yield f"every {figure('pulls_to_foul', rules)} shots"
    yield f"a minute, or {figure('cleaning', rules)} rounds"
    hang = len(powder_mishaps(davidson.GunState(pulls=4, hang_fires=1), rules))
    yield f"misfires on 1–{hang - 1} and hangs fire on {hang}"
    within = davidson.pulls_to_misfire().at_most
    yield f"first 6 shots {percent(within(6))} of the time, and within 12 it is {percent(within(12))}"
