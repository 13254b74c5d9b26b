"""Holds one kernel to its limits of memory and time."""

import psutil

from widgets.server.hosting import Limits

_STIRRING = 0.025  # seconds between two readings; a kernel at rest still ticks now and then


class Meter:
    def __init__(self, pid: int, limits: Limits) -> None:
        self._process = psutil.Process(pid)
        self._limits = limits
        self._used = self._used_at_rest = 0.0

    def fault(self) -> str | None:
        """Why the kernel must end, if it must. It is to be read about twice a second."""
        try:
            with self._process.oneshot():
                return "died" if self._process.status() == psutil.STATUS_ZOMBIE else self._excess()
        except psutil.NoSuchProcess:
            return "died"

    def _excess(self) -> str | None:
        times = self._process.cpu_times()
        before, self._used = self._used, times.user + times.system
        if self._used - before < _STIRRING:
            self._used_at_rest = self._used
        if self._used - self._used_at_rest > self._limits.seconds:
            return f"worked for over {self._limits.seconds} s without a pause (--max-seconds)"
        # Its private memory is slow to read, cannot grow while it is still, and is never more than its resident size.
        most = self._limits.megabytes * 10**6
        grew = self._used > before and self._process.memory_info().rss > most
        if grew and self._process.memory_full_info().uss > most:
            return f"took over {self._limits.megabytes} MB (--max-memory)"
        return None
