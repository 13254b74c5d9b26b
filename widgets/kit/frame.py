"""The widget that shows one calculator."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from ipywidgets import widget_serialization
from markupsafe import Markup
from traitlets import Dict, Int, List, observe

from widgets.kit.controls import slug
from widgets.kit.figure import Canvas
from widgets.kit.link import VERSION, read_link
from wmcore.odds.progress import Abandoned, listening

if TYPE_CHECKING:
    from widgets.kit.calculator import Calculator, Result

ASSETS = Path(__file__).with_name("assets")
STYLES = sorted(ASSETS.glob("*.css"), key=lambda path: (path.stem != "kit", path.stem))
_SCRIPTS = ("page", "controls", "actions", "printing", "frame")
_PROGRESS_STEP = 5
_WORKER = ThreadPoolExecutor(1)  # its thread starts with the first job, so after any fork


class Frame(AnyWidget):
    """The page sets `request` to {"number", "texts"}, and `reply` answers it with the same number.

    A reader can set any synced trait to anything, so nothing here trusts one.
    """

    # anywidget takes one module, so the files are joined; each may use what the earlier ones declare.
    _esm = "\n".join((ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    _css = "\n".join(path.read_text("utf-8") for path in STYLES)

    spec: Dict[str, Any] = Dict().tag(sync=True)
    request: Dict[str, Any] = Dict().tag(sync=True, echo_update=False)
    reply: Dict[str, Any] = Dict().tag(sync=True)
    progress = Int(0).tag(sync=True)  # in percent, where long work can tell
    figures: List[Any] = List().tag(sync=True, **widget_serialization)

    def __init__(self, calculator: Calculator[Any]) -> None:
        self.calculator = calculator
        self._canvases: list[Canvas] = []
        texts, dropped = read_link(os.environ.get("QUERY_STRING", ""), calculator.name, calculator.fields)
        self._result = calculator.first_result(texts)
        super().__init__(
            spec=calculator.spec | {"dropped": dropped, "version": VERSION, "patient": calculator.optimiser},
            reply=self._result.reply | {"number": 0, "texts": texts},
            figures=self._draw(self._result),
        )
        self.on_msg(self._send_csv)

    @observe("request")
    def _answer(self, change: dict[str, Any]) -> None:
        asked = change["new"].get("texts")
        given = asked.items() if isinstance(asked, dict) else ()
        texts = {key: text for key, text in given if key in self.calculator.fields and isinstance(text, str)}
        if self.calculator.optimiser:
            _WORKER.submit(self._answer_at_length, change["new"], texts)
        else:
            self._show(self.calculator.result(texts), change["new"], texts)

    def _answer_at_length(self, request: dict[str, Any], texts: dict[str, str]) -> None:
        """On the worker's thread, so that the kernel can still hear a newer request, to which this one gives way."""

        def listen(done: int, total: int) -> None:
            if self.request is not request:
                raise Abandoned
            self.progress = 100 * done // total // _PROGRESS_STEP * _PROGRESS_STEP

        with suppress(Abandoned), listening(listen):
            listen(0, 1)
            self._show(self.calculator.result(texts), request, texts)

    def _show(self, result: Result, request: dict[str, Any], texts: dict[str, str]) -> None:
        self._result = result
        with self.hold_sync():
            self.figures = self._draw(result)
            self.reply = result.reply | {"number": request.get("number"), "texts": texts}

    def _draw(self, result: Result) -> list[Any]:
        for canvas, drawing in zip(self._canvases, result.drawings, strict=False):
            canvas.draw(drawing)
        self._canvases += [Canvas(drawing) for drawing in result.drawings[len(self._canvases) :]]
        return [canvas.figure for canvas in self._canvases]

    def _send_csv(self, _widget: object, message: object, _buffers: object) -> None:
        for number, table in enumerate(self._result.tables):
            if message == {"csv": number}:
                self.send({"file": f"{slug(table.title)}.csv", "text": table.csv()})

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Adds the answer as plain HTML, which the book shows until the controls are live."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        still = Markup('<div class="wm-pending"><p class="wm-title">{}</p><p class="wm-answer">{}</p></div>')
        return data | {"text/html": str(still.format(self.calculator.title, Markup(self.reply["answer"])))}, metadata
