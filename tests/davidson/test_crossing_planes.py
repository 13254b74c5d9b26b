from collections import Counter
from itertools import product

import icepool
import pytest
from sympy import Rational

from wmcore import RuleError, Rules
from wmcore.davidson import Crossing, explosion_chance, surviving_rounds


def test_the_printed_table_is_a_switch_and_its_last_row_runs_on():
    rules = Rules().switched("davidson.printed_explosions")
    assert [100 * explosion_chance(n, "Pentaspace", rules=rules) for n in (0, 1, 2, 5, 6, 40)] == [
        0,
        75,
        88,
        99,
        100,
        100,
    ]
    assert Crossing(9, "tetraspace", 10, rules).damage.low == 4


def test_nothing_explodes_where_it_is_stable():
    assert explosion_chance(50, "trispace") == 0
    assert Crossing(50, "stable pocket", 10).damage.chances() == {0: 1}


def test_damage_agrees_with_icepool():
    blast = 3 @ icepool.d10
    harm = ((3 @ (icepool.d4 > 1)) > 0).if_else((icepool.d20 >= 14).if_else(blast // 2, blast), 0)
    expected = {damage: Rational(weight, harm.denominator()) for damage, weight in harm.items()}
    assert Crossing(3, "pentaspace", 14).damage.chances() == expected


def test_packs_agree_with_checking_every_round():
    tally = Counter(
        sum(len(pack) for pack in (held[:3], held[3:5], held[5:]) if all(pack)) for held in product((0, 1), repeat=7)
    )
    assert surviving_rounds(7, 3, "tetraspace").chances() == {n: Rational(ways, 128) for n, ways in tally.items()}


@pytest.mark.parametrize(
    ("rounds", "space", "cause"), [(-1, "tetraspace", "rounds"), (2, "hexaspace", "kind of space")]
)
def test_refusals(rounds, space, cause):
    with pytest.raises(RuleError, match=cause):
        explosion_chance(rounds, space)
