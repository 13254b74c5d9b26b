"""Search across the prose, with SQLite's full-text index."""

import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup, escape

from widgets.server.contents import Chapter, Section

MAX_QUERY = 200
_MOST_HITS = 30
_OPEN, _CLOSE = "\x02", "\x03"
# The book is in British spelling, and many of its readers are not.
_BRITISH = [
    (r"(?<=\w{3})or(?=(s|ed|ing|y|ies|er|ite|able)?$)", "our"),
    (r"ense", "ence"),
    (r"(?<=\w{2}[iy])z(?=e|ing|ation)", "s"),
    (r"(?<=\w[tb])er(?=s?$)", "re"),
    (r"euver", "oeuvre"),
    (r"(?<=\w[ea])l(?=ed$|ing$|er$)", "ll"),
    (r"^gray", "grey"),
    (r"^ax$", "axe"),
]


@dataclass(frozen=True)
class Hit:
    chapter: Chapter
    section: Section
    excerpt: Markup


class Index:
    def __init__(self, chapters: Iterable[Chapter]) -> None:
        self._places = [(chapter, section) for chapter in chapters for section in chapter.sections]
        self._database = sqlite3.connect(":memory:")
        self._database.execute("CREATE VIRTUAL TABLE prose USING fts5(title, text, tokenize='porter unicode61')")
        rows = [(number, section.title, section.text) for number, (_, section) in enumerate(self._places)]
        self._database.executemany("INSERT INTO prose(rowid, title, text) VALUES (?, ?, ?)", rows)

    def search(self, query: str) -> list[Hit]:
        """Sections that hold every word, or a word that begins so, in either spelling. The best come first."""
        words = re.findall(r"[^\W_]+", query.casefold())
        if not words:
            return []
        wanted = " AND ".join(f"({' OR '.join(_spellings(word))})" for word in words)
        found = self._database.execute(
            "SELECT rowid, snippet(prose, 1, ?, ?, '…', 32) FROM prose WHERE prose MATCH ? "
            "ORDER BY bm25(prose, 8, 1) LIMIT ?",
            (_OPEN, _CLOSE, wanted, _MOST_HITS),
        )
        return [Hit(*self._places[int(number)], _marked(text)) for number, text in found]


def _marked(excerpt: str) -> Markup:
    return Markup(str(escape(excerpt)).replace(_OPEN, "<mark>").replace(_CLOSE, "</mark>"))


def _spellings(word: str) -> list[str]:
    spellings = {word, *(re.sub(american, british, word) for american, british in _BRITISH)}
    return [f'"{spelling}"' + "*" * (len(spelling) > 3) for spelling in sorted(spellings)]
