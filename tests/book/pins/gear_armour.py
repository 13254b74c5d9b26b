from widgets.davidson.gear.armour import portable_sources
from widgets.davidson.gear.wording import span
from widgets.kit import amount, signed
from wmcore import Rules, davidson
from wmcore.davidson import combat_tables
from wmcore.davidson.power import charges_a_day, rounds_of_power


def pins():
    def figure(name):
        return combat_tables.figure(name, Rules())

    suit, trooper = davidson.Outfit(suit="battle armour"), davidson.Outfit(suit="battle armour", shield="power shield")
    yield "GAZ10"
    yield f"AC {suit.ac()} with an energy clip in it, and AC {suit.ac(powered=False)} without"
    yield f"the usual {signed(trooper.ac() - suit.ac())} to AC"
    yield f"The field is AC {davidson.Outfit(screen=True).ac()}"
    yield f"on a 1 on a d{figure('holo_detection_die')}"
    yield f"up to {figure('holo_height')} feet taller"
    yield f"last {figure('holo_weeks')} weeks"
    yield f"store {figure('holo_stored')} likenesses"
    yield f"stands {figure('holo_offset')} feet away. That is worth {signed(figure('displacement'))} to AC"
    alone, both = (span(rounds_of_power(portable_sources(Rules())["power clip"], w.draws)) for w in (suit, trooper))
    yield f"for AC {amount(trooper.ac())}. The suit alone would run for {alone} on"
    yield f"draw {charges_a_day(trooper.draws)} charges a day, and drain a clip in {both}"
    points, most = figure("screen_points"), figure("screen_charges")
    yield f"spends 1 charge to absorb each {points} points. It can spend {most} charges in a round"
    yield f"stop {1000 - davidson.absorb(1000).through} points at most"
    first = davidson.absorb(13)
    second = davidson.absorb(16, spent=first.charges)
    assert first.charges + second.charges == most
    yield f"for 13. The screen spends {first.charges} charges, and you take {first.through}"
    yield f"for 16, which costs {second.charges} charges and lets {second.through} through"
    yield f"A blow of {points - 1} or less"
