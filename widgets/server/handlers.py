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
# The book sets its own formulas and prose, so the page need not load the scripts that would.
_UNUSED = ["@jupyterlab/mathjax-extension", "@jupyterlab/markedparser-extension", "@jupyterlab/codemirror-extension"]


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
        hits = self.settings["index"].search(query) if len(query) <= MAX_QUERY else None
        self.finish(self.page("search.html", query=query, hits=hits))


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
        self._kernel_id = await self.kernel_manager.start_kernel(path=chapter.path.parent.name, env=environment)
        notebook = deepcopy(chapter.notebook)
        kernel = self.kernel_manager.get_kernel(self._kernel_id)
        executor = VoilaExecutor(notebook, km=kernel, timeout=_CELL_SECONDS, store_widget_state=False)
        executor.kc = await executor.async_start_new_kernel_client()
        try:
            for number, cell in enumerate(notebook.cells):
                if cell.cell_type == "code":
                    await executor.async_execute_cell(cell, number, store_history=False)
                    shown = [output.data for output in cell.outputs if "text/html" in output.get("data", {})]
                    outputs = [(Markup(data["text/html"]), data.get(_WIDGET)) for data in shown]
                    await self._send(macros.cell(number, outputs, _WIDGET))
        finally:
            executor.kc.stop_channels()
        config = get_page_config(self.base_url, self.settings, self.log, self.settings["voila"].voila_configuration)
        config |= {"kernelId": self._kernel_id, "disabledExtensions": _UNUSED}
        await self._send(macros.start(config))


class Asset(FileFindHandler):
    def set_extra_headers(self, path: str) -> None:
        # Fonts never change. The rest is checked on each visit, so that a new release shows at once.
        self.set_header("Cache-Control", "max-age=31536000" if path.endswith(".otf") else "no-cache")


class Extension(FileFindHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "max-age=31536000, immutable")  # the file names hold a hash
