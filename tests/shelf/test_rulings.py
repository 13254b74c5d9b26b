import pytest

from widgets.server.contents import read_book
from wmcore.rules import PRINTED, Erratum, Ruling

BOOK = read_book()


def test_every_ruling_says_what_is_left_open_and_has_a_topic():
    assert [one.name for one in PRINTED.rows(Ruling) if not (one.gap and one.topic)] == []


@pytest.mark.parametrize("kind", [Ruling, Erratum])
def test_every_entry_points_to_its_rule(kind):
    addresses = {chapter.path.name for chapter in BOOK.chapters}
    addresses |= {f"{chapter.path.name}#{one.anchor}" for chapter in BOOK.chapters for one in chapter.sections}
    assert [one.name for one in PRINTED.rows(kind) if one.section not in addresses] == []
