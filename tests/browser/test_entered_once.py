"""Within a chapter the fighter and the foe are entered once."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_own_table import having
from tests.browser.test_reading import answer, control
from tests.house.cast import ALDA, DURIN, holding
from tests.serving import SETTLED
from widgets.kit.own import key_of

pytestmark = pytest.mark.thorough

MANOEUVRES = "read/melik-charge-to-fall.ipynb"


def values(page, *keys):
    page.wait_for_function(SETTLED)
    return [control(page, key).input_value() for key in keys]


def test_one_typing_serves_the_chapter_and_no_old_answer_stands(visit):
    page = visit(MANOEUVRES, width=375)
    old = answer(page, "melik-fall").inner_text()
    control(page, "melik-charge.level").fill("1x")
    assert values(page, "melik-fall.level") == ["7"]
    expect(page.locator(".wm-sharing")).to_have_count(0)

    control(page, "melik-charge.level").fill("12")
    control(page, "melik-charge.foe").select_option("orc")
    assert values(page, "melik-fall.level", "melik-fall.foe", "melik-disarm.level") == ["12", "orc", "12"]
    expect(page.locator(".wm-sharing")).to_have_count(1)
    expect(answer(page, "melik-fall")).to_contain_text("when you scroll here")
    assert page.locator("#calculator-melik-fall .wm-body").evaluate("body => body.inert")

    answer(page, "melik-fall").scroll_into_view_if_needed()
    expect(answer(page, "melik-fall")).to_contain_text("orc")
    new = answer(page, "melik-fall").inner_text()
    assert old != new == answer(visit(page.url), "melik-fall").inner_text()

    control(page, "melik-charge.mastery").fill("3")  # too low for a charge
    assert values(page, "melik-deflect.mastery") == ["3"]

    page.get_by_role("button", name="Keep them apart").click()
    control(page, "melik-charge.level").fill("13")
    assert values(page, "melik-fall.level") == ["12"]


def test_a_link_changes_nothing_and_a_rank_goes_only_with_its_weapon(visit):
    page = visit("read/declared-effects.ipynb?v=1&deflect.level=9")
    assert values(page, "disarm.level") == ["7"]

    control(page, "deflect.rank").select_option("master")
    assert values(page, "disarm.rank", "hook.rank", "disarm.level") == ["master", "expert", "7"]
    control(page, "deflect.weapon").select_option("halberd")
    assert values(page, "hook.weapon", "hook.rank", "skewer.weapon", "skewer.rank") == [
        "halberd",
        "master",
        "trident",
        "expert",
    ]

    page.locator("#calculator-deflect").get_by_text("More options").click()
    control(page, "deflect.its_ac").fill("0")
    assert values(page, "hook.its_ac") == [""]  # it is the orc's, and the hook's foe is a troll
    control(page, "deflect.foe").select_option("gnoll")
    assert values(page, "hook.foe", "hook.its_ac") == ["gnoll", "0"]


def test_one_press_starts_the_chapter_from_a_character_each_with_a_weapon_that_suits(visit):
    page = visit("read/attacks.ipynb", having({key_of(ALDA): str(ALDA)}), width=375)
    frame = page.locator("#calculator-attack")
    frame.get_by_role("button", name="Alda").click()
    assert values(page, "attack.weapon", "attack.my_weapon_plus") == ["long-sword", "2"]
    assert values(page, "nocked.level", "nocked.rank", "nocked.my_weapon_plus") == ["10", "basic", "0"]
    expect(page.locator("#calculator-nocked .wm-starters")).to_contain_text(
        "Not used here: the shield, the long sword and the mace"
    )

    frame.get_by_label("with the").select_option("mace")
    assert values(page, "attack.weapon", "attack.rank", "nocked.weapon") == ["mace", "basic", "long-bow"]


def test_a_weapon_picked_after_starting_has_its_own_rank_and_magic_and_keeps_what_was_typed(visit):
    page = visit("read/attacks.ipynb", having({key_of(ALDA): str(ALDA)}), width=375)
    frame, keys = page.locator("#calculator-attack"), ("attack.rank", "attack.my_weapon_plus", "attack.level")
    frame.get_by_role("button", name="Alda").click()
    expect(frame.locator(".wm-starters")).to_contain_text("Filled in")
    rank = values(page, *keys)[0]
    control(page, "attack.level").fill("12")

    control(page, "attack.weapon").select_option("spear")
    expect(frame.locator(".wm-starters")).to_contain_text("Alda has no spear")
    assert values(page, *keys) == [rank, "0", "12"]

    control(page, "attack.weapon").select_option("mace")
    expect(frame.get_by_label("with the")).to_have_value("mace")
    assert values(page, *keys) == ["basic", "0", "12"]

    frame.get_by_label("with the").select_option("long sword")
    expect(control(page, "attack.weapon")).to_have_value("long-sword")
    assert values(page, *keys) == [rank, "2", "12"]

    expect(frame.locator(".wm-starters")).to_contain_text("Changed since: “Level”.")

    frame.get_by_role("button", name="Reset").click()
    expect(frame.locator(".wm-starters")).not_to_contain_text("Filled in")
    frame.get_by_role("button", name="Bring it back").click()
    page.wait_for_function(SETTLED)
    page.reload()
    control(page, "attack.weapon").select_option("mace")
    expect(control(page, "attack.rank")).to_have_value("basic")
    assert values(page, *keys) == ["basic", "0", "12"]


def test_a_shield_follows_the_weapon_of_each_calculator(visit):
    page = visit("read/declared-effects.ipynb", having({key_of(ALDA): str(ALDA)}), width=375)
    page.locator("#calculator-deflect").get_by_role("button", name="Alda").click()
    warning = page.locator("#calculator-hook .wm-starters .wm-help")
    expect(warning).to_contain_text("Alda has no halberd")
    expect(warning).to_be_visible()  # although the calculator is folded

    control(page, "deflect.weapon").select_option("two-handed-sword")
    expect(control(page, "deflect.my_shield")).not_to_be_checked()
    assert values(page, "disarm.weapon", "hook.weapon") == ["long-sword", "halberd"]
    assert [control(page, f"{name}.my_shield").is_checked() for name in ("disarm", "hook")] == [True, False]


def test_the_duels_of_both_base_games_share_what_both_games_have(visit):
    page = visit("read/other-duels.ipynb", width=375)
    control(page, "gunfight.a_level").fill("8")
    control(page, "gunfight.b_foe").select_option("troll")
    assert values(page, "melik-duel.a_level", "t20-duel.b_source", "t20-duel.b_foe") == ["8", "preset", "troll"]
    control(page, "gunfight.b_foe").select_option("gnoll")
    assert values(page, "t20-duel.b_foe") == ["gnoll"]

    page.locator("#calculator-melik-duel").get_by_text("More options").click()
    control(page, "melik-duel.a_hit_points").fill("44")
    control(page, "melik-duel.a_strength").select_option("17")
    assert values(page, "nuttman-duel.a_hit_points", "gunfight.a_strength") == ["44", "17"]
    control(page, "melik-duel.a_strength").select_option(label="18/51–75")
    assert values(page, "gunfight.a_strength") == ["17"]


def test_a_duel_keeps_a_level_that_its_class_allows_and_a_foe_that_was_set_up(visit):
    page = visit("read/other-duels.ipynb?v=1&gunfight.a_who=halfling&t20-duel.b_hit_points=90")
    control(page, "melik-duel.a_level").fill("12")
    control(page, "melik-duel.b_foe").select_option("troll")
    keys = ("gunfight.a_level", "nuttman-duel.a_level", "t20-duel.b_source", "gunfight.b_foe")
    assert values(page, *keys) == ["3", "12", "character", "troll"]


def test_a_calculator_that_can_take_only_a_lesser_weapon_does_not_press_it_on_the_others(visit):
    who = ALDA.changed(masteries=holding(("battle axe", 3, 2), ("dagger", 1, 3)))
    page = visit("read/other-duels.ipynb", having({key_of(who): str(who)}), width=375)
    page.locator("#calculator-gunfight").get_by_role("button", name="Alda").click()
    expect(page.locator("#calculator-nuttman-duel .wm-starters")).to_contain_text("Filled in")
    assert values(page, "gunfight.a_weapon", "nuttman-duel.a_weapon") == ["combat-knife", "battle-axe"]


def test_a_member_of_a_party_picks_from_its_own_weapons(visit):
    page = visit("read/crowds.ipynb", having({key_of(one): str(one) for one in (ALDA, DURIN)}), width=375)
    page.locator("#calculator-party").get_by_role("button", name="Alda").click()
    menu = control(page, "party.first_in_hand")
    expect(menu.locator("option")).to_have_text(["The first", *(one.weapon.capitalize() for one in ALDA.masteries)])
    menu.select_option("mace")
    assert values(page, "party.first_in_hand") == ["mace"]
    assert values(visit(page.url), "party.first_in_hand") == ["mace"]
    control(page, "party.first_kept").select_option(label="Durin")
    expect(menu).to_have_value("")
    expect(answer(page, "party")).to_contain_text("An estimate")


def test_more_options_is_not_offered_where_it_would_be_empty(visit):
    page = visit("read/weapon-card.ipynb", width=375)
    more = page.locator("#calculator-card").get_by_text("More options")
    expect(more).to_be_visible()
    control(page, "card.weapon").select_option("gyrojet-grenade-launcher")
    expect(more).to_be_hidden()


@pytest.mark.parametrize(
    ("source", "part"),
    [("crowd.source=character", "crowd.each"), ("party.band_foe=character", "party.band")],
)
def test_a_kept_foe_picks_from_its_own_weapons(visit, source, part):
    page = visit(f"read/crowds.ipynb?v=1&{source}", having({key_of(ALDA): str(ALDA)}))
    control(page, f"{part}_character").select_option(label="Alda")
    options = control(page, f"{part}_in_hand").locator("option")
    expect(options).to_have_text(["The first", *(one.weapon.capitalize() for one in ALDA.masteries)])
