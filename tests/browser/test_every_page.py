"""What must hold of every page in a real browser. A new chapter is picked up by itself."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.serving import SETTLED
from widgets.server.contents import read_book

CHAPTERS = [chapter.url for chapter in read_book().chapters]
ADJUSTABLE = ".wm-calculator:has([name]:not([type=file]))"  # the rest only list, give or take what is stored
NUDGE_EVERY_CALCULATOR = """(frames) => frames.forEach((frame) => {
  const menu = frame.querySelector(".wm-choice:not([hidden]) select");
  if (!menu) return frame.querySelector(".wm-stepper button:last-child").click();
  menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
  menu.dispatchEvent(new Event("change", { bubbles: true }));
})"""


def state(page):
    values = page.locator(".wm-calculator [name]").evaluate_all("all => all.map(one => [one.value, one.checked])")
    return values, page.locator(".wm-answer").all_text_contents()


def violations(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(one["id"], one["nodes"][0]["html"], one["nodes"][0]["failureSummary"]) for one in found]


@pytest.mark.parametrize("path", ["", "search?q=rank", "nowhere", *CHAPTERS])
def test_on_a_phone_offline_and_by_link(visit, server, path):
    addresses = []

    def listen(page):
        page.on("request", lambda request: addresses.append(request.url))
        page.on("websocket", lambda socket: addresses.append(socket.url))
        page.on("console", lambda message: "Content Security Policy" in message.text and addresses.append("refused"))

    # The colours are the same on every page, so half of the pages are checked in each scheme.
    page = visit(path, listen, width=375, color_scheme=("light", "dark")[len(path) % 2])
    expect(page.locator("[data-chart]:not(:has(svg path.line))")).to_have_count(0)
    assert page.locator("nav#contents a[href*='.ipynb']").count() == len(CHAPTERS)
    assert page.locator("main .notice").count() == 0
    page.evaluate("document.querySelectorAll('details:not(.wm-chart *)').forEach((fold) => (fold.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert violations(page) == []
    hosts = {urlsplit(address.removeprefix("blob:")).netloc for address in addresses if not address.startswith("data:")}
    assert hosts == {urlsplit(server.url).netloc}

    if page.locator(ADJUSTABLE).count():
        before = state(page)
        page.locator(ADJUSTABLE).evaluate_all(NUDGE_EVERY_CALCULATOR)
        page.wait_for_function(SETTLED)
        assert before != state(page) == state(visit(page.url))
