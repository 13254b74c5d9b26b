"""What a character's sheet says of a weapon that Murphy's rules do not play: a gun, or any in Classic."""

from dataclasses import replace
from typing import NamedTuple

from wmcore.arena.gun_and_bow import guns_in_adnd
from wmcore.base import adnd, classic
from wmcore.base.conversion import Game
from wmcore.base.creatures import Kind
from wmcore.davidson import weapons as davidsons
from wmcore.davidson.attacks import Attack
from wmcore.davidson.characters import wielder_of
from wmcore.davidson.combat_tables import figure
from wmcore.davidson.effects import Misfire
from wmcore.davidson.targets import target
from wmcore.mastery import chart
from wmcore.mastery.characters import Mastery, Profile
from wmcore.mastery.classic_chart import ClassicWeapon, hit_bonus
from wmcore.mastery.hands import is_two_handed
from wmcore.mastery.ranges import Band
from wmcore.mastery.ranks import Rank
from wmcore.nuttman import chart as classics
from wmcore.odds.notation import Dice
from wmcore.odds.tree import total
from wmcore.rules import Rules

KINDS = (Kind.H, Kind.M)


class WeaponFigures(NamedTuple):
    """In melee, or for a missile at short range. `thac0` and `damage` are empty where a grenade decides them.

    `game` is the one whose figures these are, which is Classic wherever 2nd edition has none for the weapon.
    """

    game: Game
    row: chart.ChartRow | davidsons.ChartRow
    thac0: dict[Kind, int]
    damage: dict[Kind, Dice]
    added: int

    @staticmethod
    def divisor(rank: Rank) -> int:
        """Of the dice, before anything is added. A loss at some one range is among the row's effects."""
        return 1 if rank else 2


def _of_other_charts(rules: Rules) -> tuple[chart.Weapon | davidsons.Weapon, ...]:
    return (*rules.rows(ClassicWeapon), *davidsons.every_weapon(rules))


def entry_of(held: Mastery, rules: Rules) -> chart.Weapon | davidsons.Weapon | None:
    """On whichever chart has it. None for an own weapon that the table no longer has.

    Other charts' names must match to the letter, so that a lost “Bayonet” of the table's own is not Davidson's.
    """
    return held.entry(rules) or next((one for one in _of_other_charts(rules) if one.name == held.weapon), None)


def is_shot(weapon: str, rules: Rules) -> bool:
    """Whether it can run out: a gun, or a weapon that is shot or made to be thrown."""
    entry = entry_of(Mastery(weapon=weapon, rank=Rank.BASIC), rules)
    return (
        entry.is_gun
        if isinstance(entry, davidsons.Weapon)
        else bool(entry and entry.kind in ("missile", "easily thrown"))
    )


def takes_both_hands(held: Mastery, game: Game, rules: Rules) -> bool:
    entry = entry_of(held, rules)
    return entry.is_two_handed if isinstance(entry, davidsons.Weapon) else is_two_handed(entry, game, rules)


def respelt(who: Profile, rules: Rules) -> Profile:
    """With each weapon that is not on the table's chart named as Classic's or Davidson's names it, if one does."""
    names = {chart.letters(one.name): one.name for one in _of_other_charts(rules)}

    def spelt(held: Mastery) -> str:
        return held.weapon if held.entry(rules) else names.get(chart.letters(held.weapon), held.weapon)

    return who.changed(masteries=[dict(one) | {"weapon": spelt(one)} for one in who.masteries])


def figures_of(who: Profile, held: Mastery, rules: Rules) -> WeaponFigures:
    if isinstance(entry := entry_of(held, rules), davidsons.Weapon):
        return _davidsons(who, held, entry, rules)
    rules, me = rules.switched("nuttman.murphys_chart", on=False), who.in_game("classic")
    weapon, row = classics.find_weapon(held.weapon, rules), classics.chart_row(held.weapon, held.rank, rules)
    strength = bonus = classic.adjustment(me.strength_score, rules)
    if weapon.kind == "missile":
        strength, bonus = 0, classic.adjustment(me.dexterity, rules) + figure(str(Band.SHORT), rules)
        bonus += 0 if held.rank else classic.UNSKILLED_MISSILE
    thac0 = classic.thac0(me.classic_class, me.level, rules) - bonus - held.plus
    return WeaponFigures(
        "classic",
        row,
        {kind: thac0 - hit_bonus(weapon, held.rank, kind, rules) for kind in KINDS},
        {kind: chart.damage_of(weapon, row, kind) for kind in KINDS},
        strength + held.plus,
    )


def _davidsons(who: Profile, held: Mastery, entry: davidsons.Weapon, rules: Rules) -> WeaponFigures:
    row, wielder = davidsons.chart_row(entry.name, held.rank, rules=rules), wielder_of(who, held)
    if row.damage is None:
        return WeaponFigures("classic", row, {}, {}, 0)
    game: Game = who.game if row.effect(Misfire) else "classic"
    thac0, more = wielder.thac0_under(rules), 0
    if game == "adnd":
        me, rules = who.character(rules), guns_in_adnd(who.group, rules)
        thac0, more = me.thac0, me.missile_bonus - rules.find(adnd.Dexterity, wielder.dexterity).missiles
    # A fighter may use anything, and a DM may have let this character do so.
    wielder = replace(wielder, character_class="fighter", thac0=thac0, hit_bonus=more)
    at = Band.SHORT if entry.is_gun else None
    attacks = {kind: Attack(wielder, entry.name, held.rank, target(kind=kind), at=at, rules=rules) for kind in KINDS}
    return WeaponFigures(
        game,
        row,
        {kind: thac0 - total(attack.to_hit.modifiers) for kind, attack in attacks.items()},
        {kind: attack.dice for kind, attack in attacks.items()},
        total(attacks[Kind.H].damage_modifiers),
    )
