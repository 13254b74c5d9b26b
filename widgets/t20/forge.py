"""The forge, with its bill."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from widgets.kit import Block, Facts, Inputs, Several, Table, View, amount, calculator, listed, signed, strong
from widgets.shared.wording import opening
from widgets.t20.shared import picked, priced, qualia, rulings, weapon_choice
from wmcore import RuleError, Rules, t20
from wmcore.t20.terms import Property
from wmcore.t20.weapons import Charge, Weapon

_SWALLOW = (Property.DEFENSIVE, Property.DOUBLE, Property.MASTERWORK, Property.REACH)
_FOR_ONE_HEAD = [one for one in Property if one not in (Property.COMBINATION, Property.DOUBLE)]


def _combines(q: Any) -> bool:
    return Property.COMBINATION in (q.properties or ())


class Order(Inputs):
    weapon = weapon_choice("sword, one-handed", lambda one: one.bill)
    properties = Several(
        "Properties, in the order bought", _SWALLOW, tuple(Property), len(Property), blank="No properties"
    )
    second = weapon_choice("crossbow, one-handed", lambda one: one.bill, "Second head", when=_combines)
    second_properties = Several[Property](
        "Bought for the second head beforehand",
        None,
        _FOR_ONE_HEAD,
        len(_FOR_ONE_HEAD),
        blank="No properties",
        when=_combines,
    )


@calculator("t20-forge", "The forge", Order, rulings("price", "handedness", "agile_zen", "combination"))
def forge(q: Order) -> View:
    weapon, bills = picked(q.weapon, q.rules), []
    for one in q.properties or ():
        if one is Property.COMBINATION:
            second = _second_head(q)
            weapon = t20.combine(weapon, second, rules=q.rules)
            bills += [_bill("The second head’s bill", second.bill, q.rules)] * bool(second.properties)
        else:
            weapon = t20.customise(weapon, one, rules=q.rules)
    joined = _combines(q) and weapon.other_head
    heads: list[Block] = [_head(head, q.rules) for head in (weapon.heads if joined else [weapon])]
    name = f"{weapon.name} and {joined.name}" if joined else weapon.name
    return View(
        f"Your {name}{f', with {listed(q.properties)},' if q.properties else ''} costs "
        f"{strong(priced(weapon.price, q.rules))}. It is {strong(weapon.handedness)}"
        f"{', and has two heads' * bool(weapon.other_head)}.",
        [*bills, _bill("The bill", weapon.bill, q.rules), *heads],
    )


def _second_head(q: Order) -> Weapon:
    try:
        return t20.customise(picked(q.second, q.rules), *q.second_properties or (), rules=q.rules)
    except RuleError as error:
        raise RuleError(str(error), "second_properties") from None


def _bill(title: str, bill: Sequence[Charge], rules: Rules) -> Table:
    rows = [(opening(bill[0].item), "–", priced(bill[0].price, rules))]
    for before, line in pairwise(bill):
        so_far: str = amount(before.price.amount, 4)
        if line.added:
            so_far = f"({so_far} + {amount(line.added.amount, 4)})"
        factor = "" if line.item is Property.MASTERWORK else f" × {amount(line.multiplier)}"
        rows.append((line.item, f"{so_far}{factor} × {line.nth}", priced(line.price, rules)))
    note = "The last factor in each line is the number of properties so far." if bill[1:] else ""
    return Table(title, ("Item", "Working", "Price"), rows, len(rows) - 1, note)


def _head(head: Weapon, rules: Rules) -> Facts:
    facts = {
        "Attack": f"{head.key_stat} against {head.defence}",
        "Damage": f"potency {head.potency}, {head.damage_type}",
        "Speed": signed(head.speed),
        "Qualia": qualia(head),
    }
    if head.reach_factor(rules) > 1:
        facts["Threatened reach"] = f"yours × {head.reach_factor(rules)}"
    if increment := head.range_increment(rules):
        facts["Range increment"] = f"{increment} feet{', if thrown' * head.melee}"
    if Property.MASTERWORK in head.properties:
        facts["Masterwork"] = "It can take an enhancement"
    return Facts(f"The finished {head.name}", facts)
