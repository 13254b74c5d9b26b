"""The book's pages. Only a chapter starts a kernel, and its prose is sent before it does."""

import os
from copy import deepcopy
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from markupsafe import Markup
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from voila.execute import VoilaExecutor
from voila.utils import get_page_config

from widgets.server import contents
from widgets.server.readers import TO_CONNECT
from widgets.server.search import MAX_QUERY

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)
_WIDGET = "application/vnd.jupyter.widget-view+json"
_CELL_SECONDS = 120
# Voila's scripts need eval and inline styles, and anywidget loads its module from a blob. No other host is allowed.
_POLICY = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"


class Page(JupyterHandler):
    @property
    def content_security_policy(self) -> str:
        return _POLICY

    def page(self, template: str, **values: Any) -> str:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        shared = {"book": self.settings["book"], "base": self.base_url, "chapter": None, "query": ""}
        return _TEMPLATES.get_template(template).render(shared | {"max_query": MAX_QUERY} | values)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish(self.page("error.html", status=status_code))

    def head(self, *_: str) -> None:
        """Link checkers ask for the headers alone; that starts no kernel."""


class Missing(Page):
    async def prepare(self, **_: Any) -> None:
        await super().prepare()
        raise HTTPError(404)


class Cover(Page):
    def get(self) -> None:
        self.finish(self.page("cover.html"))


class Search(Page):
    def get(self) -> None:
        query = self.get_query_argument("q", "")
        found = self.settings["index"].search(query) if len(query) <= MAX_QUERY else None
        self.finish(self.page("search.html", query=query, found=found))


class Chapter(Page):
    _kernel_id: str | None = None
    _gone = False

    def head(self, *names: str) -> None:
        self._find(*names)

    async def get(self, name: str) -> None:
        chapter = self._find(name)
        self.xsrf_token  # noqa: B018 - sets the cookie that the page's goodbye beacon must show
        self.set_header("Cache-Control", "no-store")
        macros: Any = _TEMPLATES.get_template("live.html").module
        try:
            await self._send(self.page("chapter.html", chapter=chapter))
            await self._run(chapter, macros)
        except StreamClosedError:
            self._gone = True
        except Exception:
            if not self._gone:
                self.log.exception("The chapter %s failed", name)
                self.write(str(macros.failed()))
            self._gone = True
        if self._kernel_id:
            self.settings["readers"].expect(self._kernel_id, 0 if self._gone else TO_CONNECT)

    def on_connection_close(self) -> None:
        self._gone = True
        if self._kernel_id:
            self.settings["readers"].expect(self._kernel_id, 0)

    def _find(self, name: str) -> contents.Chapter:
        if chapter := self.settings["book"].find(name):
            return chapter
        raise HTTPError(404)

    async def _send(self, html: str) -> None:
        self.write(str(html))
        await self.flush()

    async def _run(self, chapter: contents.Chapter, macros: Any) -> None:
        environment = {**os.environ, "QUERY_STRING": self.request.query}
        kernels: Any = self.kernel_manager
        self._kernel_id = await kernels.start_kernel(path=chapter.path.parent.name, env=environment)
        config = get_page_config(self.base_url, self.settings, self.log, self.settings["voila"].voila_configuration)
        # Voila's scripts load while the cells run, and start once this response has ended.
        await self._send(macros.start(config | {"kernelId": self._kernel_id}))
        notebook = deepcopy(chapter.notebook)
        kernel = kernels.get_kernel(self._kernel_id)
        executor = VoilaExecutor(notebook, km=kernel, timeout=_CELL_SECONDS, store_widget_state=False)
        async with kernel.connected() as executor.kc:
            for number, cell in enumerate(notebook.cells):
                if cell.cell_type == "code":
                    await executor.async_execute_cell(cell, number, store_history=False)
                    shown = [output.data for output in cell.outputs if "text/html" in output.get("data", {})]
                    outputs = [(Markup(data["text/html"]), data.get(_WIDGET)) for data in shown]
                    await self._send(macros.cell(number, outputs, _WIDGET))


class Asset(FileFindHandler):
    """Fonts never change, and the names of Voila's extensions hold a hash. The rest is checked on each visit."""

    def set_headers(self) -> None:
        super().set_headers()
        if self.request.path.endswith(".otf") or "/labextensions/" in self.request.path:
            self.set_header("Cache-Control", "max-age=31536000, immutable")
