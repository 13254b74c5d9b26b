"""The solvers in floating point, and their bounds, against the exact solver and a matrix over every hit point."""

import gc
from itertools import islice
from random import Random

import numpy as np
import pytest
from sympy import Rational

from tests.fight.cast import GAMES, gunner, master, monster, pair
from tests.fight.whole_matrix import by_matrix, rounds_by_matrix
from wmcore import Dice, LimitError, adnd, arena, davidson
from wmcore.arena import crowd_odds
from wmcore.fight.chains import begins_round, hurts
from wmcore.fight.duel_chain import DuelChain
from wmcore.fight.duel_moves import DuelMoves
from wmcore.fight.duels import Duel
from wmcore.fight.fights import Fight
from wmcore.fight.playing import play
from wmcore.fight.states import Due
from wmcore.odds.contest_endings import Chain, Endings
from wmcore.odds.contest_moves import MoveTable
from wmcore.odds.contest_sheets import Pile, Sheet, span
from wmcore.odds.contest_sweep import Sweep
from wmcore.odds.contest_walk import Walk
from wmcore.odds.near import FINE_ERROR, Near, gap
from wmcore.odds.progress import Abandoned, listening

FIGHTS = {game: pair(game, 9, 7) for game in GAMES} | {
    "knockout and flight": (master("blackjack", hit_points=6, multiple=True), monster(hit_points=11)),
    "hook and delay": (master("halberd", hit_points=13, tactic="hook"), master("battle axe", hit_points=17)),
}


@pytest.fixture(params=["sweep", "walk"])
def back_end(request, monkeypatch):
    """In pieces so small that these short fights need several."""
    monkeypatch.setattr("wmcore.odds.contest_sweep._BLOCK", 3)
    monkeypatch.setattr("wmcore.odds.contest_sweep._STRIDE", 3)
    monkeypatch.setattr("wmcore.odds.contest_hubs._WAYS_THROUGH", (1, 4))
    monkeypatch.setattr("wmcore.odds.contest_sheets._BAND", 5)
    monkeypatch.setattr("wmcore.odds.contest_walk._CELLS_TOGETHER", 2_000)
    if request.param == "walk":
        monkeypatch.setattr("wmcore.fight.duels.FEW_STATES", 0)
        monkeypatch.setattr("wmcore.arena.crowd_odds.FEW_STATES", 0)
    crowd_odds._solved.cache_clear()


def just_under(near, exact, error=FINE_ERROR):
    """Rounding always goes down, except that nothing possible is given as 0."""
    return exact - error < near <= max(exact, error)


@pytest.mark.parametrize("name", FIGHTS)
def test_decimals_are_just_under_the_fractions(name, back_end):
    near, exact = (Duel(Fight.between(*FIGHTS[name]), fractions) for fractions in (False, True))
    assert (near.exact, near.error, exact.exact, exact.error) == (False, FINE_ERROR, True, 0)
    assert just_under(near.both_fall, exact.both_fall)
    for side in (0, 1):
        assert isinstance(near.wins(side), Near)
        assert just_under(near.wins(side), exact.wins(side))
        assert just_under(near.wins(side, (4, 5)), exact.wins(side, (4, 5)))
        assert just_under(near.wins_with(3, side), exact.wins_with(3, side))
        assert all(just_under(near.wins_by(side)[how], chance) for how, chance in exact.wins_by(side).items())
        assert abs(near.hit_points_left(side).mean - exact.hit_points_left(side).mean) < 1e-6
    assert abs(near.mean_rounds - exact.mean_rounds) < 1e-6
    assert all(abs(near.rounds[0][n] - chance) < FINE_ERROR for n, chance in exact.rounds[0].items())


@pytest.mark.parametrize("game", GAMES)
def test_a_crowd_in_decimals_is_just_under_its_fractions(game, back_end):
    near, exact = (arena.against_crowd(*pair(game, 6, 3), 3, fractions=fractions) for fractions in (False, True))
    assert (near.exact, exact.exact) == (False, True)
    assert all(just_under(near[foes], exact[foes]) for foes in exact)


@pytest.mark.parametrize("game", GAMES)
def test_the_mean_rounds_are_what_the_step_makes_them(game):
    fight = arena.duel(*pair(game, 2, 3))
    assert fight.mean_rounds == rounds_by_matrix(fight.fight)


def test_a_swept_crowd_is_within_its_shortfall_when_much_is_dropped(monkeypatch):
    sides = master("mace", "basic", 20), monster("black bear", hit_points=12)
    exact = arena.against_crowd(*sides, 3, fractions=True)
    monkeypatch.setattr("wmcore.odds.contest_sweep._FAINT", 1e-6)
    crowd_odds._solved.cache_clear()
    near = arena.against_crowd(*sides, 3, fractions=False)
    crowd_odds._solved.cache_clear()
    assert FINE_ERROR < exact[3] - near[3] < near.error
    assert all(just_under(near[foes], exact[foes], near.error) for foes in exact)


def test_counting_wounds_gives_the_same_losses_as_counting_hit_points():
    """At these hit points the count stops short of the most wounds that either could stand."""
    sides = master("mace", "basic", 60), monster("ogre", hit_points=50)
    near, exact = (Duel(Fight.between(*sides), fractions) for fractions in (False, True))
    assert near.error == FINE_ERROR
    for side in (0, 1):
        assert all(just_under(near.wins_with(n, side), exact.wins_with(n, side)) for n in range(1, 51, 7))
    assert just_under(near.both_fall, exact.both_fall)


def test_one_size_of_crowd_is_told_early(back_end):
    told, progress, sides = [], [], pair("Murphy", 6, 3)
    with listening(lambda done, total: told or progress.append(done / total)):
        wins = arena.against_crowd(*sides, 4, fractions=False, early=(2, told.append))
    assert told == [wins[2]]
    assert 0 < max(progress) <= 0.2


def test_a_larger_crowd_builds_on_the_one_told_early(monkeypatch):
    sides, swept, worth = (master("battle axe", "master", 9), monster(hit_points=9)), [], Sweep.worth
    exact = arena.against_crowd(*sides, 4, fractions=True)
    monkeypatch.setattr(Sweep, "worth", lambda sweep, *given: swept.append(sweep) or worth(sweep, *given))
    crowd_odds._solved.cache_clear()
    near = arena.against_crowd(*sides, 4, fractions=False, early=(3, lambda chance: None))
    assert all(just_under(near[foes], exact[foes]) for foes in exact)
    assert len(swept) == 3 + 2  # three foes are solved again, for when a fourth has fallen


def test_a_pile_adds_sheets_of_any_frame_and_begins_clean():
    pile, random = Pile(), np.random.default_rng(1)
    for _ in range(20):
        pile.begin((range(3, 4), range(3, 4)))
        plainly = np.zeros((9, 8, 8))
        for _ in range(4):
            frame = tuple(range(random.integers(4), random.integers(4, 9)) for _ in range(2))
            keys = random.permutation(9)[: random.integers(1, 6)]
            pile.add(sheet := Sheet(frame, keys, random.random((len(keys), *map(len, frame)))))
            plainly[keys, *map(span, frame)] += sheet.grids
        total = pile.total()
        assert total.grids == pytest.approx(plainly[total.keys, *map(span, total.frame)])
        assert total.grids.sum() == pytest.approx(plainly.sum())


@pytest.mark.parametrize("collecting", [True, False])
def test_an_abandoned_listing_leaves_the_collector_as_it_was(collecting, back_end):
    def give_up(done, total):
        raise Abandoned

    if not collecting:
        gc.disable()
    try:
        with pytest.raises(Abandoned), listening(give_up):
            Duel(Fight.between(*FIGHTS["Murphy"]), False).wins()
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


def troll(hit_points, *damage):
    return monster("troll", hit_points=hit_points, attacks=[*map(Dice.read, damage or ["1d2"])], thac0=19)


@pytest.mark.parametrize(
    "sides",
    [
        (master("dagger", "basic", 2), troll(5)),
        (troll(2), troll(2, "1")),
        (monster(hit_points=3, attacks=[Dice.read("1")] * 2), troll(2, "1", "1d2")),
    ],
    ids=["one heals", "both heal", "runs of blows"],
)
def test_regeneration_is_what_the_step_makes_it(sides):
    fight = arena.duel(*sides)
    ends = by_matrix(fight.fight)
    assert fight.error == FINE_ERROR
    for side in (0, 1):
        won = {end: chance for end, chance in ends.items() if end[side] is None}
        assert just_under(fight.wins(side), sum(won.values()))
        assert just_under(fight.wins_with(2, side), sum(p for end, p in won.items() if end[2][side] >= 2))
    assert abs(fight.mean_rounds - rounds_by_matrix(fight.fight)) < 1e-6
    with pytest.raises(LimitError, match="come back"):
        arena.duel(*sides, fractions=True).wins()


def test_a_troll_that_starts_lower_heals_no_higher():
    hero = master("dagger", "basic", 9)
    for side in (0, 1):
        assert arena.duel(hero, troll(9)).wins(side, (9, 5)) == arena.duel(hero, troll(5)).wins(side)


def test_a_crowd_of_trolls_is_what_the_step_makes_it():
    hero, foe = master("dagger", "basic", 1), troll(3)
    ends = by_matrix(arena.Crowd(hero, foe, 2).fight)
    assert just_under(arena.against_crowd(hero, foe, 3)[2], sum(p for end, p in ends.items() if end[0] is None))


def test_the_bound_covers_the_states_that_there_was_no_room_for(monkeypatch):
    fight = Fight.between(*FIGHTS["hook and delay"])
    exact = Duel(fight, True).wins()
    monkeypatch.setattr("wmcore.fight.duels.FEW_STATES", 0)
    monkeypatch.setattr("wmcore.odds.contest_walk.ALLOWANCE", 1e-4)
    rough = Duel(fight)
    assert FINE_ERROR < exact - rough.wins() < rough.error <= Rational(1, 10**4)
    monkeypatch.setattr("wmcore.odds.contest_walk.MOST_FOLLOWED", 1)
    assert not Duel(fight).solvable


def test_a_long_fight_is_even_between_equals():
    kobold = arena.Monster(adnd.opponent("kobold", hit_points=300), deflect=1, stun=True)
    fight = arena.duel(kobold, kobold)
    assert (fight.exact, fight.error) == (False, FINE_ERROR)
    assert abs(2 * fight.wins() + fight.both_fall - 1) < 3 * FINE_ERROR
    assert gap(fight.wins(0), fight.wins(1), fight.error) == 0


def test_a_hopeless_fight_is_not_given_as_impossible():
    fight = arena.duel(monster("kobold", hit_points=200), monster("ogre", hit_points=300), fractions=False)
    assert 0 < fight.wins(0) < FINE_ERROR
    assert 1 - FINE_ERROR < fight.wins(1) < 1


def test_a_fight_that_may_never_end_has_no_mean_length():
    never_wakes = arena.Monster(adnd.opponent("orc", save=20, hit_points=20), stun=True)
    near, exact = (arena.duel(never_wakes, never_wakes, fractions=fractions) for fractions in (False, True))
    assert just_under(near.endless, exact.endless)
    assert near.mean_rounds is exact.mean_rounds is None


def test_a_gun_with_a_magazine_against_the_roller(monkeypatch):
    monkeypatch.setattr("wmcore.fight.playing.MOST_FIGHTS", 2_000)
    fight = arena.duel(gunner("very large pistol", hit_points=6), arena.GunFighter(davidson.target("orc")))
    seen, chance = fight.estimate()[0], fight.wins()
    assert fight.error <= FINE_ERROR
    assert (seen.share - chance) ** 2 <= 12 * chance * (1 - chance) / seen.fights


def test_only_a_fight_with_many_states_is_glimpsed_first(monkeypatch):
    fight = Fight.between(*FIGHTS["Murphy"])
    assert Duel(fight).glimpse() is None
    exact = Duel(fight).wins()
    monkeypatch.setattr("wmcore.fight.duels.FEW_STATES", 0)
    seen = Duel(fight).glimpse()[0]
    assert seen.fights == 250
    assert seen.interval[0] < exact < seen.interval[1]


def test_a_long_fight_with_a_magazine_is_swept_to_the_same_answer(monkeypatch):
    fight = Fight.between(gunner("gyrojet pistol", hit_points=9), arena.GunFighter(davidson.target("ogre")))
    monkeypatch.setattr("wmcore.fight.duels.FEW_STATES", 0)
    walked = Duel(fight).wins()
    monkeypatch.setattr("wmcore.fight.duel_odds._LONG_FIGHT", 0)
    monkeypatch.setattr("wmcore.odds.contest_walk.MAX_STATES", 0)
    assert abs(Duel(fight).wins() - walked) < FINE_ERROR


@pytest.mark.parametrize(
    ("first", "second", "rounds"),
    [
        (gunner("very large pistol", burst=2), gunner("flintlock pistol"), 3),
        (gunner("laser pistol", charges=2), gunner("flintlock pistol", sidearm=("laser sword", "expert")), 5),
    ],
    ids=["burst and powder", "laser and sidearm"],
)
def test_keeping_guns_apart_and_rolls_unseen_changes_no_odds(first, second, rounds):
    fight = Fight.between(first, second, approach=(40,))

    def moves(now):
        return [] if now.due is Due.OVER else list(hurts(fight, now, lambda after: after))

    def first_rounds(table, start):
        endings = Endings(table.chain, (20, 20))
        going = list(islice(Walk(table).rounds({start: np.ones(1)}, (20, 20), endings), rounds))
        return going, endings.settled()

    going, ends = first_rounds(DuelMoves(DuelChain(fight, blind=True)), DuelChain.START)
    plainly_going, plain_ends = first_rounds(
        MoveTable(Chain(moves, begins_round, lambda now: 0)), fight.start.situation
    )
    assert going == pytest.approx(plainly_going, abs=1e-9)
    for ending, chances in ends.items():
        plainly = sum(one.sum() for now, one in plain_ends.items() if (now.fate(0), now.fate(1)) == ending)
        assert chances.sum() == pytest.approx(plainly, abs=1e-9)


def test_decimals_can_be_abandoned_and_asked_again(back_end):
    def give_up(done, total):
        if 4 * done > total:
            raise Abandoned

    fight, again = (Duel(Fight.between(*FIGHTS["Murphy"]), False) for _ in range(2))
    with pytest.raises(Abandoned), listening(give_up):
        fight.wins()
    assert fight.wins() == again.wins()


def test_gunners_who_look_alike_meet_the_same_step():
    sides = (
        gunner("medium rifle", hit_points=60, sidearm=("laser sword", "expert")),
        gunner("laser pistol", hit_points=60),
    )
    fight = Fight.between(*sides)
    states = [event.before for seed in range(8) for event in play(fight, Random(seed)).events]
    for melee in (fight.thawed(state.situation) for state in states if state.situation.due is Due.TURN):
        target, actor = melee.favoured()[0], fight.fighters[melee.acting[0]]
        scene = fight.scene(melee, target)
        assert fight.habit_step(melee, target).chances == actor.step(scene, actor.habit(scene)).chances
