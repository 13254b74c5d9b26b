"""Murphy's weapons in the armoury: a line for the list, and a card."""

from dataclasses import replace
from functools import lru_cache

from sympy import Rational

from widgets.kit import Block, Chart, Facts, Guide, Note, Series, Table, View, amount, listed, signed, strong
from widgets.murphy.bonus_words import rank_damage_words
from widgets.murphy.chart import played_cells, printed_damage
from widgets.murphy.effect_words import as_played, explained
from widgets.shared import defence_words
from widgets.shared.racks import Rack, RackEntry, added_to
from widgets.shared.wording import a
from wmcore import Rank, Rules, adnd, murphy
from wmcore.base import Group, Kind
from wmcore.mastery import TRAINED, Band, Weapon, damage_against, find_weapon, steps_down
from wmcore.murphy import Benefits, MultipleAttacks, figure
from wmcore.odds import total
from wmcore.rules import PRINTED

_AGAINST = {Kind.H: "foes with hand-held weapons", Kind.M: "monsters and archers"}


@lru_cache(maxsize=1024)
def listing(weapon: str, rank: Rank, against: Kind, rules: Rules) -> RackEntry:
    row = murphy.chart_row(weapon, rank, rules=rules)
    dice = damage_against(row, against, rules)
    damage = f"{dice} with flight arrows" if row.sheaf_damage else str(dice)
    effects = {effect.name: as_played(effect, rank, rules) for effect in row.effects}
    reach = row.ranges.long if row.ranges else 0
    return RackEntry(
        find_weapon(weapon, rules).kind, damage, dice.distribution.mean, str(row.ranges or ""), reach, effects
    )


def card(weapon: str, rank: Rank, group: Group, rules: Rules) -> View:
    attack = murphy.Attack(adnd.character(group, rules=rules), weapon, rank, adnd.opponent(rules=rules), rules=rules)
    row, bonus = attack.row, total(attack.to_hit.modifiers)
    added = rank_damage_words(attack)
    dice = {
        kind: f"{'half of ' if attack.halved else ''}{damage_against(row, kind, rules)}{added}" for kind in _AGAINST
    }
    damage = strong(dice[Kind.H]) + (f" against H and {strong(dice[Kind.M])} against M" if row.secondary_damage else "")
    facts = {f"Against {kind}": f"{strong(dice[kind])} ({foes})" for kind, foes in _AGAINST.items()}
    if not row.secondary_damage:
        facts = {"Damage": f"{damage} against any opponent"}
    if row.sheaf_damage:
        sheaf = f"half of {row.sheaf_damage}" if attack.halved else str(row.sheaf_damage)
        sheaf += added
        damage += f" with flight arrows or {strong(sheaf)} with sheaf arrows"
        facts = {"Damage": damage}
    facts |= {"To hit": f"{strong(signed(bonus))} for {a(group)}", "Range": _range(attack), "Attacks": _attacks(attack)}
    if attack.guard.ac_bonus:
        facts["Armour class"] = f"{strong(attack.guard.ac_bonus)} better, with this weapon in hand"
    if row.defence:
        facts["Defence"] = f"Armour class is {defence_words.in_full(row.defence)}"
    special = {as_played(effect, rank, rules): explained(effect, rank, rules) for effect in row.effects}
    special |= dict.fromkeys(row.unmodelled, "Not in the odds: the book has no rule for it, so it is for your DM.")
    special |= _despair(rank, rules)
    body: list[Block] = [Facts("In play", facts), *([Facts("Special effects", special)] if special else [])]
    has = f", with {listed(effect.name for effect in row.effects)}" if row.effects else ""
    return View(
        f"At {rank} rank, the {weapon} deals {damage} at {strong(signed(bonus))} to hit{has}.",
        [*body, *_growth(weapon, rank, rules)],
    )


def in_your_hands(plain_card: View, me: adnd.Character, weapon: str, rank: Rank, rules: Rules) -> View:
    """A card, with what scores and magic add to it, if anything."""
    mine = murphy.Attack(me, weapon, rank, adnd.opponent(rules=rules), rules=rules)
    plain = replace(mine, attacker=adnd.character(me.group, rules=rules))
    added = {
        "To hit": mine.to_hit.modifiers,
        "Damage": [m for m in mine.damage_modifiers if m not in plain.damage_modifiers],
    }
    if total(added["To hit"]) == total(plain.to_hit.modifiers) and not total(added["Damage"]):
        return plain_card
    sums = {name: strong(signed(total(modifiers))) for name, modifiers in added.items()}
    facts = {
        name: "; ".join([f"{sums[name]} in all", *(f"{signed(m.value)} for {m.label}" for m in modifiers if m.value)])
        for name, modifiers in added.items()
    }
    yours = f"With your scores and magic it is {sums['To hit']} to hit, and {sums['Damage']} to the damage."
    return added_to(plain_card, yours, Facts("In your hands", facts))


def _range(attack: murphy.Attack) -> str:
    ranges, rules = attack.row.ranges, attack.rules
    if ranges is None:
        thrown = [rank for rank in TRAINED[attack.rank :] if murphy.chart_row(attack.weapon, rank, rules=rules).ranges]
        return f"Melee only; it can be thrown from {thrown[0]} on" if thrown else "Melee only"
    bands = [
        f"to {edge} at {signed(adnd.figure(str(band), rules))}" for band, edge in zip(Band, ranges, strict=True) if edge
    ]
    if attack.bow_specialist:
        nearest, furthest, bonus = (figure(f"point_blank_{name}", rules) for name in ("from", "to", "bonus"))
        bands[-1] += f". Point blank, {nearest} to {furthest} feet, is {signed(bonus)}"
    return f"In yards{', thrown' if attack.band is None else ''}: {', '.join(bands)}"


def _attacks(attack: murphy.Attack) -> str:
    modes = {"in melee": attack} if attack.band is None else {"": attack}
    if attack.band is None and attack.row.ranges:
        modes["thrown"] = replace(attack, distance=1)

    def rates(multiple: bool, level: int) -> list[Rational]:
        me = attack.attacker.typed_over(level=level)
        cycles = (murphy.attacks_by_round(replace(one, attacker=me, multiple=multiple)) for one in modes.values())
        return [Rational(sum(cycle), len(cycle)) for cycle in cycles]

    def worded(multiple: bool, level: int) -> str:
        usual, *thrown = rates(multiple, level)
        return str(usual) + "".join(f" ({other} thrown)" for other in thrown if other != usual)

    first, *later = (row.level for row in attack.rules.rows(adnd.WarriorRate))
    words = f"{worded(False, first)} a round"
    if rates(False, later[-1]) != rates(False, first):
        words += "".join(f"; {worded(False, level)} from level {level}" for level in later)
    if attack.bow_specialist:
        return f"{words}. A nocked arrow flies before initiative"
    if attack.multiple_attacks_problem:
        return words
    levels = sorted({row.level for row in attack.rules.rows(MultipleAttacks)})
    lower = replace(attack, multiple=True)
    weaker = ("half of " if lower.halved else "") + printed_damage(
        murphy.chart_row(attack.weapon, lower.damage_rank, rules=attack.rules), attack.rules
    )
    weaker += rank_damage_words(lower)
    faster = "; ".join(f"{worded(True, level)} from level {level}" for level in levels)
    return f"{words}. Or multiple attacks, for {weaker} each: {faster}"


def _despair(rank: Rank, rules: Rules) -> dict[str, str]:
    if not (limit := rules.find(Benefits, rank).despair_hit_dice):
        return {}
    whom = f"up to {limit} hit dice of foes, none over {figure('despair_each', rules)},"
    if rules.on("murphy.despair_each"):
        whom = f"foes of up to {limit} hit dice each"
    return {
        "Despair": f"Once a fight, {whom} must check morale if they are cleverer than animals. It takes a natural 20, "
        "maximum damage, two disarms in a round, or a round against several foes in which deflects keep you unhurt."
    }


def _growth(weapon: str, rank: Rank, rules: Rules) -> list[Block]:
    rows = [murphy.chart_row(weapon, one, rules=rules) for one in TRAINED]
    bonus = {one: rules.find(Benefits, one).damage_bonus for one in TRAINED}
    means = {
        kind: {int(row.rank): damage_against(row, kind, rules).distribution.mean + bonus[row.rank] for row in rows}
        for kind in _AGAINST
    }
    lines = [Series(f"Against {kind}", points) for kind, points in means.items()]
    chart = Chart(
        "How the damage grows",
        "Rank",
        "Average damage",
        lines if means[Kind.H] != means[Kind.M] else [Series("Average damage", means[Kind.H])],
        [Guide(int(rank), "Your rank")] if rank else [],
        amount,
        x_names={int(one): str(one).replace("Grand Master", "Grand M.") for one in TRAINED},
    )
    as_printed = " The chart is printed so, and the book keeps it." if PRINTED.get(Weapon, weapon) else ""
    falls = [
        Note(
            f"{strong(f'{step.rank} is a step down')} against {step.kind}: {step.after} averages "
            f"{amount(step.after.distribution.mean)}, where the rank before had {step.before} and "
            f"{amount(step.before.distribution.mean)}.{as_printed}"
        )
        for step in steps_down(weapon, rules)
    ]
    cells = [played_cells(row, rules) for row in rows]
    key = defence_words.KEY if any(row.defence for row in rows) else ""
    if added := [f"{signed(points)} at {one}" for one, points in bonus.items() if points]:
        key = f"Add the house rules’ bonus to this damage: {listed(added)}. {key}".strip()
    table = Table("Rank by rank", ("Rank", "Damage", "Effects", "Ranges"), cells, rank - 1 if rank else None, key)
    return [chart, *falls, table]


_RULINGS = ("unskilled", "multiple_attacks", "stun", "knockout", "entangle", "disarm", "despair_limits")
RACK = Rack(
    "Ron Murphy", [one.name for one in PRINTED.rows(Weapon)], [f"murphy.{name}" for name in _RULINGS], listing, card
)
