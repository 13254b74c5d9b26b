// The page around the calculators: theme, projector, contents, and the cells that arrive after the prose.
(() => {
  const root = document.documentElement;
  const THEME = "wmbook.theme";
  const PROJECTOR = "wmbook.projector";
  const LINK_VERSION = "1";
  const WATCH_PAUSE = 3000;
  const NOT_OURS = /^(utm_\w+|fbclid|gclid)$/;

  // Reading storage throws where the reader has blocked it.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const theme = stored((storage) => storage.getItem(THEME));
  if (theme) root.dataset.theme = theme;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);
  const markTheme = () => document.querySelector(".theme-button").setAttribute("aria-pressed", isDark());
  addEventListener("DOMContentLoaded", markTheme);
  systemDark.addEventListener("change", markTheme);

  function project(on) {
    root.classList.toggle("projected", on);
    document.querySelector(".projector-button")?.setAttribute("aria-pressed", on);
  }
  project(stored((storage) => storage.getItem(PROJECTOR)) === "yes");
  addEventListener("DOMContentLoaded", () => project(root.classList.contains("projected")));

  function showContents(open) {
    root.classList.toggle("contents-open", open);
    document.querySelector(".contents-button").setAttribute("aria-expanded", open);
  }

  addEventListener("click", ({ target }) => {
    if (target.closest(".theme-button")) {
      root.dataset.theme = isDark() ? "light" : "dark";
      stored((storage) => storage.setItem(THEME, root.dataset.theme));
      markTheme();
    }
    if (target.closest(".projector-button")) {
      const on = !root.classList.contains("projected");
      const bar = document.querySelector(".bar").offsetHeight;
      const reading = [...document.querySelector("main").children].find((one) => one.getBoundingClientRect().bottom > 2 * bar);
      const scrolled = scrollY > bar;
      project(on);
      if (scrolled) reading?.scrollIntoView();
      stored((storage) => storage.setItem(PROJECTOR, on ? "yes" : "no"));
    }
    if (target.closest(".contents-button")) showContents(!root.classList.contains("contents-open"));
    if (target.closest("#contents a")) showContents(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !root.classList.contains("contents-open")) return;
    showContents(false);
    document.querySelector(".contents-button").focus();
  });

  // Cells grow as they arrive, so keep to the link's anchor until the reader moves.
  let moved = false;
  for (const event of ["wheel", "touchmove", "keydown", "pointerdown"]) addEventListener(event, () => (moved = true));
  function keepPlace() {
    const target = !moved && document.getElementById(location.hash.slice(1));
    if (!target) return;
    target.closest("details")?.setAttribute("open", "");
    target.scrollIntoView();
  }

  function notify(...content) {
    const notice = document.createElement("p");
    notice.className = "notice";
    notice.setAttribute("role", "alert");
    notice.append(...content);
    document.querySelector("h1").after(notice);
  }

  function linkTo(text, href) {
    return Object.assign(document.createElement("a"), { textContent: text, href });
  }

  // Each calculator reports its own damaged values. Only the whole page can tell which keys belong to none.
  const arrivedWith = new URLSearchParams(location.search);
  function reportDamage() {
    const frames = [...document.querySelectorAll(".wm-calculator")];
    const known = new Set(["v", ...frames.flatMap((frame) => frame.dataset.keys.split(" "))]);
    const names = frames.map((frame) => `${frame.id.replace("calculator-", "")}.`);
    const strays = [...new Set(arrivedWith.keys())].filter(
      (key) => !known.has(key) && !NOT_OURS.test(key) && !names.some((name) => key.startsWith(name)),
    );
    if (strays.length) notify(`This page has no use for part of the link, and dropped it: ${strays.join(", ").slice(0, 200)}.`);
    if ((arrivedWith.get("v") ?? LINK_VERSION) !== LINK_VERSION) {
      notify("This link is of a version that the book does not know. What could be read of it was kept.");
    }
    for (const frame of frames.filter((one) => one.querySelector(".wm-dropped"))) {
      notify("A damaged part of the link was dropped: see ", linkTo(frame.ariaLabel, `#${frame.id}`), ".");
    }
  }

  document.addEventListener("wm:live", async ({ detail: frame }) => {
    while (!frame.isConnected) await new Promise(requestAnimationFrame);
    const cell = frame.closest(".cell");
    cell.querySelector(".wm-pending")?.remove();
    cell.removeAttribute("aria-busy");
    if (!document.querySelector(".cell[aria-busy]")) reportDamage();
    keepPlace();
  });

  function fail() {
    const waiting = document.querySelectorAll(".cell[aria-busy]");
    for (const cell of waiting) cell.removeAttribute("aria-busy");
    if (waiting.length) notify("The calculators of this chapter could not start. ", linkTo("Reload", location.href.split("#")[0]), " to try again.");
  }

  // Until a calculator is live, nothing else would notice that the page was cut short or its kernel has gone.
  async function awaitCalculators() {
    const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
    while (document.querySelector(".cell[aria-busy]")) {
      await new Promise((resolve) => setTimeout(resolve, WATCH_PAUSE));
      if (!document.querySelector(".cell[aria-busy]")) return;
      const found = config.kernelId && (await fetch(`${config.baseUrl}api/kernels/${config.kernelId}`).catch(() => null));
      if (!found?.ok) fail();
    }
  }
  addEventListener("DOMContentLoaded", awaitCalculators);

  window.wmbook = {
    fill(number) {
      const cell = document.getElementById(`cell-${number}`);
      cell.append(document.currentScript.previousElementSibling.content);
      if (!cell.querySelector(".wm-pending")) cell.removeAttribute("aria-busy");
      keepPlace();
    },
    fail,
  };
})();
