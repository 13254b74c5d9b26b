"""Keeps memory down: that which a fork copies of its parent, and that which the server holds after a crowd."""

import ctypes
import gc
import multiprocessing
import platform
from collections.abc import Iterable
from typing import Any

import psutil

_PYTHONS_SIZES = range(16, 513, 16)
_MALLOCS_SIZES = (4088, 1016, 520, 120, 24)
_BATCH, _MOST_BATCHES = 2**15, 2**10
_FRESH = 2**18  # once the process has grown by this much, there was no gap left for that size
_KEPT: list[object] = []


def seal() -> None:
    """A fork copies each shared page that it writes to, so leave it no reason to write to one.

    It would free what falls out of its caches, its collector would mark every object, and its first objects would
    each go in a gap on another page.
    """
    gc.collect()
    _KEPT.extend(gc.get_objects())
    gc.freeze()
    _fill_gaps(ctypes.pythonapi.PyObject_Malloc, _PYTHONS_SIZES)
    _fill_gaps(ctypes.CDLL(None).malloc, _MALLOCS_SIZES)


def release() -> None:
    multiprocessing.active_children()  # asking is what lets go of those that have ended
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _fill_gaps(allocate: Any, sizes: Iterable[int]) -> None:
    allocate.argtypes, allocate.restype = [ctypes.c_size_t], ctypes.c_void_p
    process = psutil.Process()
    for size in sizes:
        grown = process.memory_info().rss + _FRESH
        for _ in range(_MOST_BATCHES):
            if process.memory_info().rss >= grown:
                break
            for _ in range(_BATCH // size):
                ctypes.memset(allocate(size), 0, size)
