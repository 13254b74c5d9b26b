from widgets.kit import gold, listed, percent, signed, weeks
from wmcore import Rules, adnd, murphy
from wmcore.base.groups import Group
from wmcore.mastery.ranks import TRAINED
from wmcore.murphy.tables import GroupRow, figure
from wmcore.odds.tree import total


def pins():
    def attack(rank, group="warrior", weapon="long sword", foe="bandit"):
        return murphy.Attack(adnd.character(group), weapon, rank, adnd.opponent(foe))

    def bonus(rank, group="warrior"):
        return signed(total(attack(rank, group).to_hit.modifiers))

    yield f"A warrior has {bonus('skilled')} at Skilled"
    warrior, priest, wizard = (bonus("unskilled", group) for group in ("warrior", "priest", "wizard"))
    yield f"{warrior} for a warrior, {priest} for a priest or rogue, and {wizard} for a wizard"
    expert = attack("expert")
    yield f"“{expert.dice}, {expert.effect('deflect')}, Disarm”"
    yield f"{bonus('expert')} to hit, and rolls {expert.dice} where a beginner rolls {attack('basic').dice}"
    yield f"deals {attack('master', weapon='halberd').dice} to a bandit"
    yield f"she deals {attack('master', weapon='halberd', foe='wolf').dice}"
    row, banked = Rules().find(GroupRow, Group.WARRIOR), figure("finishing_bonus", Rules())
    yield f"starts with {row.starting_slots}, and gains one every {row.levels_per_slot} levels"
    yield f"holds {listed(map(murphy.slots_for, TRAINED))} slots"
    yield f"bank {banked} points"
    first, second = (murphy.course("skilled", "master", bonus=points) for points in (0, banked))
    yield f"At level {row.levels_per_slot} a Skilled warrior"
    yield f"costs {gold(first.gold)} (gold pieces) and takes {weeks(first.weeks)}"
    yield f"with a chance of {percent(first.chance)}"
    yield f"her chance is {percent(second.chance)}"
