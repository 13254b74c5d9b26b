from fractions import Fraction
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wmcore import RuleError, t20
from wmcore.t20.forge import immunity, in_coins

COSTS = {
    "agile": Fraction(9, 5),
    "defensive": Fraction(6, 5),
    "masterwork": 1,
    "reach": Fraction(3, 2),
    "double": Fraction(5, 2),
}


def made(name, size, *properties):
    return t20.customise(t20.weapon(name, size), *properties)


def test_the_authors_example():
    swallow = made("Sword", "One-Handed", "Defensive", "DOUBLE", "masterwork", "reach")
    assert in_coins(swallow.bill[1].price.amount) == (7, 1)
    assert [line.price for line in swallow.bill[2:]] == [(36, "kp"), (108, "gp"), (648, "gp")]
    assert (swallow.handedness, str(swallow.potency), swallow.reach_factor()) == ("two-handed", "2", 2)


@given(st.lists(st.sampled_from(list(COSTS)), unique=True))
def test_the_price_is_a_product_in_any_order_and_built_in_qualia_do_not_count(properties):
    amount = 6 * factorial(len(properties)) * prod(COSTS[name] for name in properties)
    assert made("spear", "light", *properties).price == (amount, "gp" if "masterwork" in properties else "kp")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (("sword", "light", "agile", "zen"), "Zen cannot join Agile"),
        (("sword", "light", "zen", "reach", "agile"), "Agile cannot join Zen"),
        (("bow", "two-handed", "reach"), "melee weapons only"),
        (("crossbow", "light", "double"), "melee weapons only"),
        (("sword", "two-handed", "double"), "is two-handed"),
        (("sword", "one-handed", "reach", "double"), "through Reach"),
        (("sword", "light", "masterwork", "masterwork"), "already has"),
        (("sword", "light", "combination"), "second weapon"),
        (("sword", "light", "vorpal"), "vorpal"),
        (("unarmed", "light", "agile"), "no price"),
        (("knife", "two-handed"), "never two-handed"),
        (("halberd", "light"), "no weapon called"),
    ],
)
def test_an_illegal_order_is_refused_with_its_reason(order, cause):
    with pytest.raises(RuleError, match=cause):
        made(*order)


def test_a_combination_keeps_its_heads_apart():
    sword, crossbow = made("sword", "light", "reach"), made("crossbow", "one-handed", "zen")
    both = t20.combine(sword, crossbow)
    assert both.price == t20.combine(crossbow, sword).price == ((6 + 18) * 2 * 3, "kp")
    assert [(head.key_stat, head.qualia) for head in both.heads] == [("Strength", {"Reach"}), ("Wisdom", {"Ammo"})]
    later = t20.customise(both, "masterwork")
    assert (later.price, later.other_head.properties[-1], later.handedness) == (
        (144 * 4, "gp"),
        "Masterwork",
        "one-handed",
    )
    assert t20.combine(made("sword", "light"), made("knife", "light")).price == (12, "kp")
    for name, cause in {"agile": "cannot join Zen", "reach": "crossbow is ranged", "double": "two heads"}.items():
        with pytest.raises(RuleError, match=cause):
            t20.customise(both, name)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (("axe", "one-handed"), "same handedness"),
        (("sword", "light"), "different weapons"),
        (("axe", "light", "masterwork"), "kp to one in gp"),
        (("axe", "light", "double"), "two heads"),
    ],
)
def test_an_illegal_combination(second, cause):
    with pytest.raises(RuleError, match=cause):
        t20.combine(made("sword", "light"), made(*second))


def test_an_enhancement_needs_its_own_masterwork_weapon_and_stays_on_one_head():
    before = t20.customise(t20.enhance(made("knife", "light", "masterwork"), "scramasax"), "double")
    after = t20.enhance(made("knife", "light", "double", "masterwork"), "scramasax")
    assert [head.active for head in (*before.heads, *after.heads)] == ["Scramasax", None] * 2
    for weapon, cause in [(t20.weapon("knife"), "masterwork"), (made("axe", "light", "masterwork"), "for the knife")]:
        with pytest.raises(RuleError, match=cause):
            t20.enhance(weapon, "scramasax")


def test_switching_off_is_free_and_switching_on_is_not():
    on = t20.enhance(made("greatsword", None, "masterwork"), "hardedge")
    off, action = t20.switch(on, on=False)
    assert (immunity(on), immunity(off), action) == ("doom", None, "free")
    assert t20.switch(off, on=True) == (on, "standard")


def test_a_dagriohm_does_not_stack_with_monkey_grip():
    sword = t20.enhance(made("greatsword", None, "masterwork"), "dagriohm")
    assert sword.grip() == sword.grip(monkey_grip=True) == "one-handed"
    assert t20.switch(sword, on=False)[0].grip() == "two-handed"
