"""Where the next slot should go: every legal purchase, priced by the fights that it makes cheaper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sympy import Rational

from wmcore.base.adnd import Character
from wmcore.base.creatures import Creature
from wmcore.errors import RuleError
from wmcore.mastery.chart import Weapon, find_weapon
from wmcore.mastery.ranks import Rank
from wmcore.murphy.attacks import Attack
from wmcore.murphy.bouts import Bout, bout
from wmcore.murphy.career import second_mastery_problem
from wmcore.murphy.rounds import attacks_by_round
from wmcore.murphy.weapon_slots import earliest_levels, slots, slots_for
from wmcore.rules import Rules


@dataclass(frozen=True)
class Play:
    """The better of full damage and multiple attacks, against one foe."""

    attack: Attack
    bout: Bout


def best_play(attacker: Character, weapon: str, rank: Rank, foe: Creature, rules: Rules) -> Play:
    """Hand weapons fight in melee, and missile weapons shoot at short range. Bows use sheaf arrows."""
    full = Attack(attacker, weapon, rank, foe, sheaf=True, rules=rules)
    ways = [full] if full.multiple_attacks_problem else [full, replace(full, multiple=True)]
    return min((Play(way, bout(way)) for way in ways), key=lambda play: play.bout.damage_taken)


@dataclass(frozen=True)
class Prospect:
    """A purchase: one of `weapons`, which all fight alike, at `rank`. It has a play for each foe.

    `saving` is the hit points spared over all the foes, by a character who meets each with the best weapon held.
    """

    weapons: tuple[str, ...]
    rank: Rank
    slots: int
    plays: tuple[Play, ...]
    saving: Rational

    @property
    def damage_taken(self) -> Rational:
        return sum(play.bout.damage_taken for play in self.plays)


def check_holdings(attacker: Character, held: Mapping[str, Rank], rules: Rules) -> None:
    group, level = attacker.group, attacker.level
    for weapon, rank in held.items():
        if problem := second_mastery_problem(group, dict(held), weapon, rank, rules):
            raise RuleError(problem, "group")
        if (earliest := earliest_levels(group, rules=rules)[rank]) > level:
            raise RuleError(f"A {group} cannot be {rank} with the {weapon} before level {earliest}.", "level")
    spent, gained = sum(slots_for(rank, rules=rules) for rank in held.values()), slots(group, level, rules=rules)
    if spent > gained:
        raise RuleError(f"Those ranks take {spent} slots, and a level {level} {group} has only {gained}.", "level")


def best_held(
    attacker: Character, held: Mapping[str, Rank], foes: Sequence[Creature], shooting: bool, rules: Rules
) -> list[Play]:
    """For each foe, the best play with the weapons held now. Missile weapons count only with `shooting`."""
    usable = {weapon: rank for weapon, rank in held.items() if _usable(weapon, shooting, rules)}
    if not usable:
        raise RuleError("You have no weapon for a fight hand to hand. List one, or allow shooting.", "shooting")
    plays = ([best_play(attacker, weapon, rank, foe, rules) for weapon, rank in usable.items()] for foe in foes)
    return [min(open_to_me, key=lambda play: play.bout.damage_taken) for open_to_me in plays]


def rank_purchases(
    attacker: Character, held: Mapping[str, Rank], foes: Sequence[Creature], shooting: bool, rules: Rules
) -> list[Prospect]:
    """Every next rank that the group may buy, the greatest saving for each slot first."""
    check_holdings(attacker, held, rules)
    now = [play.bout.damage_taken for play in best_held(attacker, held, foes, shooting, rules)]
    prospects = []
    for weapons, rank in _purchases(attacker, held, foes, rules):
        plays = tuple(best_play(attacker, weapons[0], rank, foe, rules) for foe in foes)
        saving = sum(max(before - play.bout.damage_taken, Rational(0)) for before, play in zip(now, plays, strict=True))
        saving = saving if _usable(weapons[0], shooting, rules) else Rational(0)
        price = slots_for(rank, rules=rules) - slots_for(Rank(rank - 1), rules=rules)
        prospects.append(Prospect(weapons, rank, price, plays, saving))
    return sorted(prospects, key=lambda one: (-one.saving / one.slots, one.damage_taken))


def _usable(weapon: str, shooting: bool, rules: Rules) -> bool:
    return shooting or find_weapon(weapon, rules).kind != "missile"


def _purchases(
    attacker: Character, held: Mapping[str, Rank], foes: Sequence[Creature], rules: Rules
) -> Iterator[tuple[tuple[str, ...], Rank]]:
    for weapon, rank in held.items():
        if rank < Rank.GRAND_MASTER and not second_mastery_problem(
            attacker.group, dict(held), weapon, rank.above, rules
        ):
            yield (weapon,), rank.above
    alike: dict[object, list[str]] = {}
    for entry in rules.rows(Weapon):
        if entry.name not in held:
            new = Attack(attacker, entry.name, Rank.BASIC, foes[0], sheaf=True, rules=rules)
            row, rates = new.row, (attacks_by_round(new), new.band is not None and entry.fires_as)
            split = row.secondary_damage and (row.damage, row.secondary_damage, entry.primary)
            alike.setdefault((new.dice, split, row.effects, rates), []).append(entry.name)
    yield from ((tuple(weapons), Rank.BASIC) for weapons in alike.values())
