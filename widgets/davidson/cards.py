"""Davidson's weapons in the armoury: a line for the list, and a card."""

from functools import lru_cache

from sympy import S

from widgets.davidson.guns.charts import SHORT_RANKS, handling, printed_damage
from widgets.davidson.guns.effect_words import explained
from widgets.davidson.guns.shared import rulings
from widgets.kit import Block, Chart, Facts, Guide, Series, Table, View, amount, count, listed, signed, strong
from widgets.shared.characters import CLASSES
from widgets.shared.racks import Rack, RackEntry, added_to
from widgets.shared.wording import opening
from wmcore import Rank, Rules, davidson
from wmcore.base import Group, Kind
from wmcore.davidson import (
    ChartRow,
    Family,
    MeleeBonus,
    StandIn,
    Weapon,
    barred,
    effects,
    every_weapon,
    figure,
    find_weapon,
    longest_burst,
    spans,
)
from wmcore.mastery import TRAINED, Band, Effect, Mastery, Profile
from wmcore.odds import total
from wmcore.rules import PRINTED

LASERS = "laser gun"
_KINDS = {"modern": "modern gun", "laser": LASERS, "launcher": "gyrojet gun", "hand weapon": "stand-in"}
_ARMOUR = {
    "close": "Ordinary armour and shields are ignored at short range",
    "far": "All worn armour, even modern or high-tech, is ignored at medium and long range",
}
_FAMILY_NOTES = {
    "needler": "It does nothing to a creature that is immune to poison",
    "laser blade": "It can be thrown only if it runs on a clip",
}


def _kind(weapon: Weapon) -> str:
    return _KINDS.get(weapon.family, weapon.family + (" gun" if weapon.is_gun else ""))


def _in_brief(effect: Effect) -> str:
    """A line of the list has no room for figures, or for an effect that always comes with another."""
    if isinstance(effect, effects.HangFire | effects.Fouling | effects.Cool):
        return ""
    if isinstance(effect, effects.HalfDamage):
        return "Half damage close up"
    return f"×{effect.times}" if isinstance(effect, effects.DamageMultiplier) else opening(effect.name)


@lru_cache(maxsize=1024)
def listing(weapon: str, rank: Rank, against: Kind, rules: Rules) -> RackEntry:
    entry, row = find_weapon(weapon, rules), davidson.chart_row(weapon, rank, rules=rules)
    dice = row.damage_against(entry, against)
    return RackEntry(
        _kind(entry),
        str(dice or "grenade") + (" a charge" if entry.most_charges else ""),
        dice.distribution.mean if dice else S.Zero,
        str(row.ranges or ""),
        row.ranges.long if row.ranges else 0,
        {effect.name: _in_brief(effect) for effect in row.effects},
    )


def card(weapon: str, rank: Rank, group: Group, rules: Rules) -> View:
    entry, row = find_weapon(weapon, rules), davidson.chart_row(weapon, rank, rules=rules)
    damage, to_hit = _damage(entry, row), _to_hit(entry, row, rules)
    facts = {"Damage": opening(damage), "To hit": to_hit, "Range": _range(entry, row, rules), **_handling(entry, rules)}
    special = {str(effect): explained(effect, rules, poisoned=entry.family == "needler") for effect in row.effects}
    body: list[Block] = [
        Facts("In play, in Classic D&D", facts),
        *([Facts("Special effects", special)] if special else []),
    ]
    return View(
        f"If you are {rank} with the {weapon}, you attack at {to_hit} and deal {damage}.",
        [*body, *_growth(entry, rank, rules)],
    )


def score_for(weapon: str, rules: Rules) -> str | None:
    """The ability that its card adds. A launcher's damage is its grenade's, so its card adds nothing."""
    if not davidson.chart_row(weapon, Rank.BASIC, rules=rules).damage:
        return None
    return "dexterity" if find_weapon(weapon, rules).is_gun else "strength"


def with_scores(plain_card: View, who: Profile, held: Mastery, rules: Rules) -> View:
    mine, plain = (
        davidson.Attack(wielder, held.weapon, held.rank, davidson.target("orc", rules=rules), rules=rules)
        for wielder in (davidson.wielder_of(who, held), davidson.Wielder())
    )
    added = {
        "To hit": [one for one in mine.to_hit.modifiers if one.value and one not in plain.to_hit.modifiers],
        "Damage": list(mine.damage_modifiers),
    }
    if not any(added.values()):
        return plain_card
    sums = {name: strong(signed(total(modifiers))) for name, modifiers in added.items()}
    facts = {
        name: "; ".join(f"{signed(one.value)} for {one.label}" for one in modifiers)
        for name, modifiers in added.items()
        if modifiers
    }
    yours = f"Your scores and magic add {sums['To hit']} to hit, and {sums['Damage']} to the damage."
    return added_to(plain_card, yours, Facts("Added in your hands", facts))


def _kinds(weapon: Weapon) -> tuple[Kind, Kind]:
    """The primary kind of opponent, then the other."""
    return (Kind.M, Kind.H) if weapon.primary == "M" else (Kind.H, Kind.M)


def _damage(weapon: Weapon, row: ChartRow) -> str:
    if not row.damage:
        return "the grenade’s damage"

    def against(kind: Kind) -> str:
        return strong(f"{'' if row.rank else 'half of '}{row.damage_against(weapon, kind)}")

    if row.secondary_damage:
        return listed(f"{against(kind)} against {kind}" for kind in _kinds(weapon))
    return against(Kind.H) + (" for each charge" if weapon.most_charges else "")


def _to_hit(weapon: Weapon, row: ChartRow, rules: Rules) -> str:
    bonus = rules.find(MeleeBonus, row.rank)
    if row.hit is not None or weapon.primary == "A" or bonus.primary == bonus.secondary:
        return strong(signed(bonus.primary if row.hit is None else row.hit))
    return f"{strong(signed(bonus.primary))} ({signed(bonus.secondary)} against {_kinds(weapon)[1]})"


def _range(weapon: Weapon, row: ChartRow, rules: Rules) -> str:
    if not row.ranges:
        thrown = [rank for rank in TRAINED if davidson.chart_row(weapon.name, rank, rules=rules).ranges]
        return f"Melee only; it can be thrown from {thrown[0]} on" if thrown else "Melee only"
    nearest = Band.SHORT if row.ranges.short else Band.MEDIUM
    bands = (f"to {far} at {signed(figure(str(max(band, nearest)), rules))}" for band, (_, far) in spans(row).items())
    return f"In feet{'' if weapon.is_gun else ', thrown'}: {', '.join(bands)}"


def _handling(weapon: Weapon, rules: Rules) -> dict[str, str]:
    family, facts = rules.find(Family, weapon.family), {"Handling": opening(", ".join(handling(weapon)))}
    if weapon.is_gun and weapon.rounds == 1:
        plain = longest_burst(weapon, False, rules)
        automatic = f"; up to {longest_burst(weapon, True, rules)} if automatic" if family.automatic else ""
        if plain > 1 or automatic:
            each = f", at {signed(figure('burst', rules))} for each shot"
            facts["Bursts"] = (f"Up to {plain}" if plain > 1 else "Single shots") + automatic + each
    if weapon.charge_cost and not weapon.is_gun:
        facts["Power"] = (
            f"{count(weapon.charge_cost, 'charge')} {'a punch' if isinstance(weapon, StandIn) else 'a round'}"
        )
    if family.ignores_armour in _ARMOUR and weapon.family != "launcher":
        facts["Armour"] = _ARMOUR[family.ignores_armour]
    if family.hits_as_plus:
        facts["Magic"] = f"It harms creatures that need a weapon of up to {signed(family.hits_as_plus)}"
    if weapon.family in _FAMILY_NOTES:
        facts["Limit"] = _FAMILY_NOTES[weapon.family]
    if isinstance(weapon, StandIn):
        facts["Chart"] = f"It is used as {weapon.counts_as}. The figures are borrowed, and are not Davidson’s"
    if closed := [name for name in CLASSES if barred(name, weapon.name, rules=rules)]:
        facts["Not allowed for"] = opening(listed(f"{name}s" for name in closed))
    return facts


def _growth(weapon: Weapon, rank: Rank, rules: Rules) -> list[Block]:
    rows = [davidson.chart_row(weapon.name, one, rules=rules) for one in TRAINED]
    cells = [
        (SHORT_RANKS[row.rank], _to_hit(weapon, row, rules), printed_damage(row, weapon), str(row.ranges or "–"))
        for row in rows
    ]
    table = Table("Rank by rank", ("Rank", "To hit", "Damage", "Ranges"), cells, rank - 1 if rank else None)
    if not rows[0].damage:
        return [table]
    kinds = _kinds(weapon) if rows[-1].secondary_damage else (Kind.H,)
    lines = [
        Series(
            f"Against {kind}" if kinds[1:] else "Average damage",
            {int(one): listing(weapon.name, one, kind, rules).mean for one in TRAINED},
        )
        for kind in kinds
    ]
    guides = [Guide(int(rank), "Your rank")] if rank else []
    names = {int(one): SHORT_RANKS[one] for one in TRAINED}
    return [Chart("How the damage grows", "Rank", "Average damage", lines, guides, amount, x_names=names), table]


RACK = Rack(
    "Cab Davidson",
    [one.name for one in every_weapon(PRINTED)],
    rulings("unskilled", "fouling", "burst_size", "overheating", "stand_ins"),
    listing,
    card,
)
