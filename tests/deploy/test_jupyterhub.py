"""Needs the `hub` extra, and npm's configurable-http-proxy on the PATH."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.serving import comes_true, free_port, is_alive, is_listening

SHIPPED = Path(__file__).parents[2] / "deploy" / "jupyter_server_config.py"
HUB = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args = ["--allow-root", "--config={shipped}"]
c.Spawner.default_url = "/weapon-mastery/"
c.Spawner.http_timeout = 120
"""


@contextmanager
def jupyterhub(folder):
    ports = [free_port() for _ in range(3)]
    (folder / "jupyterhub_config.py").write_text(HUB.format(*ports, folder=folder, shipped=SHIPPED))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with subprocess.Popen([sys.executable, "-m", "jupyterhub"], cwd=folder, env=os.environ | {"PATH": path}) as hub:
        try:
            assert comes_true(lambda: is_listening(ports[0]) and is_listening(ports[1]), 60)
            yield f"http://hub.example.org:{ports[0]}/"
        finally:
            family = psutil.Process(hub.pid).children(recursive=True)
            hub.terminate()
    assert comes_true(lambda: not any(map(is_alive, family)), 20)


def test_a_user_of_a_hub_has_a_book_of_their_own(browser, change_a_calculator, tmp_path):
    with jupyterhub(tmp_path) as hub:
        page, book = browser.new_page(), f"{hub}user/dm/weapon-mastery/"
        page.goto(f"{hub}hub/login")
        page.get_by_label("Username").fill("dm")
        page.locator("[type=submit]").click()
        expect(page.locator("h1")).to_have_text("Weapon Mastery", timeout=120_000)
        change_a_calculator(page, book)

        stranger = browser.new_page()
        stranger.goto(book)
        assert "/hub/login" in stranger.url

        page.goto(book)
        assert comes_true(lambda: page.evaluate("async () => (await (await fetch('healthz')).json()).readers") == 0, 10)
