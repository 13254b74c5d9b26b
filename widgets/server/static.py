"""Every file that a browser may fetch, listed at start-up. No request is ever turned into a path on disk."""

import gzip
import hashlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from tornado.web import HTTPError

from widgets.kit import bundle
from widgets.server.handlers import Page

_HERE = Path(__file__).with_name("assets")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".otf": "font/otf"}
_PACKAGES = ("voila", "anywidget", "bqplot", "bqscales", "jupyterlab_widgets")


def _files_in(folders: Iterable[Path], prefix: str = "") -> dict[str, Callable[[], bytes]]:
    paths = (path for folder in folders for path in sorted(folder.glob("*")) if path.suffix in _TYPES)
    return {prefix + path.name: path.read_bytes for path in paths}


def _font_folders() -> list[Path]:
    specs = (find_spec(f"font_source_{kind}_pro") for kind in ("serif", "sans"))
    return [Path(spec.origin).with_name("files") for spec in specs if spec and spec.origin]


class StaticFiles:
    """`folder` is named for what is in it, so a browser may keep each file for good."""

    def __init__(self, voila_folders: Iterable[Path], extensions: Mapping[str, Path]) -> None:
        ours = _files_in([_HERE, bundle.ASSETS]) | {"kit.js": bundle.SCRIPT.encode, "kit.css": bundle.STYLES.encode}
        self._readers = ours | _files_in(_font_folders()) | _files_in(voila_folders, "voila/")
        for name, folder in extensions.items():
            self._readers |= _files_in([folder / "static"], f"extensions/{name}/static/")
        digest = hashlib.sha256(repr([version(name) for name in _PACKAGES]).encode())
        for read in ours.values():
            digest.update(read())
        self.folder = f"static/{digest.hexdigest()[:12]}/"
        self.zipped = cache(self._zip)  # a crowd asks for the same few megabytes at the same moment

    def __contains__(self, name: str) -> bool:
        return name in self._readers

    def plain(self, name: str) -> bytes:
        return self._readers[name]()

    def _zip(self, name: str) -> bytes:
        return gzip.compress(self.plain(name), compresslevel=6)


class Static(Page):
    def get(self, name: str) -> None:
        files: StaticFiles = self.settings["files"]
        if name not in files:
            raise HTTPError(404)
        self.set_header("Content-Type", _TYPES[Path(name).suffix])
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(files.zipped(name))
        else:
            self.finish(files.plain(name))

    def compute_etag(self) -> None:
        """A file that never changes needs none."""
