"""The character's inputs: one group for each base game."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from widgets.kit import Choice, Flag, InputGroup, Inputs, Noted, Number, Part, amount, signed
from widgets.kit.controls import WeaponMenu
from widgets.kit.weapons import IN_HAND, WEAPONS, weapon_menu
from widgets.shared.wording import GROUPS, opening
from wmcore import Rank, Rules, adnd, classic
from wmcore.base import MAX_LEVEL, Group, Size
from wmcore.mastery import Arm, ClassicWeapon, Profile, Remark
from wmcore.murphy import fighter_of
from wmcore.odds import total
from wmcore.rules import PRINTED

SIZES = {size: opening(str(size)) for size in Size}
CLASSES = {row.name: opening(row.name) for row in PRINTED.rows(classic.CharacterClass)}
ADVENTURERS = {name: label for name, label in CLASSES.items() if name != "normal man"}
_BANDS = {"18/50": "18/01–50", "18/75": "18/51–75", "18/90": "18/76–90", "18/99": "18/91–99"}
_FLYING = weapon_menu("a weapon to shoot or throw", lambda weapon, rows: weapon.kind in ("missile", "easily thrown"))
_CLASSIC_WEAPONS = WeaponMenu({name: opening(name) for name in sorted(row.name for row in PRINTED.rows(ClassicWeapon))})


def over(label: str, low: int, high: int) -> Number:
    """A figure that is worked out unless the reader types one. The view's hints show it in the empty box."""
    return Number(label, None, low, high, blank="as usual")


def bonus_hints(attack: Any, prefix: str = "own") -> dict[str, str]:
    """What scores and magic add to Murphy's or Melik's attack, which a typed bonus would stand in for."""
    bare = replace(attack, attacker=attack.attacker.typed_over(hit_bonus=0, damage_bonus=0))
    return {
        f"{prefix}_hit_bonus": signed(total(attack.to_hit.modifiers) - total(bare.to_hit.modifiers)),
        f"{prefix}_damage_bonus": signed(total(attack.damage_modifiers) - total(bare.damage_modifiers)),
    }


def spare_weapon(name: str, called: str) -> tuple[Choice[Rank], Number, Flag]:
    """The rank, plus and silver that go with the menu of this `name`."""

    def is_held(q: Any) -> object:
        return getattr(q, name)

    return (
        Choice(f"{opening(called)}’s rank", Rank.BASIC, tuple(Rank), when=is_held, of=name),
        Number(f"{opening(called)}’s plus", 0, -5, adnd.MAX_PLUS, when=is_held, folded=True, of=name),
        Flag(f"Silver {called}", when=is_held, folded=True, of=name),
    )


def spare_values(name: str, arm: Arm | tuple[str, Rank | str] | None) -> dict[str, object]:
    if arm is None:
        return {name: None}
    return dict(zip((name, f"{name}_rank", f"{name}_plus", f"{name}_silver"), Arm(*arm), strict=True))


def spare_arm(q: Inputs, name: str) -> Arm | None:
    weapon, *rest = (getattr(q, name + part) for part in ("", "_rank", "_plus", "_silver"))
    return Arm(weapon, *rest) if weapon else None


def _with_losses(values: dict[str, object], lost: Iterable[Remark]) -> dict[str, object]:
    return values | {one.about: Noted(values[one.about], lost=one.words) for one in lost if one.about in values}


class Adnd(InputGroup, game="adnd"):
    weapon = Choice("Weapon", "long sword", WEAPONS)
    rank = Choice("Rank", Rank.EXPERT, tuple(Rank), of="weapon")
    group = Choice("Group", Group.WARRIOR, GROUPS)
    level = Number("Level", 7, 1, MAX_LEVEL)
    strength = Choice("Strength", "10", {r.score: _BANDS.get(r.score, r.score) for r in PRINTED.rows(adnd.Strength)})
    dexterity = Number("Dexterity", 10, 3, 20)
    constitution = Number("Constitution", 10, 3, 25)
    armour = Choice("Armour", "chain", {row.name: opening(row.name) for row in PRINTED.rows(adnd.Armour)})
    armour_plus = Number("Magic armour", 0, -5, adnd.MAX_PLUS)
    weapon_plus = Number("Magic weapon", 0, -5, adnd.MAX_PLUS, of="weapon")
    size = Choice("Size", Size.MEDIUM, SIZES)
    shield = Flag("Shield")
    silver = Flag("Silver weapon", of="weapon")
    thac0 = over("THAC0", -20, 30)
    ac = over("Armour class", -20, 20)
    hit_points = over("Hit points", 1, 500)
    save = over("Save vs death", 1, 25)
    hit_bonus = replace(over("Bonus to hit", -20, 20), of="weapon")
    damage_bonus = replace(over("Damage bonus", -20, 40), of="weapon")
    missile = Choice[str]("Missile while closing", None, _FLYING, blank="None")
    missile_rank, missile_plus, missile_silver = spare_weapon("missile", "missile")
    second = Choice[str]("Second weapon", None, IN_HAND, blank="None")
    second_rank, second_plus, second_silver = spare_weapon("second", "second weapon")

    @staticmethod
    def of(who: Profile, rules: Rules) -> dict[str, object]:
        made = fighter_of(who, rules=rules)
        master = made.fighter
        values = {"group": who.group, "level": who.level, "hit_points": who.hit_points, "size": master.creature.size}
        values |= who.arms | who.kit | dict.fromkeys(("thac0", "ac", "save", "hit_bonus", "damage_bonus"))
        values["shield"] = who.shield and made.uses("shield")
        values |= spare_values("missile", master.missile) | spare_values("second", master.second)
        lost = (one._replace(about="group") if one.about == "character_class" else one for one in who.lost_in("adnd"))
        return _with_losses(values, lost)


class Classic(InputGroup, game="classic"):
    weapon = Choice("Weapon", "long sword", _CLASSIC_WEAPONS)
    rank = Adnd.rank
    character_class = Choice("Class", "fighter", CLASSES)
    level = Number("Level", 7, 1, 36, of="character_class")  # some classes stop early
    strength = Number("Strength", 10, classic.LOWEST_SCORE, classic.HIGHEST_SCORE)
    dexterity = replace(strength, label="Dexterity")
    armour = Choice("Armour", "chain", {row.name: opening(row.name) for row in PRINTED.rows(classic.Armour)})
    armour_plus, weapon_plus, shield, silver = Adnd.armour_plus, Adnd.weapon_plus, Adnd.shield, Adnd.silver
    thac0, ac, hit_points = Adnd.thac0, Adnd.ac, Adnd.hit_points
    save = replace(Adnd.save, label="Save vs death ray")

    @staticmethod
    def of(who: Profile, rules: Rules) -> dict[str, object]:
        """There is no box for Constitution, so what it adds is in the hit points."""
        me = who.in_game("classic")
        hit_points = me.classic_hit_points(rules)
        is_usual = not me.hit_points and hit_points == classic.mean_hit_points(me.classic_class, me.level, rules)
        values = who.arms | who.kit | dict.fromkeys(("thac0", "ac", "save"))
        values |= {"character_class": me.classic_class, "level": me.level, "armour": me.armour}
        values |= {"strength": me.strength_score, "dexterity": me.dexterity}
        return _with_losses(values | {"hit_points": None if is_usual else hit_points}, who.lost_in("classic"))


SCORES = ("strength", "dexterity", "constitution", "armour", "armour_plus", "weapon_plus", "size", "shield", "silver")
Scores = Adnd.only(*SCORES)


def my_scores(inputs: type[Adnd] = Scores) -> Part[Adnd]:
    return Part(inputs, "Your scores and kit", folded=True)


def own_figures(*names: str) -> Part[Adnd]:
    advice = "A bonus typed here stands in for ability scores and magic. Mastery and range are still added."
    return Part(
        Adnd.only("thac0", "hit_bonus", "damage_bonus", *names), "Type over your figures", help=advice, folded=True
    )


class CharacterInputs(Inputs):
    group = Adnd.group
    level = Adnd.level
    my = my_scores()
    own = own_figures("ac", "hit_points", "save")

    @cached_property
    def character(self) -> adnd.Character:
        given = {name: value for part in (self.my, self.own) for name, value in vars(part).items() if name != "rules"}
        return adnd.character(self.group, self.level, rules=self.rules, **given)

    @property
    def character_hints(self) -> dict[str, str]:
        """The bonuses are those in melee. Where there is one attack, `bonus_hints` gives its own."""
        me = self.character
        hints: dict[str, str] = {
            f"own_{name}": amount(getattr(me, name)) for name in ("thac0", "ac", "hit_points", "save")
        }
        hints["own_hit_bonus"] = signed(me.strength.hit + me.weapon_plus)
        return hints | {"own_damage_bonus": signed(me.strength.damage + me.weapon_plus)}
