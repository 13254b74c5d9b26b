"""What a forked kernel runs. The imports inside are free: the parent has done them."""

import multiprocessing
import os
import threading
from contextlib import suppress
from pathlib import Path


def run_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    os.setsid()  # Ctrl-C in the terminal is for the server
    with suppress(OSError):  # should the machine run out of memory, it ends a kernel and not the server
        Path("/proc/self/oom_score_adj").write_text("1000")
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    threading.Thread(target=_end_with_server, daemon=True).start()

    from ipykernel.kernelapp import IPKernelApp
    from ipywidgets import register_comm_target

    app = IPKernelApp.instance()
    app.initialize(arguments)
    register_comm_target()  # ipywidgets does this on import, but then there was no kernel
    app.start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
