"""A character on one side of paper."""

from collections.abc import Iterator, Sequence
from math import ceil

from markupsafe import Markup

from widgets.house.character_log import goal, in_all, slot_name
from widgets.house.character_weapons import in_brief, in_full
from widgets.kit import Facts, Sheet, amount, gold, signed, strong
from widgets.kit.sheets import Together, tick_boxes
from widgets.kit.text import multiplier, plain, rich
from widgets.shared.characters import Adnd
from widgets.shared.wording import armour_class, opening
from wmcore import Rules, adnd, classic
from wmcore.arena import entry_of, takes_both_hands
from wmcore.base import Creature
from wmcore.davidson import Weapon as DavidsonsWeapon
from wmcore.house import next_slot_level, slots_gained
from wmcore.mastery import Profile
from wmcore.odds import rational

RULINGS = [f"murphy.{name}" for name in ("unskilled", "multiple_attacks", "stun", "knockout", "entangle", "disarm")]
RULINGS += ["murphy.despair_limits"]
_MOST_BOXES = 150
# A column of the sheet on Letter paper, under the longest title and over the longest foot.
_LINES, _LETTERS_A_LINE, _BOXES_A_LINE = 56, 50, 20
KEY = (
    "A weapon’s THAC0 and damage include rank, scores and magic, in melee or for a missile at short range. "
    "H is a foe with a hand-held weapon, and M a monster or an archer."
)
CLASSIC_KEY = " Classic’s ranges are yards out of doors."
_SAVES = {
    "adnd": ("Death and paralysis", ("wand", "petrification", "breath", "spell")),
    "classic": ("Death ray", ("wands", "paralysis", "breath", "spells")),
}


def sheet(who: Profile, rules: Rules) -> Sheet:
    head, boxes = [figures(who, rules), means(who, rules)], _boxes(who.body(rules))
    for weapons in _layouts(who, rules):
        if _fits(blocks := head + weapons, boxes):
            break
    credit = "Rules by Ron Murphy and the base game" if who.game == "adnd" else "Figures of Classic D&D"
    if any(isinstance(entry_of(one, rules), DavidsonsWeapon) for one in who.masteries):
        credit += ", and Cab Davidson’s weapons"
    return Sheet(
        f"{who.name}, level {who.level} {who.calling}",
        [[Together([block]) for block in blocks]],
        "Print this character",
        columns=2,
        foot=f"{credit}, with this book’s rulings. {KEY}" + (CLASSIC_KEY if who.game == "classic" else ""),
        rulings=RULINGS if who.game == "adnd" else (),
    )


def _layouts(who: Profile, rules: Rules) -> Iterator[list[Facts]]:
    """Ever shorter: the effects of every weapon spelt out, or of the main one, or of none; then a paragraph each."""
    armed = [who.wielding(one) for one in who.masteries]
    for explained in (len(armed), 1, 0):
        yield [in_full(one, rules, number < explained) for number, one in enumerate(armed)]
    yield [in_brief(one, rules) for one in armed]


def _fits(blocks: Sequence[Facts], boxes: int) -> bool:
    """An estimate of whether they go into two columns, none of them parted."""
    columns = [boxes / _BOXES_A_LINE]
    for block in blocks:
        lines = 2 + sum(0.3 + ceil(len(plain(text)) / _LETTERS_A_LINE) for text in block.facts.values())
        if columns[-1] + lines > _LINES:
            columns.append(0)
        columns[-1] += lines
    return len(columns) <= 2 and max(columns) <= _LINES


def _boxes(me: Creature) -> int:
    return me.hit_points if me.hit_points <= _MOST_BOXES else 0


def figures(who: Profile, rules: Rules) -> Facts:
    me, (first, kinds) = who.body(rules), _SAVES[who.game]
    saves = (
        classic.saves(who.calling, who.level, rules) if who.character_class else adnd.saves(who.group, who.level, rules)
    )
    others = (f"{kind}\u00a0{getattr(saves, kind)}" for kind in kinds)
    worn = "no armour" if who.armour == "none" else who.armour
    if who.armour_plus:
        worn += f", {signed(who.armour_plus)} magic"
    if who.shield:
        worn += ", shield"
        if any(takes_both_hands(one, who.game, rules) for one in who.masteries):
            worn += f"; {amount(who.changed(shield=False).body(rules).ac)} with a two-handed weapon"
    boxes = tick_boxes(_boxes(me))
    strength = dict(Adnd.strength.by_text.values())[who.strength]
    facts = {
        "Scores": f"Strength {strength}, Dexterity {who.dexterity}, Constitution {who.constitution}",
        "THAC0": f"{strong(amount(me.thac0))}, before any bonus",
        "AC": f"{strong(armour_class(me.ac) if who.game == 'adnd' else amount(me.ac))}: {worn}",
        "Saves": f"{first} {strong(me.save)}, {', '.join(others)}",
        "Hit points": Markup("{} {}").format(rich(_health(who, me)), boxes),
    }
    return Facts("Figures", facts)


def _health(who: Profile, me: Creature) -> str:
    if not who.wounds:
        return strong(me.hit_points)
    return f"{strong(amount(me.hit_points - who.wounds))} of {me.hit_points}"


def means(who: Profile, rules: Rules) -> Facts:
    level = next_slot_level(who, rules)
    later = f"The next comes at level {level}" if level else "No more will come"
    facts = {
        f"{opening(slot_name(who))}s": f"{slots_gained(who, rules)} so far, {strong(who.saved_slots)} saved. {later}",
        "Purse": gold(who.purse),
        "Trainers": "; ".join(f"{one.rank}, fee ×{multiplier(rational(one.fee))}" for one in who.trainers)
        or "No one yet",
    }
    if who.course:
        facts["Course"] = f"Paid for {goal(who.course)}: roll {who.course.needed} or less"
    if who.log:
        facts["So far"] = in_all(who)
    return Facts("Training", facts)
