"""Fills a calculator's controls from one of the reader's characters, and says what it could not use."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from widgets.kit.controls import KEEP, Control, Noted
from widgets.kit.inputs import Field
from widgets.kit.own import Own
from widgets.kit.text import listed, signed
from wmcore import Rank, RuleError, Rules
from wmcore.base import Group
from wmcore.mastery import KnownTrainer, Mastery, Profile

_ANY_WEAPON = Mastery(weapon="dagger", rank=Rank.BASIC)


class Start(NamedTuple):
    """The texts by key, for the character with one `weapon` in hand, and a note for the reader.

    `weapons` are all of the character's that suit the calculator and make a difference to it. `menu` is the key of the
    calculator's own list of weapons. What is `borrowed` is a weapon or a rank that is not the character's.
    """

    texts: dict[str, str]
    note: str
    weapon: str = ""
    weapons: tuple[str, ...] = ()
    menu: str = ""
    borrowed: bool = False


class _Trait(NamedTuple):
    """One thing about a character. `words` is empty if it is nothing to speak of, and `without` lacks just that."""

    words: str
    without: Profile
    bears_on: str = ""  # "fights" or "training", if only on one


def start_from(
    fields: Mapping[str, Field], who: Profile, own: Own, weapon: object = None, picked: str | None = None
) -> Start:
    """With this weapon in hand if it suits the calculator, and else with the first that does.

    So a calculator for bows starts with the character's bow, and never with a bow at the rank of a sword. What has
    been `picked` from the calculator's own list of weapons stays in hand, even if the character has no such weapon.
    """
    form = _Form(fields, own)
    unarmed = who.model_copy(update={"masteries": ()})
    plain, left = form.filled(unarmed)
    found: dict[str, _Filled] = {}
    for mastery in who.masteries:
        with suppress(RuleError):  # a weapon that these rules do not know
            filled = form.filled(who.wielding(mastery))
            if filled.refused <= left and all(filled.texts != other.texts for other in found.values()):
                found[mastery.weapon] = filled
    if picked is not None and form.menu:
        weapon = next((name for name, one in found.items() if one.texts.get(form.menu) == picked), None)
        if not weapon:
            return form.with_another(who, picked)._replace(weapons=tuple(found))
    if found:
        held = next((name for name in found if name == weapon), next(iter(found)))
        texts, refused = found[held]
        return Start(texts, form.note(who.wielding(who.mastery_with(held)), refused), held, tuple(found), form.menu)
    words = form.note(unarmed, left)
    if who.masteries:
        weapons = listed((f"the {one.weapon} at {one.rank}" for one in who.masteries), "or")
        words += f" It cannot take {weapons}, so the weapon and skill shown are not the character’s."
    elif _given(form.fields, who.wielding(_ANY_WEAPON), own.rules).keys() - plain.keys() - left:
        words += " The character has no weapon, so the weapon and skill shown are not theirs."
    else:
        return Start(plain, words)
    return Start(plain, words, menu=form.menu, borrowed=True)


class _Filled(NamedTuple):
    texts: dict[str, str]
    refused: set[str]


class _Form:
    """Those of a calculator's controls that a character fills."""

    def __init__(self, fields: Mapping[str, Field], own: Own) -> None:
        self.fields, self._rules = {key: one for key, one in fields.items() if one.starts}, own.rules
        self._controls = {key: one.control.widened(own.weapons.values()) for key, one in self.fields.items()}
        menus = self._keys_of("weapon")
        self.menu = menus.pop() if len(menus) == 1 else ""

    def _keys_of(self, name: str) -> set[str]:
        """In whichever part."""
        return {key for key, one in self.fields.items() if one.name.removeprefix(f"{one.part_name}_") == name}

    def filled(self, who: Profile) -> _Filled:
        values = {key: given.value for key, given in _given(self.fields, who, self._rules).items()}
        refused = {key for key, value in values.items() if not _takes(self._controls[key], value)}
        return _Filled({key: self._controls[key].write(values[key]) for key in values if key not in refused}, refused)

    def note(self, who: Profile, refused: set[str]) -> str:
        given = [noted for key, noted in _given(self.fields, who, self._rules).items() if key not in refused]
        words = f"Filled in from {who.name}."
        if assumed := [noted.assumed for noted in given if noted.assumed]:
            words += f" Assumed: {'; '.join(assumed)}."
        if labels := [f"“{control.label}”" for key, control in self._controls.items() if key in refused]:
            words += f" This calculator cannot take the character’s {listed(labels)}, which it has left as before."
        lost = [noted.lost for noted in given if noted.lost]
        if unused := _unused(self.fields, who, self._rules):
            lost.insert(0, listed(unused))
        return f"{words} Not used here: {'; '.join(lost)}." if lost else words

    def with_another(self, who: Profile, picked: str) -> Start:
        """A weapon that is not the character's, or that it holds at a rank which the calculator cannot take.

        There is nothing to fill in if no figure belongs to the weapon, as in T20.
        """
        name = str(self._controls[self.menu].read(picked))
        held = next((one for one in who.masteries if one.weapon == name), None)
        holder = who.wielding(held or _ANY_WEAPON.model_copy(update={"weapon": name}))
        texts, refused = self.filled(holder)
        if texts.get(self.menu) != picked or not any(one.of == "weapon" for one in self._controls.values()):
            return Start({}, "", menu=self.menu)
        ranks = self._keys_of("rank")
        has = f"is {held.rank} with the {name}" if held else f"has no {name}"
        if ranks:
            has += ", so the rank shown is not the character’s"
        words = f"{self.note(holder, refused - ranks)} {who.name} {has}."
        return Start({key: texts[key] for key in texts if key not in ranks}, words, menu=self.menu, borrowed=True)


def _given(fields: Mapping[str, Field], who: Profile, rules: Rules) -> dict[str, Noted]:
    given = {}
    for key, one in fields.items():
        seen = one.part.narrowed(who, rules) if one.part and one.part.narrowed else who
        if one.control.start and (value := one.control.start(seen, rules)) is not KEEP:
            given[key] = value if isinstance(value, Noted) else Noted(value)
    return given


def _takes(control: Control[Any], value: object) -> bool:
    try:
        control.read(control.write(value))
    except RuleError:
        return False
    return True


def _unused(fields: Mapping[str, Field], who: Profile, rules: Rules) -> list[str]:
    """A trait is used if the controls would be filled differently without it, so no calculator need keep a list.

    A calculator of fights is silent on purses and teachers, and one of training on armour and scores.
    """

    def values(one: Profile) -> dict[str, object] | None:
        try:
            return {key: given.value for key, given in _given(fields, one, rules).items()}
        except RuleError:  # it cannot do without
            return None

    mine, traits = values(who), list(_traits(who))
    idle = [trait for trait in traits if values(trait.without) == mine]
    concerns = {trait.bears_on for trait in traits if trait not in idle}
    if "training" not in concerns:
        concerns.add("fights")
    named = [trait for trait in idle if trait.words and trait.bears_on in concerns | {""}]
    # A weapon that is not used at all is named once, and not again for its rank and its magic.
    weapons = tuple(f"{trait.words}’s " for trait in named)
    return [trait.words for trait in named if not trait.words.startswith(weapons)]


def _traits(who: Profile) -> Iterator[_Trait]:
    def but(**changes: object) -> Profile:
        return who.model_copy(update=changes)

    def fighting(words: str, name: str, plain: object, other: object) -> _Trait:
        is_plain = getattr(who, name) == plain
        return _Trait("" if is_plain else words, but(**{name: other if is_plain else plain}), "fights")

    def training(*about: Any) -> _Trait:
        return fighting(*about)._replace(bears_on="training")

    another = Group.ROGUE if who.group is Group.WARRIOR else Group.WARRIOR
    yield _Trait("class", but(group=another, character_class=None, armour=who.in_game("adnd").armour))
    yield _Trait("level", but(level=1 if who.level > 1 else 2))
    yield fighting("Strength", "strength", "10", "18")
    yield fighting("Dexterity", "dexterity", 10, 18)
    yield fighting("Constitution", "constitution", 10, 18)
    yield fighting("hit points", "hit_points", None, 500)
    yield fighting("armour", "armour", "none", "plate")
    yield fighting("the magic of the armour", "armour_plus", 0, 1)
    yield fighting("the shield", "shield", False, True)
    yield training("saved slots", "saved_slots", 0, 2)
    yield training("the purse", "purse", 0, 1)
    yield training("teachers", "trainers", (), (KnownTrainer(rank=Rank.GRAND_MASTER, fee="7"),))
    for one in who.masteries:
        yield from _weapon_traits(who, one)


def _weapon_traits(who: Profile, held: Mastery) -> Iterator[_Trait]:
    def but(**changes: object) -> Profile:
        masteries = (one.model_copy(update=changes) if one == held else one for one in who.masteries)
        return who.model_copy(update={"masteries": tuple(masteries)})

    name = f"the {held.weapon}"
    if held == who.main:
        yield _Trait(name, who.model_copy(update={"masteries": ()}))
        yield _Trait(f"{name}’s rank", but(rank=Rank.BASIC if held.rank != Rank.BASIC else Rank.SKILLED))
    else:
        yield _Trait(name, who.model_copy(update={"masteries": tuple(one for one in who.masteries if one != held)}))
    if held.plus:
        yield _Trait(f"{name}’s {signed(held.plus)}", but(plus=held.plus - 1 if held.plus > 0 else 0), "fights")
    if held.silver:
        yield _Trait(f"{name}’s silver", but(silver=False), "fights")
    if held.bonus:
        yield _Trait(f"{name}’s banked bonus", but(bonus=0), "training")
