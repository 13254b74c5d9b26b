"""Voila, with the book's own pages in place of its file tree, and kernels that are cheap to start and sure to end."""

import asyncio
import contextlib
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from widgets.server import handlers
from widgets.server.contents import BOOK, read_book
from widgets.server.kernels import Kernels, start_fork_parent
from widgets.server.readers import Readers, ReaderSocket
from widgets.server.search import Index

LOOPBACK = "127.0.0.1"
_HERE = Path(__file__).parent
_KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
_VOILA_ROUTES_KEPT = ("/voila/static/", "/voila/api/shutdown/", f"/api/kernels/{_KERNEL_ID}")
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "bqplot",
    "bqscales",
]


class BookServer(Voila):
    sockets: list[socket.socket]

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        self.readers = Readers(self.kernel_manager)
        book = read_book()
        return settings | {
            "book": book,
            "index": Index(book.chapters),
            "readers": self.readers,
            "allow_remote_access": False,  # refuses a Host that is not this computer's
            "compress_response": True,
            "default_handler_class": handlers.Missing,
            "log_function": lambda handler: None,
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        voila = [route for route in super().init_handlers() if route[0].startswith(_VOILA_ROUTES_KEPT)]
        folders = [_HERE / "assets", _HERE.parent / "kit" / "assets", *map(_font_folder, ("serif", "sans"))]
        return [
            (r"/", handlers.Cover),
            (r"/search", handlers.Search),
            (r"/read/([\w-]+\.ipynb)", handlers.Chapter),
            (r"/favicon\.ico", RedirectHandler, {"url": "/assets/icon.svg"}),
            (r"/assets/([\w-]+\.(?:css|js|svg|otf))", handlers.Asset, {"path": folders}),
            (r"/voila/labextensions/(.*)", handlers.Asset, {"path": self.labextensions_path}),
            (rf"/api/kernels/{_KERNEL_ID}/channels", ReaderSocket),
            *voila,
        ]

    def listen(self) -> None:
        self.ioloop = IOLoop.current()
        HTTPServer(self.app).add_sockets(self.sockets)
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, lambda *_: asyncio.get_event_loop().call_soon_threadsafe(self.ioloop.stop))
        self.ioloop.add_callback(self.readers.watch)
        address = f"http://{LOOPBACK}:{self.sockets[0].getsockname()[1]}/"
        print(f"The book is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            self.ioloop.start()
        finally:
            self.stop()


def _font_folder(kind: str) -> Path:
    spec = find_spec(f"font_source_{kind}_pro")
    return Path(spec.origin).with_name("files") if spec and spec.origin else _HERE / "assets"


def _bind(ports: Iterable[int]) -> list[socket.socket]:
    for port in ports:
        try:
            return bind_sockets(port, LOOPBACK)
        except OSError as error:
            problem = f"wmbook: cannot use port {port}: {error.strerror}. Choose another with --port."
    sys.exit(problem)


def serve(ports: Iterable[int], open_browser: bool) -> None:
    sockets = _bind(ports)
    # Jupyter does its own pinging, in milliseconds. Tornado takes those settings for its own, and warns of them.
    logging.getLogger("tornado.general").addFilter(lambda record: "websocket_ping_timeout" not in record.getMessage())
    config = Config(
        VoilaConfiguration={"multi_kernel_manager_class": Kernels, "extension_allowlist": _EXTENSIONS},
        # These would otherwise read and write the user's own Jupyter folders.
        NotebookNotary={"db_file": ":memory:"},
    )
    server = BookServer(
        config=config, config_file_paths=[], root_dir=str(BOOK), log_level=logging.WARNING, open_browser=open_browser
    )
    server.sockets = sockets
    try:
        start_fork_parent()
        server.initialize([])
        asyncio.set_event_loop(asyncio.new_event_loop())
        server.start()
    finally:
        _end_helpers()


def _end_helpers() -> None:
    """The fork parent would end by itself a moment after us; ending it here means that Ctrl-C leaves nothing.

    A browser that we opened is a child too, and is the reader's to close.
    """
    helpers = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if "from multiprocessing." in " ".join(child.cmdline()):
                helpers += [*child.children(), child]
    for helper in helpers:
        with contextlib.suppress(psutil.Error):
            helper.kill()
    psutil.wait_procs(helpers, timeout=2)
