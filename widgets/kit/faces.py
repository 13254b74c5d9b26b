"""The faces of one die, each marked with what it brings."""

from dataclasses import dataclass
from itertools import cycle, groupby
from typing import Any

from markupsafe import Markup

from widgets.kit.blocks import Attachments, Block
from widgets.kit.text import listed, percent
from wmcore import Roll

_MARKS = "●★◆▲■✚"


@dataclass(frozen=True)
class Faces(Block):
    """The first roll of a tree, by its branches' labels. The branch labelled `plain` is left uncoloured."""

    title: str
    roll: Roll[Any]
    plain: str = "miss"

    def html(self, attachments: Attachments | None) -> Markup:
        faces: dict[str, list[int]] = {}
        for branch in self.roll.branches:
            faces.setdefault(branch.label, []).extend(branch.faces)
        tones = cycle(enumerate(_MARKS))
        hit_first = sorted(faces, key=lambda label: label != "hit")  # so that a misfire never takes a hit's look
        looks = {label: ("plain", "–") if label == self.plain else next(tones) for label in hit_first}
        cell = Markup('<span class="wm-face" data-tone="{1}">{0}<small>{2}</small></span>')
        cells = (cell.format(face, *looks[self.roll.branch(face).label]) for face in self.roll.dice.outcomes)
        entry = Markup(
            '<li><span class="wm-face" data-tone="{}" aria-hidden="true">{}</span>'
            "<span><strong>{}:</strong> {}</span><span>{}</span></li>"
        )
        key = (
            entry.format(*looks[label], spans(alike), label, percent(self.roll.dice.chance(*alike)))
            for label, alike in faces.items()
        )
        return Markup(
            '<p class="wm-caption">{}</p><div class="wm-faces" aria-hidden="true">{}</div>'
            '<ul class="wm-face-key">{}</ul>'
        ).format(self.title, Markup().join(cells), Markup().join(key))


def spans(numbers: list[int]) -> str:
    """
    >>> spans([1, 2, 3, 7])
    '1–3 and 7'
    """
    runs = ([n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]))
    return listed(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs)
