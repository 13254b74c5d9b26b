"""From a change of a control to the next painted frame, for every calculator."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.serving import CHROMIUM, QUIET, SETTLED, serving
from widgets.server.contents import read_book
from widgets.server.parts import all_calculators

CHANGES = 15
OPTIMISER_CHANGES = 7
# Each control in view moves one step in turn, so the inputs are new each time. A step that is refused is taken back
# and not counted, since a refusal is quicker than an answer.
MEASURE = """async (frame, wanted) => {
  frame.scrollIntoView();
  const change = async (input, value) => {
    const start = performance.now();
    input[input.type === "checkbox" ? "checked" : "value"] = value;
    const answered = new Promise((resolve) => new MutationObserver((_, watcher) => {
      if (frame.ariaBusy === "false") watcher.disconnect(), resolve();
    }).observe(frame, { attributeFilter: ["aria-busy"] }));
    input.dispatchEvent(new Event("change", { bubbles: true }));
    await answered;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const taken = performance.now() - start;
    await new Promise((resolve) => setTimeout(resolve, 60));
    return taken;
  };
  const times = [];
  for (let turn = 0; times.length < wanted && turn < 8 * wanted; turn++) {
    const inputs = [...frame.querySelectorAll(":scope > .wm-fields [name]")].filter(
      (input) => input.checkVisibility() && input.value,
    );
    if (!inputs.length) break;
    const input = inputs[turn % inputs.length];
    const before = input.type === "checkbox" ? input.checked : input.value;
    const options = [...(input.options ?? [])].map((option) => option.value);
    const next = input.type === "checkbox" ? !before
      : input.options ? options[(input.selectedIndex + 1) % options.length]
      : before.replace(/\\d+(?=\\D*$)/, (number) => Number(number) + 1);
    if (next === before) continue;
    const taken = await change(input, next);
    if (frame.querySelector(".wm-body").inert) await change(input, before);
    else times.push(taken);
  }
  return times;
}"""


def report(wanted):
    print("\nFrom a control to the repaint: the median in ms (target 100; * marks an optimiser, which is exempt)")
    medians, unmoved = {}, []
    with serving() as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
        page.set_default_timeout(120_000)
        for chapter in (one for one in read_book().chapters if wanted in one.path.as_posix()):
            page.goto(server.url + chapter.url)
            page.wait_for_function(SETTLED)
            page.wait_for_timeout(1000)
            here = {}
            for frame in page.locator(".wm-calculator").all():
                name = frame.get_attribute("id").removeprefix("calculator-")
                slow = all_calculators()[name].optimiser
                if times := frame.evaluate(MEASURE, OPTIMISER_CHANGES if slow else CHANGES):
                    here[name + "*" * slow] = median(times)
                else:
                    unmoved.append(name)
            if here:
                print(
                    f"  {chapter.path.stem}: {', '.join(f'{name} {ms:.0f}' for name, ms in here.items())}", flush=True
                )
            medians |= here
    print(f"  with no control to step: {', '.join(unmoved) or 'none'}")
    for kind, marked in (("calculators", False), ("optimisers", True)):
        if alike := {name: ms for name, ms in medians.items() if name.endswith("*") == marked}:
            slowest, typical = max(alike, key=alike.get), median(alike.values())
            print(f"  {len(alike)} {kind}: typically {typical:.0f}; the slowest is {slowest}, {alike[slowest]:.0f}")
