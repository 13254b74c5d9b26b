"""The inputs for one side of a fight under Murphy's rules."""

from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from widgets.arena.blocks import SAMPLE, StatBlockBox, assumptions
from widgets.kit import Block, Choice, Flag, Inputs, Number, amount
from widgets.kit.controls import Condition, Control
from widgets.murphy.combat.shared import WEAPONS, rulings
from widgets.shared.characters import OwnFigures, Scores
from widgets.shared.foes import FOES
from widgets.shared.wording import GROUPS
from wmcore import Rank, adnd, arena, murphy
from wmcore.arena.murphy_fighters import MurphyFighter
from wmcore.base.creatures import Creature
from wmcore.base.groups import MAX_LEVEL, Group
from wmcore.mastery.chart import Weapon
from wmcore.murphy.special_effects import DECLARED
from wmcore.rules import PRINTED

C = TypeVar("C", bound=Control[Any])
COMBAT = rulings("multiple_attacks", "unskilled", "stun", "entangle", "knockout", "disarm", "despair_limits", "ending")
_KINDS = {name: PRINTED.find(Weapon, name).kind for name in WEAPONS}
_FLYING = {name: label for name, label in WEAPONS.items() if _KINDS[name] in ("missile", "easily thrown")}
_IN_HAND = {name: label for name, label in WEAPONS.items() if _KINDS[name] != "missile"}
_TACTICS = {
    f"{kind.name}{' once' * once}": f"{kind.name.capitalize()} {'once' if once else 'when able'}"
    for kind in DECLARED
    for once in (False, True)
}


def rare(control: C, when: Condition | None = None) -> C:
    return replace(control, folded=True, when=when)


def _is_character(q: Any) -> bool:
    return getattr(q, "source", "character") == "character"


def _has_tactics(q: Any) -> bool:
    effects = murphy.chart_row(q.weapon, q.rank, rules=q.rules).effects
    return _is_character(q) and any(isinstance(effect, DECLARED) for effect in effects)


def may_hurry(q: Any) -> bool:
    me = adnd.character(q.group, rules=q.rules)
    return _is_character(q) and not murphy.Attack(me, q.weapon, q.rank, me, rules=q.rules).multiple_attacks_problem


class Hero(Inputs):
    """A character with a weapon."""

    group = Choice("Group", Group.WARRIOR, GROUPS, when=_is_character)
    level = Number("Level", 3, 1, MAX_LEVEL, when=_is_character)
    weapon = Choice("Weapon", "long sword", WEAPONS, when=_is_character)
    rank = Choice("Rank", Rank.EXPERT, tuple(Rank), when=_is_character)
    multiple = Flag("Multiple attacks", when=may_hurry)
    strength = rare(Scores.strength, _is_character)
    dexterity = rare(Scores.dexterity, _is_character)
    constitution = rare(Scores.constitution, _is_character)
    armour = rare(Scores.armour, _is_character)
    armour_plus = rare(Scores.armour_plus, _is_character)
    weapon_plus = rare(Scores.weapon_plus, _is_character)
    hit_points = rare(OwnFigures.hit_points)
    ac = rare(OwnFigures.ac)
    thac0 = rare(OwnFigures.thac0)
    save = rare(OwnFigures.save)
    shield = rare(Scores.shield, _is_character)

    @property
    def typed(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("hit_points", "ac", "thac0", "save")}

    def master(self, **more: Any) -> arena.Master:
        kit = ("strength", "dexterity", "constitution", "armour", "armour_plus", "weapon_plus", "shield")
        given = {name: getattr(self, name) for name in kit} | self.typed
        me = adnd.character(self.group, self.level, rules=self.rules, **given)
        multiple = self.multiple and may_hurry(self)
        return arena.Master(me, self.weapon, self.rank, multiple=multiple, rules=self.rules, **more)

    def hints(self, part: str, creature: Creature) -> dict[str, str]:
        return {f"{part}_{name}": amount(getattr(creature, name)) for name in self.typed}


class _Source(Inputs):
    source = Choice("From", "character", {"character": "A character", "preset": "A preset", "block": "A stat block"})
    foe = Choice("Opponent", "ogre", FOES, when=lambda q: q.source == "preset")
    block = StatBlockBox("Paste it here", SAMPLE, when=lambda q: q.source == "block")


class Side(Hero, _Source):
    tactic = Choice[str]("Tactic", None, _TACTICS, blank="Plain attacks", when=_has_tactics)
    missile = Choice[str]("While closing", None, _FLYING, blank="Nothing else", folded=True, when=_is_character)
    missile_rank = Choice(
        "Rank with that", Rank.BASIC, tuple(Rank), folded=True, when=lambda q: q.missile and _is_character(q)
    )
    second = Choice[str]("If the weapon is stuck", None, _IN_HAND, blank="Wait", folded=True, when=_is_character)
    second_rank = Choice(
        "Rank with it", Rank.BASIC, tuple(Rank), folded=True, when=lambda q: q.second and _is_character(q)
    )

    @cached_property
    def fighter(self) -> MurphyFighter:
        if self.source == "preset":
            return arena.Monster(adnd.opponent(self.foe, rules=self.rules, **self.typed), rules=self.rules)
        if self.source == "block":
            return arena.Monster(self.block.creature(rules=self.rules).typed_over(**self.typed), rules=self.rules)
        tactic, _, once = (self.tactic or "").partition(" ") if _has_tactics(self) else ("", "", "")
        return self.master(
            tactic=tactic or None,
            once=bool(once),
            missile=self.missile and (self.missile, self.missile_rank),
            second=self.second and (self.second, self.second_rank),
        )

    @property
    def assumed(self) -> list[Block]:
        return [assumptions(self.block, "adnd", self.rules)] if self.source == "block" else []

    @property
    def ignored(self) -> list[str]:
        return [f"In the stat block: “{piece}”" for piece in self.block.ignored] if self.source == "block" else []
