"""A server and a browser for tests and benchmarks. Everything stays on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SETTLED = "() => !document.querySelector('[aria-busy=true]')"


@dataclass
class Server:
    url: str
    process: subprocess.Popen

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernels(self):
        """Forked kernels are the server's grandchildren."""
        try:
            return {one for one in self.family() if one.ppid() != self.process.pid and one.status() != "zombie"}
        except psutil.NoSuchProcess:
            return self.kernels()


@contextmanager
def serving(command=(sys.executable, "-m", "widgets.server"), cwd=None, **environment):
    arguments = [*command, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, cwd=cwd, env=os.environ | environment
    ) as process:
        try:
            yield Server(re.search(r"http://\S+", process.stdout.readline())[0], process)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()


def comes_true(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return bool(condition())
