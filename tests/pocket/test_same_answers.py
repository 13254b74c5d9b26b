"""In Chromium, the worker says just what native Python says. `WMBOOK_POCKET_MIXES` adds so many extreme inputs each."""

import json
import os
import re
from base64 import b64decode, b64encode
from pathlib import Path
from random import Random

import pytest

from tests.book.test_calculators import mixes
from tests.pocket.engines import bare_page, engine_in, hosted, imports
from tests.tracker.table import Table
from widgets.house.table_file import read_table
from widgets.house.weapon_files import sample_weapons
from widgets.kit.dialogue import Dialogue
from widgets.kit.own import key_of
from widgets.server.parts import all_calculators
from widgets.tracker.sample import FIRST
from wmcore.house import chart_xlsx, read_chart

CALCULATORS = all_calculators()
MIXES = int(os.environ.get("WMBOOK_POCKET_MIXES", 0))
TABLE = (Path(__file__).parents[1] / "house/fixtures/table-v1.json").read_bytes()
STORED = {f"stored.{key}": text for key, text in read_table(TABLE).entries().items()}
XLSX = chart_xlsx(sample_weapons())


def upload(name, content):
    return f"{name}\n{b64encode(content).decode()}"


# For calculators that no step of a control changes.
GIVEN = {
    "import": {"import.file": upload("weapons.xlsx", XLSX)},
    "bring": {"bring.file": upload("table.json", TABLE)},
    "deadly": {"deadly.open": FIRST.encounter.name}
    | {f"stored.{key_of(thing)}": str(thing) for thing in (FIRST.encounter, FIRST.party, *FIRST.characters)},
}


@pytest.fixture(scope="module")
def page(browser, built):
    with hosted(engine_in(built)) as url, bare_page(browser, url) as page:
        assert page.evaluate("drive.started")[1] == "ready"
        yield page


def as_sent(message):
    return json.loads(json.dumps(message))


def native(name, texts):
    return as_sent(Dialogue(CALCULATORS[name]).answer({"number": 1, "texts": texts}))


def in_browser(page, name, texts):
    return page.evaluate("([name, texts]) => drive.ask(name, texts, 1)", [name, texts])


def sent(page, name, message):
    return page.evaluate("([name, message]) => drive.send(name, message)", [name, message])


def steps(calculator):
    """Seeded inputs, with a few controls one step from their defaults."""
    random, options = Random(calculator.name), {}
    for key, field in calculator.fields.items():
        stepped = re.sub(r"\d+(?=\D*$)", lambda number: str(int(number[0]) + 1), field.default)
        texts = [stepped] if field.control.kind in ("number", "text", "lines") else field.control.ends()
        if texts := [text for text in texts if text != field.default]:
            options[key] = texts
    for most in (3, 3, 2, 2, *[1] * 20):
        yield {key: random.choice(options[key]) for key in random.sample(list(options), min(most, len(options)))}


def other_inputs(name, usual):
    """The first that get a whole answer, other than the usual one; and that answer."""
    for texts in [GIVEN[name]] if name in GIVEN else (STORED | step for step in steps(CALCULATORS[name])):
        reply = native(name, texts)
        if "body" in reply and (reply["answer"], reply["body"]) != (usual["answer"], usual["body"]):
            return texts, reply
    raise AssertionError(f"Nothing changed the answer of {name}. Add inputs for it to GIVEN.")


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_calculator_answers_alike(page, name):
    usual = native(name, {})
    assert "body" in usual and in_browser(page, name, {}) == usual
    texts, reply = other_inputs(name, usual)
    assert in_browser(page, name, texts) == reply, texts
    for texts in mixes(CALCULATORS[name], MIXES):
        assert in_browser(page, name, texts) == native(name, texts), texts


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("dice", {"dice.first": "d6*1000000*100000"}),
        ("gunfight", {"gunfight.b_source": "character", "gunfight.a_hit_points": "6", "gunfight.b_hit_points": "6"}),
    ],
)
def test_whole_numbers_past_32_bits_are_alike(page, name, texts):
    """Two guns are solved with a state's parts packed into 64 bits."""
    reply = native(name, texts)
    assert "body" in reply and in_browser(page, name, texts) == reply


def test_a_link_opens_alike(page):
    query = "v=1&attack.level=8&attack.rank=wizard&house.fee_grand_master=500"
    opened = page.evaluate("(query) => drive.connect('attack').open(query)", query)
    spec, reply = as_sent(Dialogue(CALCULATORS["attack"]).open(query, wait_to_be_asked=True))
    assert opened == {"spec": spec, "reply": reply}
    assert reply["unfinished"] and reply["texts"]["attack.level"] == "8" and "wizard" in spec["dropped"][0]


def test_a_workbook_is_downloaded(page):
    file = sent(page, "export", {"file": 0, "texts": {}})
    assert file["file"] == "sample-weapons.xlsx"
    assert tuple(read_chart(b64decode(file["content"])).weapons) == sample_weapons()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("kept", {"file": 0, "texts": STORED}),
        ("dice", {"csv": 0, "texts": {"dice.first": "3d6"}}),
        ("attack", {"start": {}, "texts": read_table(TABLE).entries()}),
    ],
)
def test_files_and_starting_points_are_alike(page, name, message):
    expected = as_sent(Dialogue(CALCULATORS[name]).hear(message))
    assert expected.get("content") or expected["start"]["texts"]
    assert sent(page, name, message) == expected


def test_a_round_of_a_tracked_fight_is_alike(page, monkeypatch):
    table = Table().tap("Try it")
    tracker, compared = CALCULATORS["tracker"], []

    def in_both(texts):
        result = type(tracker).result(tracker, texts)
        compared.append((in_browser(page, "tracker", texts), as_sent(result.reply)))
        return result

    # The book's own dice are not seeded, so it rolls the foes' initiative here alone.
    table.begin_round(Anka=1, Brom=2, Cass=3, Dara=4)
    monkeypatch.setattr(tracker, "result", in_both)
    table.tap("Hit points").send("wound", "Anka", points=5)
    assert table.was_made and len(compared) == 2
    for reply, expected in compared:
        assert {key: reply[key] for key in expected} == expected


def test_none_of_that_needed_a_spare_module(page):
    """One that did would still be answered, but a second later. Name such modules in `survey.py`."""
    marks = [name for name, _ in imports(page)]
    assert "sympy.bin: sympy" in marks
    assert not " ".join(mark for mark in marks if mark.startswith("spare"))
