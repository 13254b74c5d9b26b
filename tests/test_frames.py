"""In a reader's own notebook every table and result is a DataFrame, and nothing else needs pandas."""

import subprocess
import sys
from numbers import Real

import pytest
from sympy import Rational

from wmcore import (
    Dice,
    Option,
    Retries,
    RuleError,
    Rules,
    Try,
    adnd,
    arena,
    cheapest,
    davidson,
    dice,
    melik,
    murphy,
    nuttman,
    t20,
    table,
    table_names,
    to_frame,
)
from wmcore.murphy.tables import RankRow
from wmcore.tables import DATA

HERO, ORC = adnd.character("warrior", 3), adnd.opponent("orc")
SPEAR = murphy.Attack(HERO, "spear", "expert", ORC)
MACE = melik.Attack(HERO, melik.Weapon("1d6+1", "swinging", "crushing"), 6, melik.Victim(ORC))
SWORD = t20.weapon("sword", "one-handed")
CUT = t20.Attack(SWORD, 5, 6, t20.Target.of(15))
TEACHERS = {"master": 1}
MASTER = arena.Master(HERO, "mace", "basic")
FRAIL = arena.Monster(adnd.opponent("orc", hit_points=1))


def shot(weapon):
    return davidson.Attack(davidson.Wielder("fighter", 4), weapon, "basic", davidson.target("ogre"))


# A result, one of its frame's columns, and the same figure for the first row by another way.
RESULTS = {
    "distribution": (lambda: dice("2d6"), "chance", lambda _: Rational(1, 36)),
    "dice": (lambda: Dice.read("4-14"), "outcome", lambda _: 4),
    "open-ended": (lambda: murphy.rounds_to_drop(SPEAR), "chance", lambda rounds: rounds.at_most(1)),
    "retries": (lambda: Retries(repeating=[Try("1/3", 5)]), "more_than", lambda _: Rational(2, 3)),
    "policy": (lambda: cheapest(0, lambda _: [Option("try", (Try("1/2"),), 0)]), "action", lambda _: "try"),
    "roll": (lambda: SPEAR.roll, "chance", lambda _: Rational(9, 20)),
    "creature": (lambda: HERO, "thac0", lambda _: 18),
    "stat block": (lambda: arena.read_stat_block("Ogre: AC 5; HD 4+1; D 1-10"), "Name", lambda _: "Ogre"),
    "chart row": (lambda: murphy.chart_row("long sword", "expert"), "damage", lambda _: "2d8"),
    "murphy's attack": (lambda: SPEAR, "stunned", lambda _: Rational(143, 400)),
    "course": (lambda: murphy.course("basic", "expert"), "trainer.rank", lambda _: "Expert"),
    "road": (lambda: murphy.road("expert", "master", TEACHERS), "gold.mean", lambda road: road.gold.mean),
    "career rolled": (lambda: murphy.road("expert", "master", TEACHERS).roll(1), "roll", lambda all_: all_[0].roll),
    "halfway": (lambda: murphy.halfway_choice("expert", "master"), "gold", lambda one: one.finishing.gold),
    "prospects": (lambda: murphy.prospects("basic", "skilled", TEACHERS, [0, 500]), "chance", lambda _: 0),
    "career": (
        lambda: murphy.check_career("rogue", "1: dagger, sling"),
        "bought",
        lambda _: "dagger Basic, sling Basic",
    ),
    "timeline": (lambda: murphy.timeline("warrior", 9, "master", {}), "level", lambda _: 18),
    "levels": (lambda: murphy.earliest_levels("warrior"), "rank", lambda _: "Basic"),
    "bout": (lambda: murphy.bout(SPEAR), "rounds", lambda one: one.rounds),
    "duel": (lambda: arena.duel(FRAIL, FRAIL), "chance", lambda _: Rational(39, 80)),
    "duel rolled": (lambda: arena.duel(MASTER, FRAIL).roll(1), "round", lambda _: 1),
    "duel estimated": (lambda: arena.duel(FRAIL, FRAIL).estimate(), "share", lambda all_: all_[0].share),
    "advice": (
        lambda: arena.advise(arena.duel(arena.Master(HERO, "halberd", "expert"), FRAIL)),
        "wins",
        lambda one: one.best,
    ),
    "check": (lambda: SPEAR.to_hit, "chance", lambda _: Rational(11, 20)),
    "crowd": (lambda: arena.against_crowd(MASTER, ORC, 2), "chance", lambda wins: wins[1]),
    "party": (lambda: arena.party_odds([MASTER], [FRAIL]), "share", lambda odds: odds.win.share),
    "melik's attack": (lambda: MACE, "drop_chance", lambda one: one.drop_chance()),
    "melik's road": (lambda: melik.road("warrior", 0, 3, [melik.Teacher(5)]), "sought", lambda _: 1),
    "removal": (lambda: melik.removal("1d6", strength=15), "tries.mean", lambda one: 1 / one.chance),
    "charge": (lambda: melik.weigh_charge(MACE), "dealt", lambda one: one.charging.dealt),
    "nuttman's attacks": (
        lambda: nuttman.attacks_on(nuttman.monster("black bear"), nuttman.character()),
        "mean_damage",
        lambda all_: all_[0].damage.mean,
    ),
    "shot": (lambda: shot("flintlock musket"), "hit_chance", lambda one: one.hit_chance),
    "blast": (lambda: davidson.Blast("fragmentation", davidson.target("ogre")), "kills", lambda one: one.kills),
    "burst": (lambda: davidson.Burst(shot("medium rifle"), 2), "mean_hits", lambda one: one.hits.mean),
    "crossing": (lambda: davidson.Crossing(1, "tetraspace", 11), "damage.mean", lambda one: one.damage.mean),
    "firefight": (
        lambda: davidson.Firefight(davidson.Burst(shot("medium rifle"), 2), 2),
        "mean_damage",
        lambda one: one.mean_damage(),
    ),
    "kit": (lambda: davidson.Kit({"power clip": 3}), "cost", lambda one: one.cost),
    "laser": (lambda: davidson.LaserFight(shot("laser rifle"), 2), "damage", lambda one: one.at_dial(1).damage),
    "lob": (lambda: davidson.Lob("fragmentation", 20, thac0=19, ac=5), "band", lambda one: str(one.band)),
    "outfit": (lambda: davidson.Outfit(suit="plate"), "ac", lambda _: 3),
    "powder": (lambda: davidson.PowderFight(shot("flintlock musket"), 4), "best", lambda one: one.best),
    "screen": (lambda: davidson.ScreenUnderFire(davidson.target("ogre")), "mean_through", lambda one: one.mean_through),
    "absorbed": (lambda: davidson.absorb(13), "through", lambda _: 3),
    "t20's attack": (lambda: CUT, "hit_chance", lambda _: Rational(3, 5)),
    "weapon": (lambda: SWORD, "price.unit", lambda _: "kp"),
    "price": (lambda: SWORD.price, "unit", lambda _: "kp"),
    "bill": (lambda: t20.customise(SWORD, "reach").bill, "price.amount", lambda _: SWORD.price.amount),
    "ammunition": (lambda: t20.ammunition("bow"), "chance_to_empty", lambda one: 1 / one.shots(1).mean),
    "ranking": (lambda: t20.best_weapons(CUT, {}), "mean_damage", lambda one: one.attacks[0].damage.mean),
    "two weapons": (lambda: t20.two_weapons(CUT, t20.weapon("knife")), "mean_damage", lambda one: one.damage.mean),
}


def is_plain(frame):
    return all(cell is None or isinstance(cell, str | Real) for cell in frame.astype(object).to_numpy().flat)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_a_frame_of_plain_cells_and_displays_as_a_table(name):
    make, column, figure = RESULTS[name]
    result = make()
    wanted, frame = figure(result), result.to_frame()
    assert result.to_frame(exact=True)[column][0] == wanted
    assert frame[column][0] == (wanted if isinstance(wanted, str) else pytest.approx(float(wanted)))
    assert is_plain(frame)
    assert "<table>" in result._repr_html_()


def test_every_printed_table_is_a_frame():
    files = {path.relative_to(DATA).with_suffix("").as_posix() for path in DATA.glob("*/*.csv")}
    pooled = {name for name in files if name.split("/")[1] in table_names()}
    assert files - pooled - set(table_names()) == {"school/characters", "school/encounters"}  # the book's, not a game's
    for name in table_names():
        frame = table(name).to_frame()
        assert len(frame) == len(table(name)) > 0
        assert is_plain(frame), name
        assert not frame.astype(str).stack().str.contains(r"\w\(\w+=").any(), name  # no repr in a cell
    with pytest.raises(RuleError, match=r"no table called “chart”.*murphy/chart"):
        table("chart")


def test_a_table_shows_the_house_rules():
    cheap = Rules().with_rows(RankRow, [RankRow(rank="basic", slots=1, weeks=3, gold_per_week=1)])
    assert list(table("murphy/ranks", rules=cheap).to_frame().weeks) == [3, 2, 4, 8, 12]


def test_an_endless_tail_is_never_dropped():
    tosses = Retries(repeating=[Try("1/2")]).cost
    frame = tosses.to_frame(exact=True)
    assert (frame.chance.sum(), frame.more_than.iloc[-1]) == (Rational(127, 128), Rational(1, 128))
    assert "<td>over 7</td><td>0.0078</td>" in tosses._repr_html_()


def test_a_duels_endings_add_up_and_tell_twins_apart():
    frame = arena.duel(FRAIL, FRAIL).to_frame(exact=True)
    assert (frame.chance.sum(), list(frame.winner.dropna())) == (1, ["orc 1", "orc 2"])


def test_many_outcomes_are_pooled_on_display():
    html = dice("d1000")._repr_html_()
    assert html.count("<td>0.05</td>") == 20
    assert "<td>951 to 1,000</td>" in html


def test_results_of_ones_own_are_compared_in_one_frame():
    frame = to_frame({rank: murphy.Attack(HERO, "spear", rank, ORC) for rank in ("basic", "expert")})
    assert frame.set_index("key").mean_damage["expert"] == 3.85


def test_names_stay_text_and_a_result_that_cannot_be_had_says_why():
    assert "&lt;b&gt;" in ORC.typed_over(name="<b>")._repr_html_()
    assert "potency" in t20.Attack(SWORD, 500, 6, t20.Target.of(15))._repr_html_()


def test_the_book_and_the_displays_never_import_pandas():
    program = """
import sys, wmcore
from widgets.server.parts import all_calculators
assert all_calculators()["dice"].result({}).view
assert "<table>" in wmcore.table("murphy/chart")._repr_html_() + wmcore.dice("d6")._repr_html_()
assert "pandas" not in sys.modules
wmcore.dice("d6").to_frame()
assert "pandas" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_an_estimate_names_its_winners():
    winners = arena.duel(FRAIL, FRAIL).estimate().to_frame().winner
    assert list(winners) == [f"{FRAIL.name} 1", f"{FRAIL.name} 2", "both", "unfinished"]


def test_a_rolled_fight_keeps_its_steps_that_have_no_roll():
    played = arena.duel(MASTER, FRAIL, distance=10, closing=10).roll(1)
    doing = list(played.to_frame().doing)
    assert (len(doing), doing[:2]) == (len(played.events), ["initiative", "closes in"])
