import re
from fractions import Fraction

import pytest

from widgets.kit import Tree
from widgets.kit.blocks import Attachments
from wmcore import LimitError, Roll, dice

SAVE = Roll.of("Save", dice("1d6"), lambda face: ("saved", "<unhurt>") if face > 4 else ("failed", "hurt"))
ATTACK = Roll.of("Attack", dice("1d4"), lambda face: ("hit", SAVE) if face in (1, 4) else ("miss", "<unhurt>"))


def test_each_ending_shows_the_chance_of_its_whole_path():
    html = Tree("Blow", ATTACK, marked=lambda end: end == "hurt").html(None)
    shown = re.findall(r'wm-tree-chance">\S+ <small>([\d/]+)<', html)
    assert list(map(Fraction, shown)) == [Fraction(1, 3), Fraction(1, 6), Fraction(1, 2)]
    assert "exactly 1<" in html and "1 and 4" in html
    assert (html.count("<ul>"), html.count("wm-tree-marked"), html.count("&lt;unhurt&gt;")) == (2, 1, 2)


def test_the_endings_can_be_downloaded():
    Tree("Blow", ATTACK, str.upper).html(attachments := Attachments())
    assert attachments.tables[0].csv().splitlines()[1] == "hit → failed,HURT,0.333333333333333,1 ÷ 3"


def test_a_tree_too_large_to_read_is_refused():
    with pytest.raises(LimitError, match="endings"):
        Tree("Many", Roll.of("Roll", dice("1d500"), lambda face: (str(face), face)))
