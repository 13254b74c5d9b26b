"""What the browser keeps of the table, and the file that carries it elsewhere."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from widgets.house.table_file import FileError, read_table, write_table
from widgets.kit import (
    Action,
    Actions,
    Block,
    Download,
    Facts,
    Inputs,
    Items,
    Note,
    Rescue,
    Upload,
    View,
    calculator,
    count,
    listed,
    strong,
)
from widgets.kit.own import CHARACTER, WEAPON, Own
from wmcore.house.characters import MAX_CHARACTERS
from wmcore.house.weapons import MAX_WEAPONS
from wmcore.mastery.chart import letters

_MOST_LISTED = 30
_read = lru_cache(maxsize=1)(read_table)


def _some(names: Collection[str]) -> list[str]:
    return [*list(names)[:_MOST_LISTED], *[f"{len(names) - _MOST_LISTED:,} more"] * (len(names) > _MOST_LISTED)]


def _tally(own: Own) -> str:
    numbers = {"house rule": len(own.changes) + len(own.switches), "weapon": len(own.weapons)}
    numbers["character"] = len(own.characters)
    return listed(strong(count(number, noun)) for noun, number in numbers.items() if number)


def _contents(title: str, own: Own) -> Facts:
    rules = [*own.differences(), *(f"The switch {name}" for name in sorted(own.switches))]
    names = {"Weapons": own.weapons.values(), "Characters": own.characters.values()}
    facts = {heading: listed(_some([one.name for one in things])) for heading, things in names.items()}  # type: ignore[attr-defined]
    return Facts(
        title, {heading: text or "None" for heading, text in ({"House rules": "; ".join(rules)} | facts).items()}
    )


@calculator("kept", "What this browser keeps", Inputs, sees="stored")
def kept(q: Inputs) -> View:
    own = q.stored
    body: list[Block] = []
    if tally := _tally(own):
        files = [Download("Download the whole table", "weapon-mastery-table.json", lambda: write_table(own))]
        if own.characters:
            files.append(
                Download("Download it without characters", "house-rules.json", lambda: write_table(own, False))
            )
        erase = Action("Erase the table", {}, saves=dict.fromkeys(own.entries()), confirm=_ERASE)
        body += [_contents("Kept here", own), Actions([*files, erase])]
    else:
        body.append(Note("Once you save a character, a house rule or a weapon, you can download it here."))
    if own.unreadable:
        causes = _some([f"“{key[:80]}”: {_cause(key, cause)}" for key, cause in own.unreadable.items()])
        erase = Action("Erase what cannot be read", {}, saves=dict.fromkeys(own.unreadable), confirm=_ERASE)
        body += [Items("Kept, but not readable", causes), Rescue(), Actions([erase])]
    unread = f" {strong(count(len(own.unreadable), 'entry', 'entries'))} cannot be read." * bool(own.unreadable)
    return View(f"This browser keeps {tally or strong('no character, house rule or weapon')}.{unread}", body)


_ERASE = "This cannot be undone, unless you have downloaded it. Erase it from this browser?"


def _cause(key: str, cause: str) -> str:
    return "It could not be read, and was set aside when a new one took its name." if key.startswith("kept.") else cause


class Bringing(Inputs):
    file = Upload("A table’s file", accept=".json,application/json")


@calculator("bring", "Bring in a table", Bringing, sees="stored")
def bring(q: Bringing) -> View:
    if not q.file:
        return View("Pick a table’s file to see what it holds.", [Note("Nothing changes until you say so.")])
    try:
        new = _read(q.file.content)
    except FileError as error:
        answer = f"“{q.file.name}” {strong('cannot be brought in')}. Nothing has changed."
        return View(answer, [Items("What is wrong", _some(error.problems))])
    if not _tally(new):
        return View(f"“{q.file.name}” holds {strong('an empty table')}.", [Note("There is nothing to bring in.")])
    whole, additions, lost = _merged(q.stored, new)
    body: list[Block] = [_contents("In the file", new)]
    if not whole:
        return View(f"All of “{q.file.name}” {strong('is in your table')}: {_tally(new)}.", body)
    if excess := _excess(q.stored, whole):
        return View(f"“{q.file.name}” {strong('cannot be brought in')}: {excess}. Nothing has changed.", body)
    actions = [Action("Bring it in", {}, main=True, saves=whole)]
    if lost:
        body.append(Items("It would replace", _some(lost)))
        actions += [Action("Add only what is new", {}, saves=additions)] * bool(additions)
    return View(f"“{q.file.name}” holds {_tally(new)}. It is not in your table yet.", [Actions(actions), *body])


def _merged(old: Own, new: Own) -> tuple[dict[str, str | None], dict[str, str | None], list[str]]:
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


def _excess(old: Own, saves: Mapping[str, str | None]) -> str:
    keys = [key for key, text in {**old.entries(), **saves}.items() if text]
    for prefix, noun, most in ((WEAPON, "weapons", MAX_WEAPONS), (CHARACTER, "characters", MAX_CHARACTERS)):
        if (number := sum(key.startswith(prefix) for key in keys)) > most:
            return f"you would have {number:,} {noun}, and the limit is {most}"
    return ""
