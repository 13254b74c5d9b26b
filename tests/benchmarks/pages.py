"""The training chapter against stock Voila serving the same notebook, with a warm browser cache."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.serving import CHROMIUM, QUIET, Server, comes_true, serving
from widgets.server.contents import read_book

VISITS = 7
CHAPTER = read_book().find("training.ipynb")
# Times count from the start of navigation. Live means that every calculator is on the page, with its charts drawn.
WATCH = """
window.reached = {};
(function look() {
  if (document.querySelector("h1")?.checkVisibility()) reached.prose ??= performance.now();
  const frames = [...document.querySelectorAll(".wm-calculator")].filter((frame) => frame.checkVisibility());
  if (frames.length === CALCULATORS && !document.querySelector("[data-chart]:not(:has(path.line))")) {
    reached.live = performance.now();
  } else setTimeout(look, 20);
})();
"""


@contextmanager
def stock_voila():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "voila", CHAPTER.path, "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            assert comes_true(psutil.Process(process.pid).net_connections, 60)
            yield Server(f"http://127.0.0.1:{port}/", process)
        finally:
            process.terminate()


def visit(page, server, path):
    """Milliseconds to the prose and to live calculators, and the kernel's private megabytes."""
    page.goto(server.url + path, wait_until="commit")
    page.wait_for_function("() => window.reached?.live", timeout=120_000, polling=200)
    reached = page.evaluate("reached")
    time.sleep(1)
    kernel = max(server.family(), key=lambda process: process.create_time())
    private = kernel.memory_full_info().uss / 1e6
    page.goto("about:blank")
    time.sleep(1)
    return reached["prose"], reached["live"], private


def report():
    with serving() as ours, stock_voila() as stock, sync_playwright() as playwright:
        # Stock Voila asks a CDN for an icon font. That fails at once here, which is in its favour.
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, loopback_only]).new_page()
        page.goto(ours.url + CHAPTER.url)
        page.add_init_script(WATCH.replace("CALCULATORS", str(page.content().count('class="wm-title"'))))
        runs = [(visit(page, ours, CHAPTER.url), visit(page, stock, "")) for _ in range(VISITS + 1)][1:]
    mine, peer = ([median(figure) for figure in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    print(f"\nThe training chapter against stock Voila, median of {VISITS} visits in turn")
    for i, (title, target) in enumerate((("prose", 0.3), ("calculators live", 0.6))):
        print(f"  {title}: {mine[i]:.0f} ms against {peer[i]:.0f} ms, {mine[i] / peer[i]:.2f} (target {target})")
    print(f"  private memory a reader: {mine[2]:.0f} MB against {peer[2]:.0f} MB (target 45 MB)")
