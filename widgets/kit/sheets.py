"""Blocks that go on paper by themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from widgets.kit.blocks import Attachments, Block, joined


@dataclass(frozen=True)
class Sheet(Block):
    """Its button prints it without the rest of the page. Each of `pages` begins a new side of paper."""

    title: str
    pages: Sequence[Sequence[Block]]
    button: str = "Print this sheet"
    columns: int = 1

    def html(self, attachments: Attachments | None) -> Markup:
        page = Markup('<div class="wm-page" style="--columns: {}"><p class="wm-page-title">{}</p>{}</div>')
        pages = Markup().join(page.format(self.columns, self.title, joined(one, attachments)) for one in self.pages)
        return Markup(
            '<div class="wm-sheet"><button type="button" class="wm-button" data-print>{}</button>{}</div>'
        ).format(self.button, pages)
