from widgets.kit import signed
from wmcore import adnd, murphy
from wmcore.murphy.rounds import both_ways, damage_per_round
from wmcore.odds.tree import total


def ways(weapon, level, rank="expert"):
    return both_ways(murphy.Attack(adnd.character("warrior", level), weapon, rank, adnd.opponent()))


def pins():
    full, multiple = ways("long sword", 5)
    cycle = murphy.attacks_by_round(multiple)
    yield from (f"rate like {sum(cycle)}/{len(cycle)}", f"at {sum(cycle)}/{len(cycle)}", "A level 5 fighter")
    yield from (f"for {full.dice}. Or", f"each for {multiple.dice}", f"has {signed(total(multiple.to_hit.modifiers))}")
    for weapon in ("pike", "war hammer"):
        usual, hurried = map(damage_per_round, ways(weapon, 5, "skilled"))
        assert usual > hurried
    for crossbow in ("light crossbow", "heavy crossbow"):
        faster = (n for n in range(1, 20) if len({murphy.attacks_by_round(way) for way in ways(crossbow, n)}) > 1)
        yield f"below level {next(faster)}"
