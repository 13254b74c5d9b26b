"""What must hold of every calculator. A new one is picked up by itself."""

import re
from collections import defaultdict
from random import Random

import pytest
from sympy import diff

from tests.sampling import sampled
from widgets.kit import Formula, Inputs
from widgets.server.parts import all_calculators
from wmcore import RuleError, Rules
from wmcore.arena.best_play.solution import Effort
from wmcore.fight import duels
from wmcore.rules import Switch

CALCULATORS = all_calculators()
every_calculator = pytest.mark.parametrize("calculator", CALCULATORS.values(), ids=list(CALCULATORS))
SLIP = re.compile(r"\b(None|nan|zoo|oo|True|False)\b|object at 0x|[\ue000\ue001]")


@pytest.fixture(autouse=True)
def lower_limits(monkeypatch):
    """The arena's limits allow seconds for an answer. Lower ones reach its refusals and estimates sooner."""
    for limit, value in {
        "fight.playing.MOST_FIGHTS": 8,
        "fight.playing.MOST_STEPS": 1_000,
        "fight.duels.MAX_WORK": 10**8,
        "fight.duels.QUICK_WORK": 5 * 10**7,
        "fight.duel_odds.MOST_WORK_FOR_ROUNDS": 10**9,
        "arena.best_play.advice.FULL": Effort(2_000, 150, 10**8),
        "arena.best_play.advice.QUICK": Effort(200, 40, 5 * 10**7),
        "arena.crowd_odds.MAX_WORK": 10**8,
        "odds.contest_sweep.MAX_WORK": 10**11,
        "odds.contest_walk.MAX_WORK": 4 * 10**9,
    }.items():
        monkeypatch.setattr(f"wmcore.{limit}", value)
    yield
    duels._remembered.cache_clear()


def checked(calculator, texts):
    """An answer or a refusal, with no fault, no slip of formatting, and formulas that come to their figures."""
    result = calculator.result(texts)
    assert not result.reply.get("failed"), texts
    assert result.reply["answer"].strip(), texts
    assert not SLIP.search(result.reply["answer"] + result.reply.get("body", "")), texts
    for block in (*result.view.body, *result.view.working) if result.view else ():
        if isinstance(block, Formula):
            value = (diff(block.expression, block.slope) if block.slope else block.expression).subs(block.at)
            assert value == block.value.exact if value.is_Rational else abs(value - block.value.exact) < 1e-15, texts
    return result


def ends_by_kind(calculator):
    """For each kind of control, the keys and texts that take one to an end or leave it blank."""
    changes = defaultdict(list)
    for key, field in calculator.fields.items():
        texts = field.control.ends()
        if len(texts) > 8:
            texts = [texts[0], *Random(key).sample(texts, 3), texts[-1]]
        if field.control.blank is not None:
            texts = [*texts, ""]
        changes[field.control.kind] += [(key, text) for text in texts if text != field.default]
    return changes


def mixes(calculator, number):
    """Seeded inputs with a few controls at their ends at once, which reaches those that others bring into view."""
    random = Random(calculator.name)
    for _ in range(number):
        keys = random.sample(list(calculator.fields), min(len(calculator.fields), random.randint(2, 6)))
        yield {key: random.choice(calculator.fields[key].control.ends()) for key in keys}


def shown(calculator, texts, change):
    """What it shows if its rules are changed behind the kit's back."""
    inputs = calculator.read(texts)[0]
    for holder in (inputs, *(part for part in vars(inputs).values() if isinstance(part, Inputs))):
        holder.rules = change(holder.rules)
    try:
        view = calculator.answer(inputs)
    except RuleError as error:
        return str(error)
    return view.answer, [block.html(None) for block in view.body]


@every_calculator
def test_a_reader_who_touches_nothing_sees_an_answer(calculator):
    result = checked(calculator, {})
    assert result.view.body
    assert all(table.csv().count("\n") > len(table.rows) for table in result.tables)


@every_calculator
def test_every_control_at_both_ends(calculator):
    for changes in ends_by_kind(calculator).values():
        for key, text in sampled(changes, 1 if calculator.optimiser else 3, calculator.name):
            assert key not in calculator.read({key: text})[1]
            checked(calculator, {key: text})


@every_calculator
def test_several_controls_at_once(calculator):
    tries, quick_tries = (5, 1) if calculator.optimiser else (25, 3)
    for texts in sampled(mixes(calculator, tries), quick_tries, calculator.name):
        checked(calculator, texts)


@every_calculator
def test_a_calculator_offers_every_switch_that_changes_its_answer(calculator):
    """One that it does not offer would be left off without a word, although the reader has turned it on."""
    others = [switch.name for switch in Rules().rows(Switch) if switch.name not in calculator.fields]

    for texts in ({}, *sampled(mixes(calculator, 0 if calculator.optimiser else 6), 2, calculator.name)):
        as_offered = shown(calculator, texts, lambda rules: rules)
        assert shown(calculator, texts, lambda rules: rules.switched(*others)) == as_offered, texts


@every_calculator
def test_an_empty_box_that_stands_for_a_figure_shows_it(calculator):
    """Its + and − start from that figure."""
    reply, no_figure = calculator.result({}).reply, r"none|no \w+|nobody|any \w+|ample|close|optional"
    for key, field in calculator.fields.items():
        blank = field.control.blank if field.control.kind == "number" and key not in reply["hidden"] else None
        if blank and not re.fullmatch(no_figure, blank):
            assert re.search(r"\d", reply["hints"].get(key, "")), key
