"""Strikes, retries and decisions, each against a plain recursion or a search of every policy."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import chain, cycle, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational, diff

from wmcore import Distribution, LimitError, Option, Retries, Roll, RuleError, Try, cheapest, dice
from wmcore.odds.polynomials import x

chances = st.fractions(Fraction(1, 10), 1, max_denominator=10)
damages = st.dictionaries(st.integers(-1, 6), st.integers(1, 4), max_size=3).map(lambda w: Distribution(w | {2: 1}))
costs = st.sampled_from([1, 2, 3, Fraction(3, 2)])
tries = st.builds(Try, chances, costs, costs)
chains = st.builds(Retries, st.lists(tries, max_size=2), st.lists(tries, min_size=1, max_size=2))


@given(damages, chances, st.integers(1, 14))
def test_mean_strikes(damage, hits, hit_points):
    wounds = {amount: hits * chance for amount, chance in damage.chances().items() if amount > 0}

    @cache
    def mean(left):
        return 0 if left <= 0 else (1 + sum(c * mean(left - n) for n, c in wounds.items())) / sum(wounds.values())

    assert damage.strikes_to_drop(hit_points, hits).mean == mean(hit_points)


@given(damages, damages, chances, st.integers(1, 9))
def test_strikes_in_rotation(first, second, hits, hit_points):
    needed, dealt = first.strikes_to_drop(hit_points, hits, then=[second]), Distribution.constant(0)
    for n, damage in enumerate([first, second] * 3, 1):
        dealt += Distribution.mixture([(hits, damage.map(lambda amount: max(amount, 0))), (1 - hits, 0)])
        assert needed.at_most(n) == dealt.at_least(hit_points)


def test_the_mean_of_a_rotation():
    # A sure miss, then a coin: the coin wins on its second toss on average, which is the fourth strike.
    assert dice("0").strikes_to_drop(1, then=[dice("d2-1")]).mean == 4


def test_hopeless_and_huge_questions_are_refused():
    with pytest.raises(RuleError, match="never"):
        dice("1d4-4").strikes_to_drop(3)
    with pytest.raises(LimitError):
        dice("1000d6").strikes_to_drop(5000)
    with pytest.raises(RuleError, match="never succeed"):
        Retries([Try("1/2")])


def walked(retries, horizon):
    totals, spent, reach = defaultdict(int), 0, 1
    for one in chain(retries.first, cycle(retries.repeating)):
        if spent > horizon:
            return totals
        totals[spent + one.cost] += reach * one.chance
        spent, reach = spent + one.cost_if_failed, reach * (1 - one.chance)


@given(chains, chains)
def test_chains_in_turn(first, second):
    expected = defaultdict(int)
    for (a, p), (b, q) in product(walked(first, 10).items(), walked(second, 10).items()):
        if a + b <= 10 and p * q:
            expected[a + b] += p * q
    both = Retries.in_turn([first, second])
    assert both.chances(up_to=10) == expected
    assert both.more_than(10) == 1 - sum(expected.values())
    assert both.at_most(both.median - both.unit) < Rational(1, 2) <= both.at_most(both.median)
    assert both.mean == sum(diff(one.generating_function(), x).subs(x, 1) for one in (first, second))


@given(st.lists(st.lists(st.tuples(tries, st.integers(0, 2)), min_size=1, max_size=3), min_size=3, max_size=3))
def test_the_cheapest_policy_beats_every_other(graph):
    def mean(picks):
        path = [0]
        while (following := picks[path[-1]][1]) not in path:
            path.append(following)
        taken, loop = [picks[state][0] for state in path], path.index(following)
        return Retries(taken[:loop], taken[loop:]).cost.mean

    best = cheapest(0, lambda state: [Option(None, (one,), then) for one, then in graph[state]])
    assert best.retries().cost.mean == min(map(mean, product(*graph)))


def test_a_tree_is_played_as_it_is_folded():
    save = Roll.of("Save", dice("d4"), lambda face: ("saved", "hurt") if face == 4 else ("failed", "down"))
    attack = Roll.of("Attack", dice("2d2"), lambda face: ("hit", save) if face > 2 else ("miss", "well"))
    assert attack.outcomes() == {"well": Rational(1, 4), "down": Rational(9, 16), "hurt": Rational(3, 16)}
    random = Random(1)
    played = [attack.play(random) for _ in range(2000)]
    assert all((len(rolls) == 1) == (end == "well") == (rolls[0].face == 2) for rolls, end in played)
    assert abs(sum(end == "down" for _, end in played) - 1125) < 80
    with pytest.raises(RuleError, match="cannot show 5"):
        attack.branch(5)
