"""Turns away a request that names another host, or comes from another site's page, before any route sees it."""

from collections.abc import Collection
from typing import Any

from tornado.httputil import HTTPServerRequest, split_host_and_port
from tornado.routing import Matcher
from tornado.web import RequestHandler

from widgets.server.addresses import own_names
from widgets.server.hosting import Hosting

_FOREIGN_HOST = "The book is not served under this name. Whoever runs it can add the name with --allow-host."
_FOREIGN_ORIGIN = "The book does not answer pages of other sites."


def _is_among(authority: str, names: Collection[str]) -> bool:
    return split_host_and_port(authority)[0].strip("[]").removesuffix(".") in names


class Foreign(Matcher):
    def __init__(self, hosting: Hosting) -> None:
        self._own, self._public = own_names(hosting), hosting.names

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        host = request.host.lower()
        if not _is_among(host, self._own):
            return {"path_kwargs": {"cause": _FOREIGN_HOST}}
        if "Origin" in request.headers:
            origin = request.headers["Origin"].lower().partition("://")[2]
            # A proxy may rewrite the Host, so a name that was allowed outright need not match it.
            if origin != host and not _is_among(origin, self._public):
                return {"path_kwargs": {"cause": _FOREIGN_ORIGIN}}
        return None


class Refusal(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(self.path_kwargs["cause"])
