// One calculator: the answer, its controls, and the view that the kernel sends.

const TYPING_PAUSE = 350;
const LINK_PAUSE = 150; // Safari refuses to rewrite the address many times a second
const SILENCE = 4000;
const WORKING = "Working it out…";

const fold = (summary, ...content) => element("details", { class: "wm-fold" }, element("summary", {}, summary), ...content);

function download({ file, text }) {
  // The byte-order mark tells Excel that this is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Each figure is drawn once, in a holder that moves into every new view.
function chartHolders(model) {
  const holders = [];
  async function draw(reference, holder) {
    const manager = model.widget_manager;
    const view = await manager.create_view(await manager.get_model(reference.replace("IPY_MODEL_", "")));
    while (!holder.isConnected) await new Promise((resolve) => setTimeout(resolve, 50));
    view.luminoWidget.constructor.attach(view.luminoWidget, holder);
  }
  return (body) => {
    for (const place of body.querySelectorAll("[data-chart]")) {
      const number = Number(place.dataset.chart);
      if (!holders[number]) draw(model.get("figures")[number], (holders[number] = element("div")));
      place.append(holders[number]);
    }
  };
}

function rulingsFold(spec, fields) {
  const entries = spec.rulings.map((ruling) =>
    element(
      "div",
      { class: "wm-ruling" },
      element("p", {}, element("strong", {}, `${ruling.matter}. `), ruling.reading),
      ...ruling.switches.map((key) => fields.get(key).node),
    ),
  );
  const preface = "These readings are this book’s, not the author’s. A switch applies to the whole page.";
  return fold("Rulings in force", element("p", { class: "wm-small" }, preface), ...entries);
}

function linkButton(frame, save) {
  const button = element("button", { type: "button", class: "wm-link" }, "Copy link");
  button.addEventListener("click", async () => {
    save();
    history.replaceState(history.state, "", `#${frame.id}`);
    // Browsers keep the clipboard from pages that are served over plain HTTP.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    button.textContent = copied ? "Link copied" : "Copy it from the address bar";
    setTimeout(() => (button.textContent = "Copy link"), 3000);
  });
  return button;
}

function render({ model, el }) {
  const spec = model.get("spec");
  const kernel = model.widget_manager.kernel;
  const listeners = new AbortController();
  const listen = (target, event, handler) => target.addEventListener(event, handler, { signal: listeners.signal });
  const fields = new Map(spec.controls.map((control) => [control.key, buildField(control, edited)]));
  const switches = spec.rulings.flatMap((ruling) => ruling.switches);
  const own = [...fields.values()].filter(({ control }) => !switches.includes(control.key) && !control.stored);
  const kept = own.filter(({ control }) => control.kind === "kept");
  const rare = own.filter(({ control }) => control.folded);
  const texts = () => Object.fromEntries([...fields].map(([key, field]) => [key, field.get()]));
  const fill = (given) => fields.forEach((field, key) => field.control.stored || field.set(given[key] ?? field.control.default));
  const save = () => writeLink(spec, texts());
  const reset = () => (own.forEach((field) => field.set(field.control.default)), changed(false));

  const answer = element("p", { class: "wm-answer", role: "status" });
  const progress = element("div", { class: "wm-progress", "aria-hidden": true }, WORKING);
  const switched = element("p", { class: "wm-note" });
  const body = element("div", { class: "wm-body" });
  const more = rare.length > 0 && fold("More options", fieldGrid(rare));
  const dropped = spec.dropped.length > 0 && element("p", { class: "wm-note wm-dropped" }, `Part of the link was damaged. ${spec.dropped.join(" ")}`);
  const frame = element("section", { class: "wm-calculator", id: `calculator-${spec.name}`, "aria-label": spec.title });
  frame.dataset.keys = [...fields.keys()].join(" ");
  const head = element("div", { class: "wm-head" }, answer, progress);
  const common = fieldGrid(own.filter((field) => !rare.includes(field)));
  const unbroken = kept.some(({ control }) => control.unbroken);
  frame.append(
    ...[
      element("p", { class: "wm-title" }, spec.title),
      ...(unbroken ? [common, dropped, switched, head, body, more] : [head, dropped, switched, common, more, body]),
      spec.rulings.length > 0 && rulingsFold(spec, fields),
      element("div", { class: "wm-foot" }, ownsAddress && linkButton(frame, save), element("button", { type: "button", class: "wm-link", onclick: reset }, "Reset")),
    ].filter(Boolean),
  );

  const placeCharts = chartHolders(model);
  let acted, asked, number, waiting, typingTimer, linkTimer, silenceTimer;

  function edited(typing) {
    // A box tells of its change again as it loses the focus, which is no new change.
    if (JSON.stringify(texts()) !== asked) kept.forEach((field) => field.set(field.control.default));
    acted = null;
    changed(typing);
  }

  function act(sets, how) {
    for (const [name, text] of Object.entries(sets)) fields.get(`${spec.name}.${name}`).set(text);
    changed(false);
    acted = waiting ? how : null;
  }

  function changed(typing) {
    clearTimeout(linkTimer);
    clearTimeout(typingTimer);
    if (typing) linkTimer = setTimeout(save, LINK_PAUSE);
    if (JSON.stringify(texts()) !== asked) frame.setAttribute("aria-busy", !isLost());
    if (typing && spec.patient) typingTimer = setTimeout(() => changed(false), TYPING_PAUSE);
    else ask();
    if (!typing) save();
    if (dropped) dropped.remove();
    const detail = Object.fromEntries(switches.map((key) => [key, fields.get(key).get()]));
    document.dispatchEvent(new CustomEvent("wm:switches", { detail }));
  }

  // One request at a time: what changes meanwhile goes in the next, so a dragged slider builds no queue.
  // Long work is the exception: a newer request is sent at once, and the kernel drops the older.
  function ask() {
    if (isLost() || (waiting && !(spec.patient && JSON.stringify(texts()) !== asked))) return;
    settle();
    waiting = JSON.stringify(texts()) !== asked;
    frame.setAttribute("aria-busy", waiting);
    if (!waiting) return;
    asked = JSON.stringify(texts());
    model.set("request", { number: (number = Math.random()), texts: texts() });
    model.save_changes();
    silenceTimer = setInterval(() => probe(kernel), SILENCE);
  }

  function settle() {
    waiting = false;
    clearInterval(silenceTimer);
    progress.textContent = WORKING;
  }

  function show(reply) {
    answer.innerHTML = reply.answer;
    fields.forEach((field) => field.show(reply));
    const on = switches.filter((key) => reply.texts[key] === "yes").map((key) => fields.get(key).control.label);
    switched.textContent = on.length ? `Switched on: ${on.join("; ")}.` : "";
    // Without an answer the last view stays, dimmed, so that the page does not jump while the reader types.
    body.inert = reply.body === undefined;
    if (body.inert) return;
    const folds = () => [...body.querySelectorAll("details")].map((node, i, all) => [node, all.length - i]);
    const open = new Set(folds().filter(([node]) => node.open).map(([, place]) => place));
    body.innerHTML = reply.body;
    for (const [node, place] of folds()) node.open = open.has(place);
    placeCharts(body);
    // An answer that the reader has already moved on from must not overwrite what they have done since.
    if (JSON.stringify(texts()) !== asked) return;
    if (acted) focusNextStep(body, head, acted);
    acted = null;
    if (!Object.keys(reply.keeps).length) return;
    for (const [key, text] of Object.entries(reply.keeps)) fields.get(key).set(text);
    asked = JSON.stringify(texts());
    save();
  }

  model.on("change:reply", () => {
    const reply = model.get("reply");
    if (reply.number !== number) return; // for an older request, or another view of this widget
    // An answer that shrank would pull the controls from under the reader's finger.
    answer.style.minHeight = acted ? "" : `${answer.offsetHeight}px`;
    settle();
    show(reply);
    ask();
  });
  model.on("change:progress", () => (progress.textContent = model.get("progress") ? `${WORKING} ${model.get("progress")}%` : WORKING));
  model.on("msg:custom", download);
  listen(body, "click", ({ target }) => target.dataset.csv && model.send({ csv: Number(target.dataset.csv) }));
  watchActions(body, listen, act);
  listen(window, "resize", () => (answer.style.minHeight = ""));
  listen(document, "wm:save", save);
  listen(document, "wm:switches", ({ detail }) => {
    for (const key of switches) if (key in detail) fields.get(key).set(detail[key]);
    if (switches.some((key) => JSON.parse(asked)[key] !== fields.get(key).get())) ask();
  });
  listen(document, "wm:connection", () => {
    if (waiting) asked = "{}";
    settle();
    frame.setAttribute("aria-busy", false);
    ask();
  });
  if (ownsAddress) {
    listen(window, "popstate", () => {
      // A click on an anchor comes here too; it must not bring back what a damaged link dropped.
      if (dropped?.isConnected) return;
      fill(textsInLink(spec));
      ask();
    });
  }

  fill(model.get("reply").texts);
  // The kernel saw only the link, so what the browser has stored is still to be asked about.
  const seen = ({ key, stored, default: plain }) => (stored ? (model.get("reply").texts[key] ?? plain) : fields.get(key).get());
  asked = JSON.stringify(Object.fromEntries(spec.controls.map((control) => [control.key, seen(control)])));
  if (rare.some((field) => field.get() !== field.control.default)) more.open = true;
  frame.setAttribute("aria-busy", false);
  el.append(frame);
  show(model.get("reply"));
  if (model.get("reply").unfinished) asked = "{}";
  ask();
  watchConnection(kernel);
  document.dispatchEvent(new CustomEvent("wm:live", { detail: frame }));
  return () => (listeners.abort(), settle());
}

export default { render };
