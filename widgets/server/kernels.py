"""Kernels for readers. On Linux each is forked from one parent that has done the imports; elsewhere they are stock."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import zmq.asyncio
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager, ServerKernelManager
from traitlets import default

from widgets.server.forked import run_kernel

# macOS has fork, but its system libraries do not survive it. WMBOOK_FORK=0 gives Linux the same stock kernels.
FORKING = sys.platform == "linux" and os.environ.get("WMBOOK_FORK") != "0"
_KERNEL_OPTIONS = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=CRITICAL"]
_STARTUP_SECONDS = 60


def start_fork_parent() -> None:
    """Returns at once. The parent warms up meanwhile, and the first fork waits for it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads cost memory, and do not survive a fork
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # ipykernel's debugger would print a warning
    # We connect before a new kernel is listening, and ZeroMQ would wait a tenth of a second or more to try again.
    zmq.asyncio.Context.instance().setsockopt(zmq.RECONNECT_IVL, 10)
    if FORKING:
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["widgets.server.warm"])
        forkserver.ensure_running()


class _Forked:
    """As much of `subprocess.Popen` as `LocalProvisioner` uses."""

    stdin = stdout = stderr = None

    def __init__(self, arguments: list[str], environment: dict[str, str], folder: str) -> None:
        context = multiprocessing.get_context("forkserver")
        self._process = context.Process(target=run_kernel, args=(arguments, environment, folder))
        self._process.start()
        self.pid = self._process.pid or 0
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    wait = poll  # only called once the process has ended

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


class _ForkProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        forked: Any = await asyncio.to_thread(_Forked, cmd[cmd.index("-f") :], kwargs["env"], kwargs["cwd"])
        self.process, self.pid = forked, forked.pid
        return self.connection_info


class Kernel(ServerKernelManager):
    """Always this Python, whatever kernels the user has installed."""

    @default("autorestart")
    def _never_restart(self) -> bool:
        return False  # a fresh kernel would have none of the page's widgets

    @property
    def kernel_spec(self) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", *_KERNEL_OPTIONS]
        return KernelSpec(argv=launch, language="python", display_name="Python")

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[Any]:
        """A client whose kernel is heard to answer. `wait_for_ready` does the same, but then idles for 0.2 s."""
        client: Any = self.client(context=zmq.asyncio.Context.instance())
        client.allow_stdin = False
        client.start_channels(stdin=False, hb=False, control=False)
        try:
            async with asyncio.timeout(_STARTUP_SECONDS):
                while not await client.iopub_channel.socket.poll(50):
                    if not await self._async_is_alive():
                        raise RuntimeError("The kernel died as it started.")
                    client.kernel_info()
            yield client
        finally:
            client.stop_channels()

    async def _async_pre_start_kernel(self, **kwargs: Any) -> tuple[list[str], dict[str, Any]]:
        if FORKING:
            self.provisioner = _ForkProvisioner(
                kernel_id=kwargs["kernel_id"], kernel_spec=self.kernel_spec, parent=self
            )
        return await super()._async_pre_start_kernel(**kwargs)


class Kernels(AsyncMappingKernelManager):
    @default("kernel_manager_class")
    def _our_kernels(self) -> str:
        return f"{__name__}.Kernel"

    async def shutdown_kernel(self, kernel_id: str, *_: Any, **__: Any) -> None:  # type: ignore[override]
        """A kernel holds nothing worth saving, so it is killed, even in the middle of a long sum."""
        if kernel_id in self:
            await super().shutdown_kernel(kernel_id, now=True)
