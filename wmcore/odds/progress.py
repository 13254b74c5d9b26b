"""Lets whoever asked for a long sum follow it, and call it off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[int, int], None]
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda done, total: None)


class Abandoned(BaseException):
    """Raised by a listener to stop the work. It is no fault, so `except Exception` lets it by."""


def report(done: int, total: int) -> None:
    _listener.get()(done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def part(number: int, parts: int, length: int = 1) -> Iterator[None]:
    """What is reported inside counts as `length` of several equal parts, from the one numbered `number`."""
    outer = _listener.get()
    with listening(lambda done, total: outer(number * total + length * done, parts * total)):
        yield
