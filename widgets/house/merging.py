"""Joining what a file holds to what the browser keeps."""

from collections.abc import Collection, Mapping

from widgets.kit import Action, Actions, Block, Items
from widgets.kit.own import CHARACTER, WEAPON, Own
from wmcore.house.characters import MAX_CHARACTERS
from wmcore.house.weapons import MAX_WEAPONS
from wmcore.mastery.chart import letters


def some(names: Collection[str], most: int = 30) -> list[str]:
    return [*list(names)[:most], *[f"{len(names) - most:,} more"] * (len(names) > most)]


def merged(old: Own, new: Own) -> tuple[dict[str, str | None], dict[str, str | None], list[str]]:
    """What to save to take all of `new`, or only what replaces nothing; and what the first would replace, in words.

    House rules go together, so that a player who takes the DM's has exactly those.
    """
    before, after = old.entries(), new.entries()
    rules, new_rules = (
        {k: t for k, t in one.items() if not k.startswith((WEAPON, CHARACTER))} for one in (before, after)
    )
    whole: dict[str, str | None] = {key: text for key, text in after.items() if before.get(key) != text}
    additions, lost = dict(whole), []
    if rules and new_rules and rules != new_rules:
        whole |= dict.fromkeys(rules.keys() - new_rules.keys())
        additions = {key: text for key, text in additions.items() if key not in new_rules}
        lost.append("Your house rules")
    namesakes = {letters(weapon.name): key for key, weapon in old.weapons.items()}
    for key, weapon in new.weapons.items():
        if key in whole and (mine := namesakes.get(letters(weapon.name))):
            whole = {mine: None} | whole if mine != key else whole
            del additions[key]
            lost.append(f"Your weapon “{old.weapons[mine].name}”")
    for key in [key for key in new.characters if key in whole and key in old.characters]:
        del additions[key]
        lost.append(f"Your character “{old.characters[key].name}”")
    return whole, additions, lost


def offer(whole: Mapping[str, str | None], additions: Mapping[str, str | None], lost: list[str]) -> list[Block]:
    """The buttons for what `merged` gives. What would be lost comes first, to be read before one is pressed."""
    take = Action("Bring it in", {}, main=True, saves=whole)
    if not lost:
        return [Actions([take])]
    add = Action("Add only what is new", {}, saves=additions)
    return [Items("It would replace", some(lost)), Actions([take, add] if additions else [take])]


def excess(old: Own, saves: Mapping[str, str | None]) -> str:
    keys = [key for key, text in {**old.entries(), **saves}.items() if text]
    for prefix, noun, most in ((WEAPON, "weapons", MAX_WEAPONS), (CHARACTER, "characters", MAX_CHARACTERS)):
        if (number := sum(key.startswith(prefix) for key in keys)) > most:
            return f"you would have {number:,} {noun}, and the limit is {most}"
    return ""
