"""The glossary, from A to Z."""

from itertools import groupby

from markupsafe import Markup

from widgets.kit.blocks import Attachments, Block
from widgets.shared.glossary import anchor_of, glossary


class _AToZ(Block):
    def html(self, attachments: Attachments | None) -> Markup:
        by_letter = {letter: list(terms) for letter, terms in groupby(glossary(), lambda term: term[0].upper())}
        link = Markup('<a href="#letter-{}">{}</a>')
        page = Markup('<h2 id="letter-{}">{}</h2><dl>{}</dl>')
        return Markup('<div class="wm-glossary"><nav aria-label="Letters">{}</nav>{}</div>').format(
            Markup(" ").join(link.format(letter.lower(), letter) for letter in by_letter),
            Markup().join(
                page.format(letter.lower(), letter, Markup().join(map(_entry, terms)))
                for letter, terms in by_letter.items()
            ),
        )


def _entry(term: str) -> Markup:
    senses = glossary()[term]
    return Markup('<div id="{}"><dt>{}</dt><dd>{}</dd></div>').format(
        anchor_of(term), senses[0].heading, Markup().join(sense.html() for sense in senses)
    )


def a_to_z() -> Block:
    return _AToZ()
