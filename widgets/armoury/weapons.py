"""The list of weapons, and the card for one."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import Any

from widgets.armoury.racks import MENU, OWN, PRINTED_RACKS, RACKS, racked
from widgets.davidson.cards import LASERS, score_for, with_scores
from widgets.davidson.cards import RACK as DAVIDSON
from widgets.davidson.gear.cards import DOUBTFUL
from widgets.davidson.gear.cards import RACK as BLASTS
from widgets.kit import (
    Block,
    Choice,
    Flag,
    Inputs,
    Note,
    Number,
    Part,
    Table,
    View,
    amount,
    calculator,
    count,
    link_to,
    listed,
    strong,
)
from widgets.kit.controls import slug
from widgets.murphy.cards import RACK as MURPHY
from widgets.murphy.cards import in_your_hands
from widgets.shared.characters import Adnd
from widgets.shared.racks import Rack, RackEntry
from widgets.shared.wording import opening
from wmcore import Rank, Rules, adnd
from wmcore.base import Group, Kind
from wmcore.house import own_names
from wmcore.mastery import EFFECTS, TRAINED, Mastery, Profile
from wmcore.rules import PRINTED

_YOURS = " (your own)"
_EVERY = [rack.listing(weapon, rank, Kind.H, PRINTED) for weapon, rack in PRINTED_RACKS.items() for rank in TRAINED]
_EFFECTS = sorted({*EFFECTS, *(name for one in _EVERY for name in one.effects)})
_AGAINST = {
    Kind.H: "a foe with a weapon in hand (H)",
    Kind.M: "a monster or an archer (M)",
    Kind.BOTH: "a foe that is both H and M",
}
_ORDERS: dict[str, Callable[[RackEntry], Any]] = {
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
    effect = Choice[str]("Effect", None, _labelled(_EFFECTS), blank="Any")
    kind = Choice[str]("Kind", None, _labelled([one.kind for one in _EVERY]), blank="Any")
    author = Choice[str]("Rules by", None, _labelled([rack.author for rack in (*RACKS, OWN)]), blank="Anyone")
    order = Choice("Sort by", "damage", _labelled(list(_ORDERS)))
    against = Choice("Against", Kind.H, {Kind.H: "H: hand-held", Kind.M: "M: monsters", Kind.BOTH: "Both kinds"})
    reach = Number("Least range", 0, 0, 1000, step=10, folded=True)
    damage = Number("Least average damage", 0, 0, 100, folded=True)


def _rack(listed_as: str) -> Rack:
    return PRINTED_RACKS.get(listed_as, OWN)


@calculator("armoury", "Find a weapon", Search, ["murphy.disarm"], sees="weapons")
def armoury(q: Search) -> View:
    names = sorted([*PRINTED_RACKS, *(name + _YOURS for name in own_names(q.rules))], key=str.casefold)

    def at(rank: Rank) -> dict[str, RackEntry]:
        every = {name: _rack(name).listing(name.removesuffix(_YOURS), rank, q.against, q.rules) for name in names}
        return {
            name: one
            for name, one in every.items()
            if q.kind in (None, one.kind) and q.effect in (None, *one.effects)
            if q.author in (None, _rack(name).author) and one.reach >= q.reach and one.mean >= q.damage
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
        deals = f", at {only.damage} against {_AGAINST[q.against]}" if only.mean else ""
        return View(f"{fits}: the {strong(name)}{deals}.", body)
    return View(f"{fits}{f': {listed(found)}' * (len(found) <= 6)}. {_hardest(found, q.against)}".strip(), body)


def _hardest(found: dict[str, RackEntry], against: Kind) -> str:
    """One for each author, as their games differ. A blast has no rank, so it is named only where nothing else fits."""
    hitters = sorted((name for name in found if found[name].mean), key=lambda name: -found[name].mean)
    ranked = [name for name in hitters if _rack(name) is not BLASTS]
    rivals = ranked or [name for name in hitters if name not in DOUBTFUL]
    if not rivals:
        return ""
    best: dict[str, str] = {}
    for name in rivals:
        best.setdefault(_rack(name).author, f"the {strong(name.removesuffix(_YOURS))} ({found[name].damage})")
    verdict = f"nothing hits harder than {listed(best.values())}"
    if len(best) > 1:
        verdict = f"the hardest hitters are {listed(f'{one} in {author}’s chart' for author, one in best.items())}"
    if hitters[0] not in rivals:
        verdict = f"{'grenades and blasters' if ranked else f'the doubtful {hitters[0]}'} aside, {verdict}"
    lasers = " Lasers count at one charge." if any(found[name].kind == LASERS for name in rivals) else ""
    return f"Against {_AGAINST[against]}, {verdict}.{lasers}"


def _table(found: dict[str, RackEntry], q: Search) -> Table:
    def section(item: tuple[str, RackEntry]) -> str:
        if q.order == "kind":
            return opening(item[1].kind)
        return "Grenades and blasters, which have no ranks" if _rack(item[0]) is BLASTS else ""

    rows: list[tuple[str, ...]] = []
    shadowed = {slug(name) for name in own_names(q.rules)}
    in_order = sorted(found.items(), key=lambda item: (section(item), _ORDERS[q.order](item[1])))
    for heading, alike in groupby(in_order, section):
        rows += [(heading,)] if heading else []
        for name, one in alike:
            which = {"printed": "yes"} if name in PRINTED_RACKS and slug(name) in shadowed else {}
            link = link_to(opening(name), "weapon-card", "card", weapon=name.removesuffix(_YOURS), rank=q.rank, **which)
            ranges = one.ranges.replace("/", "/\u200b")  # lets a phone break the line there
            effects = ", ".join(filter(None, one.effects.values()))
            rows.append((link, one.damage, amount(one.mean) if one.mean else "–", effects or "–", ranges or "–"))
    columns = ("Weapon", "Damage", "Avg", "Effects", "Range")
    note = f"{count(len(found), 'weapon')} in all. A weapon’s name opens its card."
    return Table(f"At {q.rank} rank, against {_AGAINST[q.against]}", columns, rows, note=note)


def _is_murphys(q: "Card") -> bool:
    return q.shown[1] in (MURPHY, OWN)


def _adds_scores(q: "Card") -> bool:
    return _is_murphys(q) or (q.shown[1] is DAVIDSON and bool(score_for(q.shown[0], q.rules)))


def _as_its_card_counts(who: Profile, rules: Rules) -> Profile:
    """Without what the card does not add, so that “Start from” names that as unused."""
    shown = racked(who.main.weapon, rules) if who.main else []
    if not shown or shown[0][1] in (MURPHY, OWN):
        return who
    if shown[0][1] is DAVIDSON and (score := score_for(shown[0][0], rules)):
        return who.model_copy(update={"strength": "10", "dexterity": 10} | {score: getattr(who, score)})
    plain = tuple(one.model_copy(update={"plus": 0}) for one in who.masteries)
    return who.model_copy(update={"strength": "10", "dexterity": 10, "masteries": plain})


class Card(Inputs):
    weapon = replace(Adnd.weapon, default="halberd", options=MENU)
    printed = Flag("Show the printed weapon of this name", when=lambda q: len(racked(q.weapon, q.rules)) > 1)
    rank = Adnd.rank
    group = replace(Adnd.group, when=_is_murphys)
    my = Part(
        Adnd.only("strength", "dexterity", "weapon_plus"),
        "Your scores and kit",
        folded=True,
        when=_adds_scores,
        narrowed=_as_its_card_counts,
    )

    @property
    def shown(self) -> tuple[str, Rack]:
        return racked(self.weapon, self.rules)[-1 if self.printed else 0]


@calculator("card", "Weapon card", Card, [ruling for rack in RACKS for ruling in rack.rulings])
def card(q: Card) -> View:
    weapon, rack = q.shown
    view = rack.card(weapon, q.rank, q.group, q.rules)
    if not _adds_scores(q):
        return view
    if rack is DAVIDSON:
        held = Mastery(weapon=weapon, rank=q.rank, plus=q.my.weapon_plus)
        who = Profile(name="You", group=Group.WARRIOR, level=1, strength=q.my.strength, dexterity=q.my.dexterity)
        return with_scores(view, who, held, q.rules)
    me = adnd.character(
        q.group, strength=q.my.strength, dexterity=q.my.dexterity, weapon_plus=q.my.weapon_plus, rules=q.rules
    )
    return in_your_hands(view, me, weapon, q.rank, q.rules)
