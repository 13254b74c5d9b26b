"""Proposing a chart, judging it, and keeping it from the workbench."""

from fractions import Fraction
from statistics import mean

import pytest

from widgets.house.workshop.bench import workbench
from widgets.kit import Actions
from widgets.kit.own import STORED
from wmcore import Rank
from wmcore.base.creatures import Kind
from wmcore.house import OwnWeapon, balance, proposals, with_changes
from wmcore.house.proposals import misses, propose
from wmcore.house.weapons import KINDS, MAX_WEAPONS
from wmcore.mastery.chart import Weapon
from wmcore.mastery.effects import Deflect, DoubleDamage, Hook, Stun
from wmcore.odds.notation import Dice
from wmcore.rules import PRINTED

CHARTS = {one.name: OwnWeapon.charted(one.name, PRINTED) for one in PRINTED.rows(Weapon)}


def copy(name, **changes):
    """A printed weapon under another name, with cells such as `master_damage` changed."""
    chart, entry = CHARTS[name].cells(), CHARTS[name].entry
    for rank, cells in zip(("basic", "skilled", "expert", "master", "grand"), chart, strict=True):
        cells |= {column: changes.get(f"{rank}_{column}", text) for column, text in cells.items()}
    return OwnWeapon.of("Mine", entry.primary, chart, entry.kind, entry.fires_as or "")


def proposed(damage, kind, like=""):
    proposal = propose(Dice.read(damage), kind, like)
    return OwnWeapon.of("Mine", proposal.kin.primary, proposal.ranks, kind, proposal.fires_as)


def means(weapon):
    return [row.damage.distribution.mean for row in weapon.rows]


@pytest.mark.parametrize("name", CHARTS)
def test_a_printed_weapon_modelled_on_itself_is_itself_and_breaks_no_record(name):
    printed = CHARTS[name]
    again = proposed(str(printed.rows[0].damage), printed.entry.kind, name)
    assert again.cells() == printed.cells()
    assert not list(balance.records(again))


def test_each_printed_weapon_left_out_is_proposed_nearer_than_by_a_cruder_guess():
    found = list(misses())
    assert len(found) == 4 * len(CHARTS)
    assert mean(miss.by_kin for miss in found) < Fraction(4, 5) < 1 < mean(miss.by_median for miss in found)
    assert sum(miss.by_kin <= 1 for miss in found) > 0.85 * len(found)
    # By hand: without itself the halberd takes the two-handed sword's means, 8, 11, 13.5 and 16.5.
    assert [miss.by_kin for miss in found if miss.weapon == "halberd"] == [0.5, 0.5, 1, 3]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", ["1d2", "1d4+1", "1d8", "2d6", "3d6+2", "1d6+1d4"])
def test_a_proposal_gains_what_its_kin_gains(damage, kind):
    mine, kin = means(proposed(damage, kind)), means(CHARTS[propose(Dice.read(damage), kind).kin.name])
    assert [one - mine[0] for one in mine] == [one - kin[0] for one in kin]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", ["1", "1d4-3", "1d100", "100"])
def test_the_ends_of_damage_get_a_chart_that_can_be_kept(damage, kind):
    weapon = proposed(damage, kind)
    assert OwnWeapon.read(str(weapon)) == weapon


def test_links_keep_their_proposal():
    assert [str(row.damage) for row in proposed("1d6+1", "melee").rows] == [
        "1d6+1",
        "1d8+3",
        "1d8+6",
        "1d10+9",
        "1d8+15",
    ]
    assert proposals.rivals(PRINTED.find(Weapon, "halberd")) == ["two-handed sword"]


def test_the_steps_down_in_printed_damage_are_the_known_misprints():
    falls = {(name, gap.rank, gap.aspect) for name in CHARTS for gap in balance.falls(CHARTS[name])}
    assert {fall for fall in falls if isinstance(fall[2], Kind)} == {
        ("sling", Rank.MASTER, Kind.H),
        ("sling", Rank.GRAND_MASTER, Kind.M),
        ("club", Rank.MASTER, Kind.H),
    }


@pytest.mark.parametrize(
    ("name", "change", "down", "beyond"),
    [
        ("quarterstaff", {"master_damage": "1d8+2"}, [], []),
        ("quarterstaff", {"master_damage": "1d6+2"}, [Kind.H, Kind.M], []),
        ("two-handed sword", {"master_secondary_damage": "1d4"}, [Kind.H], []),
        ("halberd", {"master_damage": "1d8+12"}, [], [Kind.H]),
        ("quarterstaff", {"master_effects": ""}, [Deflect], []),
        ("quarterstaff", {"master_effects": "deflect (4)"}, [], [Deflect]),
        ("halberd", {"master_effects": "hook (save -1) + deflect (1) + disarm"}, [Hook], []),
        ("two-handed sword", {"master_effects": "stun (s) + deflect (2)"}, [Stun], []),
        ("dagger", {"master_effects": "double damage (10-20)"}, [], [DoubleDamage]),
        ("short bow", {"master_ranges": "1/2/3"}, ["range"], []),
        ("short bow", {"master_ranges": "100/200/999"}, [], ["range"]),
    ],
)
def test_warnings_at_one_rank(name, change, down, beyond):
    weapon = copy(name, **change)
    for gaps, aspects in ((balance.falls(weapon), down), (balance.records(weapon), beyond)):
        assert [gap.aspect for gap in gaps if gap.rank == Rank.MASTER] == aspects


def test_the_trial_catches_a_weapon_that_breaks_no_record_but_has_everything():
    assert not any(one.beats_all for one in balance.standings(copy("two-handed sword")))
    both = copy("two-handed sword", master_effects="stun + deflect (3)")
    assert not list(balance.records(both))
    assert [one.rank for one in balance.standings(both) if one.beats_all] == [Rank.MASTER]


def test_the_trial_follows_house_rules():
    costs = [
        balance.standings(copy("spear"), rules)[-1].worth.cost
        for rules in (PRINTED, with_changes({"warrior_bonus_grand_master": 0}))
    ]
    assert costs[0] < costs[1]


def buttons(texts):
    body = workbench.result(texts).view.body
    return {one.label: one for block in body if isinstance(block, Actions) for one in block.actions}


def after(action, texts):
    return texts | {f"workshop.{name}": text for name, text in action.sets.items()}


def test_editing_begins_from_the_proposal_and_an_error_is_beside_its_box():
    texts = {"workshop.kind": "easily-thrown"}
    editing = after(buttons(texts)["Edit the chart"], texts)
    assert buttons(editing)["Keep it"].saves == buttons(texts)["Keep it"].saves
    assert list(workbench.result(editing | {"workshop.ranges_expert": ""}).reply["errors"]) == [
        "workshop.ranges_expert"
    ]


def test_it_asks_before_replacing_a_namesake_and_keeps_none_past_the_limit():
    def having(*names):
        return {f"{STORED}weapon.{name}": "A|melee||" + ";1d4;;;|" * 5 + name for name in names}

    assert not buttons(having("other"))["Keep it"].confirm
    assert "Replace it?" in buttons(having("warscythe"))["Keep it"].confirm
    full = having(*(f"w{number}" for number in range(MAX_WEAPONS)))
    assert "Keep it" not in buttons(full)
    assert "Keep it" in buttons(full | {"workshop.name": "W7"})
