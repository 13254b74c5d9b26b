from dataclasses import replace

import pytest

from wmcore import Rank, RuleError, arena, davidson, nuttman
from wmcore.arena import Arm, Mastery, Profile, character_fighter, foe_fighter
from wmcore.arena.rule_sets import BASE_GAMES, RULE_SETS
from wmcore.base import classic
from wmcore.base.conversion import ClassGroup, armours
from wmcore.davidson.weapons import every_weapon
from wmcore.mastery.chart import Weapon
from wmcore.mastery.classic_chart import ClassicWeapon
from wmcore.melik.characters import UsualUse
from wmcore.rules import PRINTED
from wmcore.t20.characters import counterpart

FOR_TRAINING = {"saved_slots": 3, "purse": 500, "trainers": [{"rank": 4}], "by_melik": True, "intelligence": 17}
FOR_TRAINING |= {"log": [{"kind": "level", "level": 5, "slots": 0}], "course": None}
CHANGES = {
    "name": ["Other"],
    "character_class": ["dwarf", "elf", "halfling", "mystic", "thief"],
    "group": ["priest", "rogue", "wizard"],
    "level": [8, 36, 37],
    "strength": ["3", "17", "18/75", "19", "1"],
    "dexterity": [3, 17, 20],
    "constitution": [3, 17, 25],
    "armour": ["none", "studded leather", "field plate", "full plate", "suit"],
    "shield": [True],
    "armour_plus": [-1, 2],
    "hit_points": [77],
}
WEAPON_CHANGES = {"weapon": "short sword", "rank": Rank.MASTER, "plus": 2, "silver": True}
ALL_WEAPONS = sorted(
    {one.name for one in (*PRINTED.rows(Weapon), *PRINTED.rows(ClassicWeapon), *every_weapon(PRINTED))}
)


def holding(*weapons, **more):
    masteries = [dict(zip(("weapon", "rank", "plus", "silver"), one, strict=False)) for one in weapons]
    return Profile(**{"name": "Ada", "group": "warrior", "level": 5, "armour": "chain"} | more, masteries=masteries)


def words(remarks):
    return [str(one) for one in remarks]


def test_every_field_is_tried():
    assert {*CHANGES, *FOR_TRAINING, "wounds", "masteries"} == set(Profile.model_fields)
    assert {*WEAPON_CHANGES, "bonus", "ammunition", "beyond"} == set(Mastery.model_fields)


@pytest.mark.parametrize("game", ["adnd", "classic"])
@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_field_changes_the_fighter_or_is_named_as_unused(rule_set, game):
    base = holding(("dagger", 2)).in_game(game)
    before, tried = character_fighter(rule_set, base), set()
    for field, values in CHANGES.items():
        for value in values:
            try:
                who = base.changed(**{field: value})
            except ValueError:  # only the other game has it
                continue
            tried.add(field)
            after = character_fighter(rule_set, who)
            named = field in {one.about for one in after.unused}
            assert who == base or after.fighter != before.fighter or named, (field, value)
    assert tried == set(CHANGES)
    for field, value in WEAPON_CHANGES.items():
        after = character_fighter(rule_set, base.changed(masteries=[dict(base.main) | {field: value}]))
        assert after.fighter != before.fighter or field in {one.about for one in after.unused}, field
    highest, higher = (
        character_fighter(rule_set, base.changed(masteries=[dict(base.main) | {"rank": 5, "beyond": n}]))
        for n in (0, 2)
    )
    assert (higher.fighter != highest.fighter) != ("beyond" in {one.about for one in higher.unused})
    banked = base.changed(**FOR_TRAINING, wounds=3, masteries=[dict(base.main) | {"bonus": 20, "ammunition": 0}])
    assert character_fighter(rule_set, banked) == before


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_every_weapon_is_fought_with_or_named(rule_set):
    alone = character_fighter(rule_set, holding(("dagger", 2)))
    for weapon in ALL_WEAPONS:
        first = character_fighter(rule_set, holding((weapon, 3)))
        assert first.fighter.hit_points > 0
        first.fighter.check(first.fighter)
        assert bool([one for one in first.unused if one.about == "masteries"]) == any(
            one.about == "masteries" for one in first.assumed
        )
        if weapon != "dagger":
            second = character_fighter(rule_set, holding(("dagger", 2), (weapon, 3)))
            assert (second.fighter != alone.fighter) != (weapon in {one.weapon for one in second.unused}), weapon


def test_the_tables_of_likeness_know_every_weapon():
    assert {row.weapon for row in PRINTED.rows(UsualUse)} == {row.name for row in PRINTED.rows(Weapon)}
    assert all(counterpart(weapon, PRINTED) for weapon in ALL_WEAPONS)


def test_each_weapon_keeps_its_own_plus():
    who = holding(("flintlock musket", 3, 1), ("spear", 3, 3), ("long bow", 1), ("dagger", 2, -1, True), ("club", 0))
    got = character_fighter("Murphy", who)
    me = got.fighter
    assert me.in_hand() == Arm("spear", Rank.EXPERT, 3)
    assert (me.missile, me.second) == (Arm("long bow", Rank.BASIC), Arm("dagger", Rank.SKILLED, -1, True))
    assert words(got.unused) == [
        "the flintlock musket, which is not on Murphy’s chart",
        "the club, which is not drawn in this fight",
    ]
    assert character_fighter("murphy", who, "Bow, Long").fighter.in_hand(30) == Arm("long bow", Rank.BASIC)
    gunner = character_fighter("davidson", who)
    assert gunner.fighter.arms == [Arm("flintlock musket", Rank.EXPERT, 1), Arm("combat knife", Rank.SKILLED, -1, True)]
    assert words(gunner.assumed) == ["the dagger as Davidson’s combat knife, which has its chart"]


@pytest.mark.parametrize(
    ("rule_set", "in_one_hand", "in_both"),
    [
        ("murphy", "battle axe", "long bow"),
        ("melik", "spear", "halberd"),
        ("nuttman", "mace", "battle axe"),
        ("davidson", "small pistol", "medium rifle"),
        ("t20", "dagger", "two-handed sword"),
    ],
)
def test_a_shield_counts_only_beside_a_weapon_that_leaves_a_hand_for_it(rule_set, in_one_hand, in_both):
    def made(weapon, shield):
        return character_fighter(rule_set, holding((in_one_hand, 2), (in_both, 2), shield=shield), weapon)

    assert made(in_one_hand, True).fighter != made(in_one_hand, False).fighter
    assert made(in_both, True).fighter == made(in_both, False).fighter
    assert f"the shield, as the {in_both} takes both hands" in words(made(in_both, True).unused)
    assert made(in_both, False).uses("shield")


def test_a_weapon_that_the_character_lacks_is_refused():
    with pytest.raises(RuleError, match="Ada has no weapon called “mace”"):
        character_fighter("murphy", holding(("dagger", 1)), "mace")


@pytest.mark.parametrize("row", PRINTED.rows(ClassGroup), ids=lambda row: row.character_class)
def test_any_class_can_fight_with_no_weapon_of_its_own(row):
    for rule_set in RULE_SETS:
        got = character_fighter(rule_set, holding(character_class=row.character_class))
        got.fighter.check(got.fighter)
        assert "Unskilled, for want of a weapon" in got.assumed[0].words


def test_a_barred_gun_is_named():
    got = character_fighter("davidson", holding(("flintlock musket", 3), ("sonic sword", 1), group="priest"))
    assert words(got.unused) == ["the flintlock musket, which a cleric may not use"]
    assert got.fighter.arm == ("sonic sword", Rank.BASIC)


def test_figures_worked_by_hand():
    who = holding(("dagger", 3), character_class="dwarf", dexterity=16, constitution=16, shield=True, armour_plus=1)
    body = character_fighter("davidson", who).fighter.creature
    # Chain 5, less shield 1, magic 1 and Dexterity 2; five d8 of 4½ + 2.
    assert (body.ac, body.agility, body.armour, body.thac0, body.save) == (1, 3, "enchanted", 17, 6)
    assert body.hit_points == 33
    assert character_fighter("nuttman", who).fighter.combatant == nuttman.character(
        "dagger", "expert", level=5, character_class="dwarf", armour="chain"
    ).typed_over(name="Ada", dexterity=16, shield=2, magic=1, hit_points=33)
    melik = character_fighter("melik", holding(("mace", 3)))
    assert words(melik.assumed) == ["mastery 3, for Expert", "the mace as a swinging, crushing weapon of 1d6"]
    t20 = character_fighter("t20", holding(("long sword", 3))).fighter
    assert (t20.weapon.name, t20.health, t20.bonus, t20.defences.will) == ("sword", 28, 4, 15)
    assert classic.mean_hit_points("thief", 2, PRINTED, 3) == 2  # every d4 − 3 gives 1


def test_conversion_names_what_it_loses():
    who = holding(level=40, strength="18/75", dexterity=19, armour="field plate", hit_points=90)
    there = who.in_game("classic")
    assert (there.calling, there.level, there.strength, there.dexterity) == ("fighter", 36, "18", 18)
    assert (there.armour, there.hit_points) == ("plate", 90)
    assert [one.about for one in who.lost_in("classic")] == ["level", "strength", "dexterity", "armour"]
    assert [one.about for one in character_fighter("nuttman", who).unused] == ["level", "strength", "armour"]
    small = holding(character_class="halfling", armour="suit")
    assert (small.in_game("adnd").calling, small.in_game("adnd").armour) == ("warrior", "full plate")
    assert [one.about for one in small.lost_in("adnd")] == ["character_class", "armour"]
    assert str(small.character().size) == "small"


@pytest.mark.parametrize("armour", armours("adnd"))
def test_a_character_who_loses_nothing_comes_back_the_same(armour):
    for group in ("warrior", "priest", "rogue", "wizard"):
        who = holding(("mace", 2, 1, True), group=group, armour=armour, strength=17)
        assert who.lost_in("classic") or who.in_game("classic").in_game("adnd") == who
        assert Profile.read(str(who.in_game("classic"))) == who.in_game("classic")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"character_class": "bard"}, "The classes are fighter"),
        ({"character_class": "Halfling", "level": 9}, "highest level is 8"),
        ({"character_class": "elf", "strength": "18/50"}, "from 3 to 18"),
        ({"character_class": "elf", "dexterity": 19}, "from 3 to 18"),
        ({"character_class": "elf", "armour": "full plate"}, "The armours are"),
        ({"armour": "suit"}, "The armours are"),
    ],
)
def test_a_character_keeps_to_its_own_game(fields, cause):
    with pytest.raises(ValueError, match=cause):
        holding(**fields)


@pytest.mark.parametrize("rule_set", BASE_GAMES)
def test_a_character_fights_a_preset_and_a_pasted_block(rule_set):
    hero = character_fighter(rule_set, holding(("dagger", 3), hit_points=6)).fighter
    block = arena.read_stat_block("Varek (F2): AC 7; hp 5; D by weapon; long sword +1 (Skilled)")
    for foe in ("goblin", block):
        assert 0 < arena.duel(hero, foe_fighter(rule_set, foe)).wins() < 1


def test_foes_are_of_their_rule_sets_game():
    assert foe_fighter("murphy", "ogre").creature.thac0 == 17
    assert foe_fighter("davidson", "ogre") == arena.GunFighter(davidson.target("ogre"))
    assert foe_fighter("nuttman", "ogre") == arena.NuttmanFighter(nuttman.monster("ogre"))
    block = arena.read_stat_block("Varek (F9): AC 2; hp 60; D by weapon; long sword +1 (Master)")
    villain = foe_fighter("nuttman", block, replace(block.creature("classic"), hit_points=9)).combatant
    assert (villain.weapon, villain.rank, villain.weapon_plus, villain.hit_points) == ("long sword", Rank.MASTER, 1, 9)
    assert foe_fighter("davidson", block).deflect == foe_fighter("murphy", block).deflects() == 2
    with pytest.raises(RuleError, match="not a rule set"):
        foe_fighter("gygax", "ogre")
