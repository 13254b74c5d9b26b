"""The list of weapons, and the card for one."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from widgets.davidson.cards import LASERS
from widgets.davidson.cards import RACK as DAVIDSON
from widgets.davidson.gear.cards import DOUBTFUL
from widgets.davidson.gear.cards import RACK as BLASTS
from widgets.kit import (
    Block,
    Choice,
    Inputs,
    Note,
    Number,
    Table,
    View,
    amount,
    calculator,
    count,
    link_to,
    listed,
    strong,
)
from widgets.murphy.cards import RACK as MURPHY
from widgets.shared.racks import Listing
from widgets.shared.wording import GROUPS, opening
from wmcore import Rank, Rules
from wmcore.base.creatures import Kind
from wmcore.base.groups import Group
from wmcore.house.characters import Profile
from wmcore.mastery.ranks import TRAINED
from wmcore.rules import PRINTED

RACKS = (MURPHY, DAVIDSON, BLASTS)
_RACK_OF = {weapon: rack for rack in RACKS for weapon in rack.weapons}
_EVERY = [rack.listing(weapon, rank, Kind.H, PRINTED) for weapon, rack in _RACK_OF.items() for rank in TRAINED]
_ORDERS: dict[str, Callable[[Listing], Any]] = {
    "damage": lambda one: -one.mean,
    "range": lambda one: -one.reach,
    "kind": lambda one: one.kind,
    "effects": lambda one: -len(one.effects),
    "name": lambda one: 0,
}


def _labelled(names: list[str]) -> dict[str, str]:
    return {name: opening(name) for name in names}


class Search(Inputs):
    rank = Choice("Rank", Rank.EXPERT, TRAINED)
    effect = Choice[str]("Effect", None, _labelled(sorted(name for one in _EVERY for name in one.effects)), blank="Any")
    kind = Choice[str]("Kind", None, _labelled([one.kind for one in _EVERY]), blank="Any")
    author = Choice[str]("Rules by", None, [rack.author for rack in RACKS], blank="Anyone")
    order = Choice("Sort by", "damage", _labelled(list(_ORDERS)))
    against = Choice(
        "Against", Kind.H, {Kind.H: "H: hand-held", Kind.M: "M: monsters", Kind.BOTH: "Both kinds"}, folded=True
    )
    reach = Number("Least range", 0, 0, 1000, step=10, folded=True)
    damage = Number("Least mean damage", 0, 0, 100, folded=True)


@calculator("armoury", "Find a weapon", Search)
def armoury(q: Search) -> View:
    def at(rank: Rank) -> dict[str, Listing]:
        every = {name: _RACK_OF[name].listing(name, rank, q.against, q.rules) for name in sorted(_RACK_OF)}
        return {
            name: one
            for name, one in every.items()
            if q.kind in (None, one.kind) and q.effect in (None, *one.effects)
            if q.author in (None, _RACK_OF[name].author) and one.reach >= q.reach and one.mean >= q.damage
        }

    found = at(q.rank)
    later = {name: rank for rank in reversed(TRAINED) if rank > q.rank for name in at(rank) if name not in found}
    body: list[Block] = [_table(found, q)] if found else []
    if later:
        body.append(Note(f"At a higher rank: {listed(f'{name} ({rank})' for name, rank in sorted(later.items()))}."))
    if not found:
        return View(f"{strong('No weapon')} fits at {q.rank} rank.", body)
    fits = f"{strong(count(len(found), 'weapon fits', 'weapons fit'))} at {q.rank} rank"
    if len(found) == 1:
        [(name, only)] = found.items()
        return View(f"{fits}: the {strong(name)}{f', at {only.damage}' * bool(only.mean)}.", body)
    return View(f"{fits}{f': {listed(found)}' * (len(found) <= 6)}. {_hardest(found)}".strip(), body)


def _hardest(found: dict[str, Listing]) -> str:
    """One for each author, as their games differ. A blast has no rank, so it is named only where nothing else fits."""
    hitters = sorted((name for name in found if found[name].mean), key=lambda name: -found[name].mean)
    ranked = [name for name in hitters if _RACK_OF[name] is not BLASTS]
    rivals = ranked or [name for name in hitters if name not in DOUBTFUL]
    if not rivals:
        return ""
    best: dict[str, str] = {}
    for name in rivals:
        best.setdefault(_RACK_OF[name].author, f"the {strong(name)} ({found[name].damage})")
    verdict = f"nothing hits harder than {listed(best.values())}"
    if len(best) > 1:
        verdict = f"the hardest hitters are {listed(f'{one} for {author}' for author, one in best.items())}"
    if hitters[0] not in rivals:
        verdict = f"{'grenades and blasters' if ranked else f'the doubtful {hitters[0]}'} aside, {verdict}"
    return f"{opening(verdict)}." + " Lasers count at one charge." * any(found[name].kind == LASERS for name in rivals)


def _table(found: dict[str, Listing], q: Search) -> Table:
    def section(item: tuple[str, Listing]) -> str:
        if q.order == "kind":
            return opening(item[1].kind)
        return "Grenades and blasters, which have no ranks" * (_RACK_OF[item[0]] is BLASTS)

    rows: list[tuple[str, ...]] = []
    in_order = sorted(found.items(), key=lambda item: (section(item), _ORDERS[q.order](item[1])))
    for heading, alike in groupby(in_order, section):
        rows += [(heading,)] if heading else []
        for name, one in alike:
            link = link_to(opening(name), "weapon-card", "card", weapon=name, rank=q.rank)
            ranges = one.ranges.replace("/", "/\u200b")  # lets a phone break the line there
            effects = ", ".join(filter(None, one.effects.values()))
            rows.append((link, one.damage, amount(one.mean) if one.mean else "–", effects or "–", ranges or "–"))
    columns = ("Weapon", "Damage", "Mean", "Effects", "Range")
    return Table(f"At {q.rank} rank", columns, rows, note="A weapon’s name opens its card.")


class Card(Inputs):
    weapon = Choice("Weapon", "halberd", _labelled(sorted(_RACK_OF)))
    rank = Choice("Rank", Rank.EXPERT, tuple(Rank))
    group = Choice("Group", Group.WARRIOR, GROUPS, when=lambda q: _RACK_OF[q.weapon] is MURPHY)

    @staticmethod
    def from_character(who: Profile, rules: Rules) -> dict[str, object]:
        return who.arms | {"group": who.group}


@calculator("card", "Weapon card", Card, [ruling for rack in RACKS for ruling in rack.rulings])
def card(q: Card) -> View:
    return _RACK_OF[q.weapon].card(q.weapon, q.rank, q.group, q.rules)
