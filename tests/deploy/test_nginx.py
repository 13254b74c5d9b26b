import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.serving import comes_true, free_port, is_listening, serving

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
OPTIONS = "--allow-host book.example.org --max-readers 2"


@contextmanager
def nginx(folder, replicas):
    """The shipped file, with only its ports changed."""
    port, site = free_port(), SHIPPED.read_text()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    for shipped, replica in zip(("127.0.0.1:8871", "127.0.0.1:8872"), replicas, strict=True):
        site = site.replace(shipped, urlsplit(replica.url).netloc)
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{site}}}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            assert comes_true(lambda: is_listening(port), 20)
            yield f"http://book.example.org:{port}/"
        finally:
            process.terminate()


def test_two_replicas_behind_nginx(browser, change_a_calculator, tmp_path):
    with serving(options=OPTIONS) as one, serving(options=OPTIONS) as other, nginx(tmp_path, [one, other]) as book:

        def readers():
            return sorted([one.readers(), other.readers()])

        reader, tabs = browser.new_context(), []
        for expected in ([0, 1], [0, 2], [1, 2], [2, 2]):  # a reader sticks to one replica until it is full
            tabs.append(reader.new_page())
            change_a_calculator(tabs[-1], book)
            assert readers() == expected

        late = reader.new_page()
        refusal = late.goto(f"{book}read/training.ipynb")
        assert (refusal.status, "retry-after" in refusal.headers) == (503, True)
        expect(late.locator("main .notice")).to_contain_text("as many readers as it can hold")

        for tab in tabs:
            tab.goto(book)
        assert comes_true(lambda: readers() == [0, 0], 10)

        change_a_calculator(tabs[0], book)
        max(one, other, key=lambda replica: replica.readers()).process.terminate()
        tabs[0].get_by_role("button", name="Reload").click()
        expect(tabs[0].locator(".wm-lost")).to_have_count(0)
        expect(tabs[0].locator("#calculator-dice [role=status]")).to_contain_text("5d4 averages 12.5")
