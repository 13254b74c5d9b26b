"""Classic characters, guns and silver on the page; and characters as the first release wrote them."""

import json

import pytest

from tests.house.cast import ALDA, DURIN, FIXTURE, holding
from tests.house.test_character_editor import buttons, editing
from widgets.house.character_form import Form
from widgets.house.character_merging import merge
from widgets.house.character_sheet import sheet
from widgets.house.characters import editor
from widgets.house.table_file import read_table, write_table
from widgets.kit.inputs import fields
from widgets.kit.own import Own
from widgets.kit.text import plain
from wmcore import Rank, arena
from wmcore.arena.gun_and_bow import Marksman
from wmcore.arena.weapon_figures import figures_of
from wmcore.base.creatures import Kind
from wmcore.house.slots import next_slot_level, slot_problems, unspent
from wmcore.rules import PRINTED

RELEASED = json.loads(FIXTURE.with_name("characters-v1.json").read_text(encoding="utf-8"))
MENU = [value for value, _ in next(one for one in fields(Form) if one.name == "w1_weapon").control.by_text.values()]


def facts(who):
    blocks = (one.blocks[0] for one in sheet(who, PRINTED).pages[0])
    return {block.title: {term: plain(text) for term, text in block.facts.items()} for block in blocks}


@pytest.mark.parametrize("old", RELEASED["characters"], ids=lambda old: old["key"])
def test_a_released_character_opens_whole_and_is_saved_to_the_letter(old):
    assert Own.read({old["key"]: old["stored"]}).entries() == {old["key"]: old["stored"]}
    assert buttons(editor.result(old["link"]))["Save"].saves == {old["key"]: old["stored"]}
    who = arena.Profile.read(old["stored"])
    assert "It is saved." in editing(who, [who]).view.answer


def test_a_released_file_is_written_back_as_it_was():
    written = json.loads(write_table(read_table(json.dumps(RELEASED["file"]).encode())))
    assert sorted(written["characters"], key=str) == sorted(RELEASED["file"]["characters"], key=str)


def test_a_classic_character_comes_back_from_the_form_and_from_a_file_typed_loosely():
    assert buttons(editing(DURIN, []))["Save"].saves == {"character.durin": str(DURIN)}
    text = write_table(Own(characters={"character.durin": DURIN})).decode()
    for loose in (text, text.replace("flintlock musket", "Flintlock Musket").replace('"dwarf"', '"Dwarf"')):
        assert read_table(loose.encode()).characters == {"character.durin": DURIN}


def test_changing_the_game_converts_the_character():
    assert buttons(editing(ALDA, [ALDA], game="classic"))["Save"].saves["character.alda"] == str(
        ALDA.in_game("classic")
    )
    assert buttons(editing(DURIN, [], game="adnd"))["Save"].saves["character.durin"] == str(DURIN.in_game("adnd"))


def test_a_level_past_the_class_is_refused_beside_its_box():
    assert "highest level is 12" in editing(DURIN, [], level="13").reply["errors"]["character.level"]


def test_a_classic_sheet_against_figures_worked_by_hand():
    shown = facts(DURIN)
    assert shown["Figures"]["AC"] == "−2: suit, shield; −1 with a two-handed weapon"  # 1 is for Dexterity
    assert shown["Figures"]["Saves"].replace("\u00a0", " ") == "Death ray 6, wands 7, paralysis 8, breath 10, spells 9"
    assert shown["Figures"]["Hit points"].startswith("39")
    assert shown["Training"]["Weapon choices"] == "6 so far, 0 saved. The next comes at level 9"
    assert shown["Dagger (silver), Basic"]["Attack"] == "THAC0 15; damage 1d4, plus 2"
    assert shown["Light crossbow, Basic"]["Attack"] == "THAC0 15; damage 1d6"
    # A Master charges 750 gp a week, and Skilled takes two.
    assert "1,500 gp" in shown["Poleaxe, Basic"]["Training"].replace("\u00a0", " ")
    body = arena.character_fighter("davidson", DURIN, "dagger").fighter.creature
    assert (body.ac, body.hit_points, body.thac0) == (DURIN.body().ac, 39, 17)


@pytest.mark.parametrize("game", ["adnd", "classic"])
def test_a_guns_thac0_is_that_of_the_comparison_of_gun_and_bow(game):
    who = DURIN.changed(dexterity=17).in_game(game)
    shot = Marksman(game, "dwarf", 6, "ogre", dexterity=17, weapon_plus=1).gun("flintlock musket", Rank.EXPERT, 1)
    figures = figures_of(who, who.main, PRINTED)
    assert (figures.game, figures.thac0[Kind.H] - shot.ac) == (game, shot.to_hit.needed)


@pytest.mark.parametrize("who", [ALDA.changed(group="priest", dexterity=20), DURIN], ids=lambda who: who.game)
def test_every_weapon_of_the_menu_has_its_lines(who):
    for number, weapon in enumerate(MENU):
        *_, lines = facts(who.changed(masteries=holding((weapon, number % 6)))).values()
        assert "THAC0" in lines["Attack"] or weapon == "gyrojet grenade launcher"


def test_weapon_choices_stand_in_for_slots():
    assert (unspent(DURIN, PRINTED), list(slot_problems(DURIN, PRINTED))) == (0, [])
    [too_many] = slot_problems(DURIN.changed(level=5), PRINTED)
    assert "take 6 weapon choices, and a level 5 dwarf has 5" in too_many
    [too_few] = slot_problems(DURIN.changed(masteries=DURIN.masteries[:2]), PRINTED)
    assert "4 different weapons" in too_few
    assert next_slot_level(DURIN.changed(level=11), PRINTED) is None


def test_a_barred_gun_is_pointed_out():
    assert "A cleric may not use any gun." in str(editing(DURIN, [], character_class="cleric").view.body)


def test_two_tabs_keep_silver_and_never_make_a_character_of_neither_game():
    both = merge(DURIN, DURIN.changed(purse=1), DURIN.changed(character_class="cleric"))
    assert both == (wanted := DURIN.changed(purse=1, character_class="cleric"), wanted, [])
    mine, theirs = DURIN.changed(character_class="halfling"), DURIN.changed(level=10, purse=1)
    both = merge(DURIN, mine, theirs)
    assert (both.mine, both.theirs, len(both.clashes)) == (mine.changed(purse=1), theirs, 1)
