"""What must hold of every calculator that starts from a character. A new one is picked up by itself."""

import re
from dataclasses import replace

import pytest

from tests.book.test_calculators import CALCULATORS, checked
from tests.house.cast import ALDA, BRENNA, DURIN, NOVICE, PARAGON, PUPIL, TABLE, holding, knowing
from tests.sampling import sampled
from widgets.kit.controls import slug
from widgets.kit.starting import start_from
from wmcore import Rank, arena
from wmcore.mastery.characters import Profile

STARTERS = {name: one for name, one in CALCULATORS.items() if one.spec["starts"]}
WEAPONS = {key: str(weapon) for key, weapon in TABLE.weapons.items()}
EVERY_EFFECT = ("halberd", "whip", "spear", "blackjack", "trident", "long bow")
every_starter = pytest.mark.parametrize("calculator", STARTERS.values(), ids=list(STARTERS))

# No two of a character's figures are alike, so that a box that holds one can only have had it from there.
FIGURES = {"level": 11, "strength": 17, "dexterity": 16, "constitution": 14, "hit_points": 71, "armour": "banded"}
FIGURES |= {"shield": True, "armour_plus": 4, "saved_slots": 2, "purse": 9_000, "trainers": knowing(master="3/2")}
KNIGHT = Profile(
    name="Knight",
    group="priest",
    masteries=[
        {"weapon": "mace", "rank": 3, "plus": 3, "bonus": 20, "silver": True},
        *holding(("sling", 1, 5), ("club", 2, 1)),
    ],
    **FIGURES,
)
GUNNER = Profile(
    name="Gunner",
    character_class="dwarf",
    masteries=[
        {"weapon": "flintlock pistol", "rank": 3, "plus": 3, "bonus": 20, "silver": True},
        *holding(("bayonet", 2, 1)),
    ],
    **FIGURES,
)

FOR_TRAINING = {"saved slots", "purse", "trainers", "banked bonus"}
FOR_FIGHTS = {"strength", "dexterity", "constitution", "hit points", "armour", "armour's plus", "shield", "silver"}
TRAINING = (
    "course",
    "halfway",
    "peers",
    "purse",
    "road",
    "timeline",
    "campaign-training",
)
FOR_ANY_WEAPON = ("sheet", "rout", "nuttman-useless", "nuttman-defence-bites")  # they take its rank or its plus
IN_ARMOUR_CLASS = {"dexterity", "armour", "armour's plus", "shield"}
WORKED_IN = {"guns-guard": IN_ARMOUR_CLASS, "career": {"level"}, "t20-duel": IN_ARMOUR_CLASS}


def started(name, who, weapon=None):
    return start_from(CALCULATORS[name].fields, who, TABLE, weapon)


def inputs(name, who, weapon=None):
    return CALCULATORS[name].read(started(name, who, weapon).texts)[0]


def evidence(who):
    """For each figure: a box that holds it, as `key=text`, and words that name it."""
    found = {
        "class": (r"(group|who|class)=(priest|cleric|dwarf|warrior)", "[Cc]lass"),
        "level": ("level=11", "level"),
        "strength": ("strength=17", "Strength"),
        "dexterity": ("dexterity=16", "Dexterity"),
        "constitution": ("constitution=14", "Constitution"),
        "hit points": ("hit_points=71", "hit points"),
        "armour": ("(armour|suit)=banded", r"(?<!of the )armour\b"),
        "armour's plus": ("(armour_plus|magic)=4", "magic of the armour"),
        "shield": ("shield=(yes|2)", "the shield"),
        "saved slots": ("(saved|slots)=2", "saved slots"),
        "purse": ("purse=9000", "the purse"),
        "trainers": (r"fee\w*=1.5", "teachers"),
    }
    for one in who.masteries:
        name, whole = slug(one.weapon), f"the {one.weapon}(?!’)"
        found[f"{one.weapon}"] = (rf"=.*{name}", whole)
        found[f"{one.weapon}'s rank"] = (
            rf"=.*{slug(str(one.rank))}|mastery={int(one.rank)}",
            f"{whole}|{one.weapon}’s rank",
        )
        found[f"{one.weapon}'s plus"] = (f"plus={one.plus}", rf"{whole}|{one.weapon}’s \+{one.plus}")
        if one.silver:
            found["silver"] = ("silver=yes", f"{whole}|{one.weapon}’s silver")
        if one.bonus:
            found["banked bonus"] = ("bonus=20", f"{whole}|{one.weapon}’s banked bonus")
    return found


@every_starter
@pytest.mark.parametrize("who", [KNIGHT, GUNNER], ids=lambda who: who.name)
def test_each_figure_is_in_the_inputs_or_is_named_or_cannot_bear_on_the_answer(calculator, who):
    start = started(calculator.name, who)
    hidden = calculator.unfinished(start.texts).reply["hidden"]
    texts = {key: text for key, text in start.texts.items() if key not in hidden}
    boxes = [f"{key}={text}" if "plan" not in key else f"={slug(text)}" for key, text in texts.items()]
    lost = {
        figure
        for figure, (box, words) in evidence(who).items()
        if not any(re.search(box, one) for one in boxes) and not re.search(words, start.note)
    }
    assert lost - excused(calculator.name, who) == set(), start


def excused(name, who):
    weapons = {one.weapon for one in who.masteries}
    if name in TRAINING:
        # Only the rank being trained counts, and whether any other is past Basic.
        others = {f"{one.weapon}'s rank" for one in who.masteries[1:]}
        return FOR_FIGHTS | weapons | others | {f"{weapon}'s plus" for weapon in weapons}
    found = FOR_TRAINING | WORKED_IN.get(name, set())
    return found | {who.main.weapon} if name in FOR_ANY_WEAPON else found


@every_starter
def test_any_character_gives_valid_inputs(calculator):
    for who in (NOVICE, PUPIL, DURIN, PARAGON.changed(masteries=PARAGON.masteries[:1])):
        assert calculator.read(started(calculator.name, who).texts)[1] == {}, who.name


@pytest.mark.parametrize("name", sampled(list(STARTERS), 30, "starters"))
def test_an_ordinary_character_is_taken_whole(name):
    all_rounder = BRENNA.changed(masteries=[*BRENNA.masteries[:1], *holding(*((one, 4) for one in EVERY_EFFECT))])
    calculator, start = STARTERS[name], started(name, all_rounder)
    assert "cannot take the character’s" not in start.note
    assert calculator.read(start.texts | WEAPONS)[1] == {}
    if not calculator.optimiser:
        checked(calculator, start.texts | WEAPONS)


@pytest.mark.parametrize(
    ("name", "rule_set", "who"),
    [
        *(("duel", "murphy", who) for who in (KNIGHT, ALDA, KNIGHT.changed(character_class="halfling", level=6))),
        *(("melik-duel", "melik", who) for who in (KNIGHT, ALDA)),
        *(("nuttman-duel", "nuttman", who) for who in (KNIGHT, ALDA, KNIGHT.changed(hit_points=None, strength=19))),
        *(("gunfight", "davidson", who) for who in (GUNNER, GUNNER.changed(hit_points=None))),
    ],
)
def test_a_duel_starts_with_the_fighter_that_the_engine_makes(name, rule_set, who):
    made, usual = inputs(name, who).a.fighter, arena.character_fighter(rule_set, who).fighter
    body = "combatant" if rule_set == "nuttman" else "creature"
    assert replace(made, **{body: replace(getattr(made, body), name=who.name)}) == usual


@pytest.mark.parametrize("who", [KNIGHT, GUNNER, ALDA], ids=lambda who: who.name)
def test_so_does_t20s_which_names_its_stand_ins(who):
    made = arena.character_fighter("t20", who)
    assert replace(inputs("t20-duel", who).a.fighter, title=who.name) == made.fighter
    assert all(one.words in started("t20-duel", who).note for one in made.assumed if one.about != "health")


def test_a_sword_does_not_lend_its_magic_to_the_other_weapons():
    assert inputs("duel", ALDA).a.fighter.missile == ("long bow", Rank.BASIC, 0, False)
    fisher = ALDA.changed(masteries=holding(("trident", 3, 3), ("mace", 1)))
    assert inputs("skewer", fisher).second_attack.attacker.weapon_plus == 0
    assert inputs("loadouts", ALDA).my.weapon_plus == 0
    assert "the long sword’s +2" in started("loadouts", ALDA).note


def test_meliks_calculators_take_the_mace_and_say_how():
    q = inputs("melik-knock", KNIGHT)
    assert (q.use, str(q.damage), q.mastery) == ("swinging, crushing", "1d6", 3)
    assert (
        "the mace as a swinging, crushing weapon of 1d6; mastery 3, for Expert" in started("melik-knock", KNIGHT).note
    )


def test_the_weapon_card_adds_strength_and_magic():
    """Strength 18/75 gives +2 and +3, and the sword +2 on each."""
    card, texts = CALCULATORS["card"], started("card", ALDA).texts
    plain = card.result({key: text for key, text in texts.items() if ".my_" not in key}).view.answer
    to_hit = int(re.search(r"(\+\d)\W* to hit", plain)[1])
    yours = card.result(texts).view.answer.removeprefix(plain)
    assert re.findall(r"\+\d+", yours) == [f"+{to_hit + 4}", "+5"]


@pytest.mark.parametrize("weapon", ["gyrojet grenade launcher", "Classic poleaxe"])
def test_a_card_that_adds_no_scores_or_magic_names_them_as_unused(weapon):
    unused = started("card", GUNNER.changed(masteries=holding((weapon, 3, 2)))).note.partition("Not used here")[2]
    assert all(words in unused for words in ("Strength", "Dexterity", f"the {weapon}’s +2"))


@pytest.mark.parametrize(
    ("weapon", "added", "unused"),
    [("flintlock pistol", ["+5", "+3"], "Strength"), ("bayonet", ["+5", "+5"], "Dexterity")],
)
def test_davidsons_cards_add_the_score_that_counts_and_the_magic(weapon, added, unused):
    """Classic gives +2 for a score of 16 or 17."""
    start = started("card", GUNNER.changed(masteries=holding((weapon, 3, 3))))
    answer = CALCULATORS["card"].result(start.texts).view.answer
    assert re.findall(r"\+\d+", answer.partition("Your scores")[2]) == added
    assert {"Strength", "Dexterity"} & set(re.findall(r"\w+", start.note)) == {unused}


@pytest.mark.parametrize(
    ("picked", "rank", "plus", "words"),
    [
        ("club", "skilled", "1", "Filled in from Knight."),
        ("spear", None, "0", "Knight has no spear, so the rank"),
    ],
)
def test_a_weapon_picked_from_the_list_never_keeps_anothers_rank_or_magic(picked, rank, plus, words):
    start = start_from(CALCULATORS["duel"].fields, KNIGHT, TABLE, picked=picked)
    assert (start.menu, start.texts.get("duel.a_rank"), start.texts["duel.a_weapon_plus"]) == (
        "duel.a_weapon",
        rank,
        plus,
    )
    assert (start.texts["duel.a_silver"], start.texts.get("duel.a_weapon", picked)) == ("no", picked)
    assert words in start.note


def test_with_a_weapon_that_it_lacks_a_character_keeps_its_own_as_the_spare():
    texts = start_from(CALCULATORS["duel"].fields, KNIGHT, TABLE, picked="halberd").texts
    assert [texts[f"duel.a_{name}"] for name in ("second", "second_rank", "second_plus", "shield")] == [
        "mace",
        "expert",
        "3",
        "no",
    ]


def test_a_pick_changes_nothing_where_no_figure_belongs_to_the_weapon():
    assert start_from(CALCULATORS["t20-duel"].fields, KNIGHT, TABLE, picked="sword-two-handed").texts == {}


@every_starter
def test_any_weapon_of_its_list_can_be_picked_after_starting(calculator):
    for who in (KNIGHT, GUNNER):
        if menu := started(calculator.name, who).menu:
            [options] = (one["options"] for one in calculator.spec["controls"] if one["key"] == menu)
            for picked, _ in sampled(options, 2, calculator.name):
                start = start_from(calculator.fields, who, TABLE, picked=picked)
                assert start.texts.get(menu, picked) == picked


@pytest.mark.parametrize(
    ("name", "key", "weapon", "held"),
    [
        ("duel", "duel.a_shield", "long bow", "no"),
        ("duel", "duel.a_shield", "battle axe", "yes"),
        ("melik-duel", "melik-duel.a_shield", "halberd", "no"),
        ("nuttman-duel", "nuttman-duel.a_shield", "battle axe", "0"),
        ("nuttman-duel", "nuttman-duel.a_shield", "mace", "2"),
        ("gunfight", "gunfight.a_shield", "medium rifle", "no"),
        ("gunfight", "gunfight.a_shield", "small pistol", "yes"),
    ],
)
def test_a_shield_is_put_down_for_a_two_handed_weapon_and_named(name, key, weapon, held):
    start = started(name, GUNNER.changed(masteries=holding((weapon, 2, 0))))
    assert start.texts[key] == held
    assert ("the shield" in start.note.partition("Not used here")[2]) == (held in ("no", "0"))


def test_a_box_that_never_shows_does_not_count_as_using_a_figure():
    assert "the mace’s +3, the mace’s silver" in started("nuttman-guard", KNIGHT).note
    assert "Dexterity" in started("nuttman-disarm", ALDA).note


def test_the_card_of_a_gun_says_who_attacks():
    answer = CALCULATORS["card"].result(started("card", GUNNER).texts).view.answer
    assert answer.startswith("If you are Expert with the flintlock pistol, you attack at")


def test_a_box_for_armour_class_has_the_whole_of_the_kit():
    """Banded is 4, less 1 for the shield, 4 for magic and 2 for Dexterity 16."""
    assert inputs("guns-guard", GUNNER.changed(masteries=holding(("laser sword", 2)))).ac == -3
    assert inputs("guns-guard", GUNNER).ac == -2  # a bayonet takes both hands


def test_training_takes_the_rank_the_bonus_and_the_best_trainer():
    q = inputs("course", ALDA)
    assert (str(q.student), q.bonus, str(q.trainer), str(q.fee)) == ("Expert", 20, "Master", "3/2")


def test_a_calculator_for_bows_never_gives_a_bow_the_rank_of_a_sword():
    assert started("nocked", ALDA, "long sword").weapons == ("long bow",)
    q = inputs("nocked", ALDA, "long sword")
    assert (q.weapon, str(q.rank), q.my.weapon_plus) == ("long bow", "Basic", 0)


def test_another_weapon_can_be_taken_in_hand():
    assert started("attack", ALDA).weapons == ("long sword", "long bow", "mace")
    assert inputs("attack", ALDA, "mace").weapon == "mace"


def test_what_a_calculator_cannot_take_is_named():
    assert "cannot take the character’s “Purse”" in started("purse", PARAGON).note
    assert "the weapon and skill shown are not the character’s" in started("nocked", PUPIL).note
    assert "The character has no weapon" in started("melik-duel", NOVICE).note
    assert "exceptional Strength, which counts as 18" in started("gunfight", ALDA).note
