"""Ties each kernel's life to its reader's page."""

import asyncio
from collections import defaultdict
from time import monotonic
from typing import Any

from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from widgets.server.kernels import Kernels

TO_CONNECT = 60  # seconds for a slow phone to fetch the scripts
TO_RECONNECT = 2.5
_PATROL = 0.5


class Readers:
    def __init__(self, kernels: Kernels) -> None:
        self._kernels = kernels
        self._deadlines: dict[str, float] = {}
        self._sockets: dict[str, set[ReaderSocket]] = defaultdict(set)

    def expect(self, kernel_id: str, within: float) -> None:
        """The kernel ends unless a page connects to it in time."""
        if kernel_id in self._kernels and not self._sockets.get(kernel_id):
            self._deadlines[kernel_id] = monotonic() + within

    def joined(self, socket: "ReaderSocket") -> None:
        self._sockets[socket.kernel_id].add(socket)
        self._deadlines.pop(socket.kernel_id, None)

    def left(self, socket: "ReaderSocket") -> None:
        self._sockets.get(socket.kernel_id, set()).discard(socket)
        self.expect(socket.kernel_id, TO_RECONNECT)

    async def watch(self) -> None:
        """Ends kernels whose readers are gone, and closes the sockets of kernels that are, so that their pages know."""
        while True:
            await asyncio.sleep(_PATROL)
            over = [one for one in {*self._deadlines, *self._sockets} if await self._is_over(one)]
            for kernel_id in over:
                self._deadlines.pop(kernel_id, None)
                for socket in self._sockets.pop(kernel_id, ()):
                    socket.close()
            await asyncio.gather(*map(self._kernels.shutdown_kernel, over), return_exceptions=True)

    async def _is_over(self, kernel_id: str) -> bool:
        if kernel_id not in self._kernels or monotonic() > self._deadlines.get(kernel_id, float("inf")):
            return True
        kernel: Any = self._kernels.get_kernel(kernel_id)
        return not await kernel.is_alive()


class ReaderSocket(VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.settings["readers"].joined(self)
        await super().open(kernel_id)

    def on_close(self) -> None:
        self.settings["readers"].left(self)
        super().on_close()
