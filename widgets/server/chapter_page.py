"""A chapter: its prose is sent at once, and then each cell's output as its kernel gives it."""

import asyncio
import logging
from copy import deepcopy
from typing import Any

from markupsafe import Markup
from tornado.web import HTTPError
from voila.execute import VoilaExecutor

from widgets.server.contents import Chapter
from widgets.server.handlers import TEMPLATES, Page

RETRY_SECONDS = 30
_TO_TURN_A_PAGE = 0.3  # the goodbye from a reader's last page may be just behind the request for the next
_WIDGET = "application/vnd.jupyter.widget-view+json"
_CELL_SECONDS = 120
_LIVE: Any = TEMPLATES.get_template("live.html").module
_log = logging.getLogger(__name__)


class ChapterPage(Page):
    _kernel_id = ""
    _gone = False

    def head(self, *names: str) -> None:
        """Link checkers ask for the headers alone; that starts no kernel."""
        self._find(*names)

    async def get(self, name: str) -> None:
        chapter = self._find(name)
        self.set_header("Cache-Control", "no-store")
        if self.readers.is_full():
            await asyncio.sleep(_TO_TURN_A_PAGE)
        if self._gone or self.readers.is_full():
            self.set_status(503)
            self.set_header("Retry-After", RETRY_SECONDS)
            self.write(self.page("chapter.html", chapter=chapter, full=True, retry=RETRY_SECONDS))
            return
        with self.readers.admitting() as self._kernel_id:
            self._send(self.page("chapter.html", chapter=chapter, full=False))
            try:
                async with self.readers.turn:
                    await self._run(chapter)
            except Exception as error:
                if self.readers.is_expected(self._kernel_id):
                    _log.warning("The chapter %s could not start: %.2000s", name, error)
                self.write(str(_LIVE.failed()))
                self.readers.dismiss(self._kernel_id)

    def on_connection_close(self) -> None:
        self._gone = True
        self.readers.dismiss(self._kernel_id)

    def _find(self, name: str) -> Chapter:
        if chapter := self.settings["book"].find(name):
            return chapter
        raise HTTPError(404)

    def _send(self, html: str) -> None:
        self.write(str(html))
        self.flush()  # not awaited: a slow line must not keep other readers from their turn

    async def _run(self, chapter: Chapter) -> None:
        kernel = await self.readers.start_kernel(self._kernel_id, chapter.path.parent.name, self.request.query)
        # Voila's scripts load while the cells run, and start once this response has ended.
        self._send(_LIVE.start(self.settings["voila_config"] | {"kernelId": self._kernel_id}))
        notebook = deepcopy(chapter.notebook)
        executor = VoilaExecutor(notebook, km=kernel, timeout=_CELL_SECONDS, store_widget_state=False)
        async with kernel.connected() as executor.kc:
            for number, cell in enumerate(notebook.cells):
                if cell.cell_type == "code":
                    await executor.async_execute_cell(cell, number, store_history=False)
                    shown = [output.data for output in cell.outputs if "text/html" in output.get("data", {})]
                    outputs = [(Markup(data["text/html"]), data.get(_WIDGET)) for data in shown]
                    self._send(_LIVE.cell(number, outputs, _WIDGET))
