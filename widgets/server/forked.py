"""What a forked kernel runs. The imports inside are free: the parent has done them."""

import multiprocessing
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path


class _SysWithoutModules:
    """ipykernel lists every module for its debugger. That writes to each, and a fork would copy 15 MB of pages."""

    def __getattr__(self, name: str) -> object:
        return {} if name == "modules" else getattr(sys, name)


def run_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    os.setsid()  # Ctrl-C in the terminal is for the server
    with suppress(OSError):  # should the machine run out of memory, it ends a kernel and not the server
        Path("/proc/self/oom_score_adj").write_text("1000")
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    threading.Thread(target=_end_with_server, daemon=True).start()

    from ipykernel import ipkernel
    from ipykernel.kernelapp import IPKernelApp
    from ipywidgets import register_comm_target

    app = IPKernelApp.instance()
    app.init_code = lambda: None  # type: ignore[method-assign]  # it runs start-up files, and also lists every module
    ipkernel.sys = _SysWithoutModules()  # type: ignore[assignment]
    app.initialize(arguments)
    ipkernel.sys = sys
    register_comm_target()  # ipywidgets does this on import, but then there was no kernel
    app.start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
