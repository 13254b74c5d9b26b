"""The armoury's cards, to print and cut out."""

from collections.abc import Iterator

from widgets.armoury.weapons import RACKS
from widgets.davidson.gear.cards import RACK as BLASTS
from widgets.kit import Block, Choice, Facts, Inputs, Note, Several, Sheet, View, calculator, count, listed, strong
from widgets.kit.sheets import Cards
from widgets.murphy.cards import RACK as MURPHY
from widgets.shared.wording import GROUPS, opening
from widgets.shelf.on_paper import switched_on
from wmcore import Rank, Rules
from wmcore.base.groups import Group
from wmcore.house.characters import Profile
from wmcore.mastery.ranks import TRAINED

MOST_WEAPONS = 12
_RACK_OF = {weapon: rack for rack in RACKS for weapon in rack.weapons}


class Deck(Inputs):
    weapons = Several(
        "Weapons",
        ("long sword", "halberd", "spear", "long bow"),
        {name: opening(name) for name in sorted(_RACK_OF)},
        MOST_WEAPONS,
    )
    rank = Choice("Rank", Rank.EXPERT, tuple(Rank), blank="Every rank")
    group = Choice("Group", Group.WARRIOR, GROUPS, when=lambda q: any(_RACK_OF[one] is MURPHY for one in q.weapons))

    @staticmethod
    def from_character(who: Profile, rules: Rules) -> dict[str, object]:
        if not who.main:
            return {"group": who.group}
        alike = {one.weapon for one in who.usable(rules) if one.rank == who.main.rank} | {who.main.weapon}
        return {"group": who.group, "rank": who.main.rank, "weapons": sorted(alike)}


@calculator("cards", "Weapon cards to print", Deck, [ruling for rack in RACKS for ruling in rack.rulings])
def weapon_cards(q: Deck) -> View:
    cards = [card for weapon in q.weapons for card in _cards(weapon, q)]
    rulings = dict.fromkeys(ruling for weapon in q.weapons for ruling in _RACK_OF[weapon].rulings)
    sheet = Sheet("Weapon cards", [[Cards(cards)]], "Print these cards", foot=switched_on(rulings, q.rules))
    ranks = ", at every rank" if q.rank is None else f", at {q.rank} rank"
    ranks *= any(_RACK_OF[weapon] is not BLASTS for weapon in q.weapons)
    return View(f"{strong(count(len(cards), 'card'))}: the {listed(q.weapons)}{ranks}.", [sheet])


def _cards(weapon: str, q: Deck) -> Iterator[tuple[str, list[Block]]]:
    """One for each rank asked for, or one alone for a weapon that has no ranks."""
    rack, titles = (
        _RACK_OF[weapon],
        {rank: f"{opening(weapon)}, {rank}" for rank in (TRAINED if q.rank is None else [q.rank])},
    )
    credit = Note(f"By {rack.author}, with this book’s rulings and the base game’s figures.")
    for rank, title in ({Rank.BASIC: opening(weapon)} if rack is BLASTS else titles).items():
        body = rack.card(weapon, rank, q.group, q.rules).body
        yield title, [*(block for block in body if isinstance(block, Facts)), credit]
