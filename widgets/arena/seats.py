"""The inputs for those who take part in a fight of many: a character, or a troop of one kind."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from widgets.arena import gunfight, melik_duel, nuttman_duel, t20_duel
from widgets.arena.block_notes import mastery_notes, paste_notes
from widgets.arena.blocks import Paste
from widgets.arena.sides import COMBAT, TACTICS, rare
from widgets.davidson.guns.shared import BLADES, GUNS, Gunnery, weapon_of, weapons
from widgets.kit import Choice, Flag, Inputs, Note, Number, amount, apart
from widgets.kit.characters import CharacterMenu, HeldWeaponMenu
from widgets.kit.controls import Condition
from widgets.shared.characters import Adnd, bonus_hints, spare_arm
from widgets.shared.foes import FOES, AdndFoe
from widgets.shared.wording import opening
from widgets.t20.shared import T20, TOP_POTENCY
from wmcore import Rank, RuleError, arena, davidson, murphy
from wmcore.arena import BASE_GAMES, MAX_BAND
from wmcore.fight import Fighter
from wmcore.mastery import Arm, Fielded, Profile
from wmcore.melik import Manoeuvre
from wmcore.t20 import known_dice

RULE_SET = Choice("Rules", "murphy", {name: f"{opening(name)}’s" for name in BASE_GAMES})
RULINGS = tuple(
    dict.fromkeys(
        (
            *("arena.tactics", *COMBAT, *melik_duel.RULINGS, *nuttman_duel.RULINGS, *gunfight.RULINGS),
            *t20_duel.RULINGS,
        )
    )
)
"""Of every rule set, since a switch counts only in a calculator that lists its ruling."""
_MANOEUVRES = {one: opening(one) for one in Manoeuvre if one is not Manoeuvre.THROW}


def _under(*rule_sets: str, also: Condition) -> Condition:
    return lambda q: q.rule_set in rule_sets and also(q)


def _is_person(q: "Person") -> bool:
    return q.who is not None


def _may_hurry(q: "Person") -> bool:
    plain = q.plain_master
    return bool(plain) and not plain.attack_on(plain.creature).multiple_attacks_problem


def _has_tactics(q: "Person") -> bool:
    plain = q.plain_master
    effects = murphy.chart_row(plain.weapon, plain.rank, rules=q.rules).effects if plain else ()
    return any(effect.name in TACTICS for effect in effects)


def _lacks_dice(q: "Person") -> bool:
    return q.rule_set == "t20" and q.who is not None and len(known_dice(q.who.level, q.rules)) < TOP_POTENCY


class Person(Inputs):
    """How a character fights. A subclass says `who` it is."""

    tactic = Choice[str]("Tactic", None, TACTICS, blank="Plain attacks", when=_has_tactics)
    manoeuvre = Choice[Manoeuvre]("Manoeuvre", None, _MANOEUVRES, blank="None", when=_under("melik", also=_is_person))
    burst = Number("Bullets in a burst", 1, 1, 10, folded=True, when=_under("davidson", also=_is_person))
    dice = apart(T20.dice, when=_lacks_dice)
    multiple = Flag("Multiple attacks", True, when=_may_hurry)
    in_hand = HeldWeaponMenu("Weapon in hand", None, blank="The first", when=lambda q: q.kept)
    kept: Any

    @property
    def rule_set(self) -> str:
        return str(self.whole.rule_set)

    @property
    def who(self) -> Profile | None:
        return self.kept

    @cached_property
    def fielded(self) -> Fielded[Fighter]:
        assert self.who
        try:
            return arena.character_fighter(
                self.rule_set, self.who, self.in_hand if self.kept else None, rules=self.rules
            )
        except RuleError as error:
            raise RuleError(str(error), f"{self.prefix}in_hand") from None

    @property
    def plain_master(self) -> Any:
        """None unless it fights under Murphy's rules. A fault in its inputs is reported with the answer."""
        try:
            return self.fielded.fighter if self.rule_set == "murphy" and self.who else None
        except RuleError:
            return None

    @property
    def person(self) -> Fighter:
        match fighter := self.fielded.fighter:
            case arena.Master():
                tactic, _, once = (self.tactic or "").partition(" ") if _has_tactics(self) else ("", "", "")
                multiple = self.multiple and _may_hurry(self)
                return replace(fighter, tactic=tactic or None, once=bool(once), multiple=multiple)
            case arena.MelikFighter():
                return replace(fighter, manoeuvre=self.manoeuvre)
            case arena.GunFighter():
                return replace(fighter, burst=self.burst)
            case arena.T20Fighter() if self.dice and _lacks_dice(self):
                own = fighter.weapon.potency.distribution.outcomes
                if None in self.dice and own[1:]:
                    raise RuleError("Say which potency each roll is for: “1: d4, 2: 2d4”.", f"{self.prefix}dice")
                return replace(fighter, dice={own[0] if at is None else at: dice for at, dice in self.dice.items()})
        return fighter

    def refuse_idle_habit(self, fighter: Fighter, foes: Sequence[Fighter]) -> None:
        """Beside its control, if the rules forbid its way of fighting against all of these."""
        try:
            fighter.check_against(foes)
        except RuleError as error:
            about = {"declared": "tactic", "bullets": "burst", "weapon": "burst"}.get(error.about or "", error.about)
            raise RuleError(str(error), f"{self.prefix}{about}") from None

    def person_notes(self, name: str) -> list[Note]:
        """What these rules could not use of it, or had to be given."""
        unused = self.fielded.unused if self.kept or self.rule_set != "t20" else ()  # what is typed has no box there
        return fielding_notes(name, unused, self.fielded.assumed)


def fielding_notes(name: str, unused: Sequence[object], assumed: Sequence[object]) -> list[Note]:
    parts = {"Not used here": unused, "Assumed": assumed}
    said = [f"{heading}: {'; '.join(map(str, remarks))}." for heading, remarks in parts.items() if remarks]
    return [Note(f"{opening(name)}. {' '.join(said)}")] if said else []


def _typed(q: "Seat") -> bool:
    return q.group is not None and not q.kept


def _typed_under(*rule_sets: str, also: Condition = bool) -> Condition:
    return _under(*rule_sets, also=lambda q: _typed(q) and also(q))


def _has_gun(q: "Seat") -> bool:
    return davidson.find_weapon(q.gun, q.rules).is_gun


def _is_dressed(q: "Seat") -> bool:
    """An armour class that is typed in takes the place of the armour."""
    return _typed(q) and (q.ac is None or not _OF_ADND(q))


_OF_ADND = _typed_under("murphy", "melik")
_RANKED = _typed_under("murphy", "melik", "nuttman", "davidson")
_WITH_MISSILE = _typed_under("murphy", also=lambda q: q.missile)
_WITH_SECOND = _typed_under("murphy", also=lambda q: q.second)
_WITH_SIDEARM = _typed_under("davidson", also=lambda q: _has_gun(q) and q.sidearm)
_FIGURES = ("size", "thac0", "ac", "save", "hit_bonus", "damage_bonus")


class _Sheet(Inputs):
    kept = CharacterMenu("A saved character", None, blank="None", seat=True)
    weapon = replace(Adnd.weapon, when=_typed_under("murphy", "melik", "nuttman", "t20"))
    gun = replace(weapon_of("flintlock musket", weapons(*GUNS, *BLADES)), when=_typed_under("davidson"))
    rank = replace(Adnd.rank, default=Rank.BASIC, when=_RANKED)
    group = replace(Adnd.group, when=lambda q: not q.kept)
    level = replace(Adnd.level, default=3, when=_typed)
    strength = rare(Adnd.strength, _RANKED)
    dexterity = rare(Adnd.dexterity, _typed)
    constitution = rare(Adnd.constitution, _typed)
    armour = rare(Adnd.armour, _is_dressed)
    armour_plus = rare(Adnd.armour_plus, _is_dressed)
    weapon_plus = rare(Adnd.weapon_plus, _RANKED)
    size = rare(Adnd.size, _OF_ADND)
    shield = rare(Adnd.shield, _is_dressed)
    silver = rare(Adnd.silver, _RANKED)
    thac0 = rare(Adnd.thac0, _OF_ADND)
    ac = rare(replace(Adnd.ac, help="Leave it empty to pick armour instead."), _OF_ADND)
    hit_points = rare(Adnd.hit_points, _typed)
    save = rare(Adnd.save, _OF_ADND)
    hit_bonus = rare(Adnd.hit_bonus, _OF_ADND)
    damage_bonus = rare(Adnd.damage_bonus, _OF_ADND)
    second = rare(Adnd.second, _typed_under("murphy"))
    second_rank = rare(Adnd.second_rank, _WITH_SECOND)
    second_plus = rare(Adnd.second_plus, _WITH_SECOND)
    second_silver = rare(Adnd.second_silver, _WITH_SECOND)
    sidearm = rare(Gunnery.sidearm, _typed_under("davidson", also=_has_gun))
    sidearm_rank = rare(Gunnery.sidearm_rank, _WITH_SIDEARM)
    sidearm_plus = rare(Gunnery.sidearm_plus, _WITH_SIDEARM)
    sidearm_silver = rare(Gunnery.sidearm_silver, _WITH_SIDEARM)


class Seat(Person, _Sheet):
    """A kept character, or one that is typed in as of 2nd edition, under any rule set."""

    @cached_property
    def who(self) -> Profile | None:
        if not _typed(self):
            return self.kept
        arms = [Arm(self.weapon_name, self.rank, self.weapon_plus, self.silver)]
        if _WITH_SIDEARM(self) and (sidearm := spare_arm(self, "sidearm")):
            arms.append(sidearm)
        names = ("group", "level", "strength", "dexterity", "constitution", "armour", "armour_plus", "shield")
        given = {name: getattr(self, name) for name in (*names, "hit_points")}
        return Profile.model_validate(given | {"name": self.group, "masteries": [one._asdict() for one in arms]})

    @property
    def fighter(self) -> Fighter:
        fighter: Any = self.person
        if not _OF_ADND(self):
            return fighter
        typed = {name: getattr(self, name) for name in _FIGURES}
        fighter = replace(fighter, creature=fighter.creature.typed_over(**typed))
        return replace(fighter, second=spare_arm(self, "second")) if self.rule_set == "murphy" else fighter

    @property
    def weapon_name(self) -> str:
        if self.kept:
            return "character’s weapon"
        return self.gun if self.rule_set == "davidson" else self.weapon

    @property
    def hints(self) -> dict[str, str]:
        fighter: Any = self.fighter
        hints = {f"{self.prefix}hit_points": str(fighter.hit_points)}
        if _OF_ADND(self):
            hints |= {self.prefix + name: amount(getattr(fighter.creature, name)) for name in ("thac0", "ac", "save")}
            hints |= bonus_hints(fighter.attack_on(fighter.creature), self.prefix.removesuffix("_"))
        return hints


class Member(Seat):
    """Of a party, whose seats may be empty and whose fight may open at a range."""

    group = replace(Seat.group, default=None, blank="Nobody")
    ac = replace(Seat.ac, default=5)
    missile = rare(Adnd.missile, _typed_under("murphy"))
    missile_rank = rare(Adnd.missile_rank, _WITH_MISSILE)
    missile_plus = rare(Adnd.missile_plus, _WITH_MISSILE)
    missile_silver = rare(Adnd.missile_silver, _WITH_MISSILE)
    rear = Flag("In the back rank", when=lambda q: q.who and q.whole.band_attacks == "front rank first")

    @property
    def fighter(self) -> Fighter:
        fighter: Any = super().fighter
        return replace(fighter, missile=spare_arm(self, "missile")) if _WITH_MISSILE(self) else fighter


def _is_preset(q: "_Kind") -> bool:
    return q.foe in FOES


class _Kind(Inputs):
    foe = Choice[str](
        "Who", None, {"block": "Pasted stat blocks", "character": "A character that you keep"} | FOES, blank="None"
    )
    character = CharacterMenu("Which", None, blank="Pick one", when=lambda q: q.foe == "character")
    count = Number("How many", 1, 1, MAX_BAND, when=lambda q: q.foe and not q.pasting)
    hit_points = rare(AdndFoe.hit_points, _is_preset)


class Troop(Person, Paste, _Kind):
    """Presets of one kind, pasted blocks, or copies of a kept character."""

    all_kinds = True
    rear: Any

    @property
    def pasting(self) -> bool:
        return self.foe == "block"

    @property
    def holds_guns(self) -> bool:
        return self.rule_set == "davidson"

    @property
    def kept(self) -> Profile | None:
        return self.character if self.foe == "character" else None

    @cached_property
    def fighters(self) -> list[Fighter]:
        rule_set, rules = self.rule_set, self.rules
        if self.foe == "character":
            if not self.kept:
                raise RuleError("Pick a character. You can keep one under “My character”.", f"{self.prefix}character")
            return [self.person] * self.count
        if self.pasting:
            creatures = ((block, one) for block in self.blocks for one in block.creatures(self.game, rules=rules))
            return [arena.foe_fighter(rule_set, block, one, rules=rules) for block, one in creatures]
        foe = arena.preset(self.foe, self.game, rules=rules).typed_over(hit_points=self.hit_points)
        return [arena.foe_fighter(rule_set, foe, rules=rules)] * self.count

    @property
    def game(self) -> Any:
        return BASE_GAMES[self.rule_set]

    @property
    def notes(self) -> list[Note]:
        notes = paste_notes(self) + (self.person_notes(self.kept.name) if self.kept else [])
        for block in self.blocks:
            notes += mastery_notes(block, arena.foe_fighter(self.rule_set, block, rules=self.rules))
            if guesses := [doubt.guess for doubt in block.filled(self.game, rules=self.rules).doubts]:
                notes.append(Note(f"{opening(block.name)} {'; it '.join(guesses)}. That may change the odds."))
        return notes


class Foes(Troop):
    rear = Flag("In the back rank", when=lambda q: q.foe and q.whole.party_attacks == "front rank first")


class Allies(Troop):
    rear = Flag("In the back rank", when=lambda q: q.foe and q.whole.band_attacks == "front rank first")
