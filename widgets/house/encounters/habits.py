"""A character's habits, between the controls for them and the `Style` that is stored."""

from functools import cached_property

from widgets.arena.seats import Person
from widgets.kit import Actions, Block, Button, Kept
from widgets.kit.controls import slug
from wmcore import RuleError, arena
from wmcore.arena import Profile, Style
from wmcore.fight import Fighter
from wmcore.mastery import Fielded


class Habits(Person):
    """The weapon in hand is picked with `weapon_buttons`."""

    in_hand = Kept("Weapon in hand", lasting=True)  # type: ignore[assignment]

    @cached_property
    def fielded(self) -> Fielded[Fighter]:
        assert self.kept
        return arena.character_fighter(self.rule_set, self.kept, self.weapon_in_hand, rules=self.rules)

    @property
    def style(self) -> Style:
        """What is out of view belongs to another rule set, and is kept for it."""
        if not self.kept:
            return Style()
        tactic, _, once = self._tactic().partition(" ")
        habits = {"tactic": tactic or None, "once": bool(once), "multiple": self.multiple, "manoeuvre": self.manoeuvre}
        return Style().changed(weapon=self.weapon_in_hand, burst=self.burst, dice=self._dice_by_potency(), **habits)

    def _tactic(self) -> str:
        if not self.tactic or not (master := self.plain_master):
            return self.tactic or ""
        name = self.tactic.partition(" ")[0]
        if Style(tactic=name).on(master) != Style().on(master):
            return self.tactic
        if Habits.tactic.when and Habits.tactic.when(self):
            raise RuleError(f"The {master.weapon} cannot {name} at that rank.", f"{self.prefix}tactic")
        return ""

    def _dice_by_potency(self) -> list[tuple[int, str]]:
        fighter = self.person
        typed = dict(fighter.dice) if isinstance(fighter, arena.T20Fighter) else self.dice or {}
        return [(potency, str(dice)) for potency, dice in typed.items() if potency is not None]

    @property
    def weapon_in_hand(self) -> str | None:
        held = (one.weapon for one in (self.kept.masteries if self.kept else ()))
        return next((weapon for weapon in held if slug(weapon) == slug(self.in_hand)), None)

    def weapon_buttons(self) -> list[Block]:
        if not self.kept or not self.kept.masteries[1:]:
            return []
        choices = {"": "The first that these rules allow"} | {
            one.weapon: f"{one.rank} {one.weapon}" for one in self.kept.masteries
        }
        picked, key = self.weapon_in_hand or "", f"{self.prefix}in_hand"
        buttons = [Button(f"✓ {label}" if one == picked else label, {key: one}) for one, label in choices.items()]
        return [Actions(buttons, "Weapon in hand")]


def style_texts(style: Style) -> dict[str, str]:
    tactic = f"{style.tactic} once" if style.tactic and style.once else style.tactic
    return {
        "in_hand": style.weapon or "",
        "tactic": slug(tactic or ""),
        "manoeuvre": Habits.manoeuvre.write(style.manoeuvre),
        "burst": str(style.burst),
        "multiple": Habits.multiple.write(style.multiple),
        "dice": ", ".join(f"{potency}: {dice}" for potency, dice in style.dice),
    }


def habit_words(who: Profile, style: Style, rear: bool) -> list[str]:
    """The weapon, and whatever is not as usual."""
    weapon = style.open_to(who).weapon
    held = who.mastery_with(weapon) if weapon else who.main
    said = {
        f"{held.rank} {held.weapon}" if held else "no weapon": True,
        f"{style.tactic} {'once' if style.once else 'when able'}": style.tactic,
        str(style.manoeuvre): style.manoeuvre,
        f"bursts of {style.burst}": style.burst > 1,
        "no multiple attacks": not style.multiple,
        "back rank": rear,
    }
    return [words for words, applies in said.items() if applies]
