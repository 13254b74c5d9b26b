// One calculator: the answer, its controls, and the view that the kernel sends.

const TYPING_PAUSE = 350;
const LINK_PAUSE = 150; // Safari refuses to rewrite the address many times a second
const SILENCE = 4000;
const WORKING = "Working it out…";

const fold = (summary, ...content) => element("details", { class: "wm-fold" }, element("summary", {}, summary), ...content);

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

function rulingEntry(ruling, fields) {
  const words = element("p", {}, element("strong", {}, `${ruling.matter}. `), ruling.reading);
  return element("div", { class: "wm-ruling" }, words, ...ruling.switches.map((key) => fields.get(key).node));
}

function rulingsFold(spec, fields) {
  const entries = spec.rulings.map((ruling) => rulingEntry(ruling, fields));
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
  own.begin(spec.inLink);
  const fields = new Map(spec.controls.map((control) => [control.key, buildField(control, (typing) => edited(control.key, typing))]));
  const switches = spec.rulings.flatMap((ruling) => ruling.switches);
  const placed = [...fields.values()].filter(({ control }) => !switches.includes(control.key) && !control.stored);
  const kept = placed.filter(({ control }) => control.kind === "kept" && !control.lasting);
  const rare = placed.filter(({ control }) => control.folded);
  // These controls show the page's rules. In the editor of house rules, a change is `unsaved` until the kernel accepts it.
  const ruleKeys = spec.edits ? [...fields.keys()] : switches;
  const unsaved = new Set();
  const texts = () => ({ ...Object.fromEntries([...fields].map(([key, field]) => [key, field.get()])), ...ownTexts(spec, fields) });
  const fill = (given) => spec.edits || placed.forEach((field) => field.set(given[field.control.key] ?? field.control.default));
  const noteWeapons = () => own.use(spec.name, spec.sees === "weapons" ? "all" : weaponsPicked(fields));
  const save = () => (writeLink(spec, placed), noteWeapons(), own.record());
  const reset = () => (fill({}), changed(false));

  const answer = element("p", { class: "wm-answer", role: "status" });
  const progress = element("div", { class: "wm-progress", "aria-hidden": true }, WORKING);
  const mark = element("div", { class: "wm-note wm-mark" });
  const starters = element("div", { class: "wm-starters" });
  const body = element("div", { class: "wm-body" });
  const more = rare.length > 0 && fold("More options", fieldGrid(rare));
  const dropped = spec.dropped.length > 0 && element("p", { class: "wm-note wm-dropped" }, `Part of the link was damaged. ${spec.dropped.join(" ")}`);
  const frame = element("section", { class: "wm-calculator", id: `calculator-${spec.name}`, "aria-label": spec.title });
  frame.dataset.keys = [...fields.keys(), ...Object.keys(spec.inLink)].join(" ");
  frame.classList.toggle("wm-editor", spec.edits);
  const head = element("div", { class: "wm-head" }, answer, progress);
  const common = spec.edits ? editorFolds(spec, fields) : fieldGrid(placed.filter((field) => !rare.includes(field)));
  const unbroken = kept.some(({ control }) => control.unbroken);
  // A link holds neither a file nor what is stored, and must not seem to share them.
  const linkable = spec.sees !== "stored" || spec.controls.some(({ kind }) => kind !== "upload");
  frame.append(
    ...[
      element("p", { class: "wm-title" }, spec.title),
      ...(unbroken ? [starters, common, dropped, mark, head, body, more] : [head, dropped, mark, starters, common, more, body]),
      spec.rulings.length > 0 && !spec.edits && rulingsFold(spec, fields),
      linkable && element("div", { class: "wm-foot" }, ownsAddress && linkButton(frame, save), !spec.edits && linkLike("Reset", reset)),
    ].filter(Boolean),
  );

  const placeCharts = chartHolders(model);
  let [changes, accepted] = [[], {}];
  let acted, asked, number, waiting, typingTimer, linkTimer, silenceTimer;

  function edited(key, typing) {
    // A box tells of its change again as it loses the focus, which is no new change.
    if (JSON.stringify(texts()) !== asked) {
      kept.forEach((field) => field.set(field.control.default));
      if (spec.edits) unsaved.add(key);
    }
    acted = null;
    if (!spec.edits && switches.includes(key)) own.tryOut({ [key]: fields.get(key).get() });
    changed(typing);
  }

  function followOwn() {
    const rules = own.rules(spec.edits);
    for (const key of ruleKeys) {
      const field = fields.get(key);
      const text = rules[key] ?? field.control.default;
      // A figure that is being typed keeps the form that the reader gives it.
      if (!unsaved.has(key) && !(field.node.contains(document.activeElement) && accepted[key] === text)) field.set(text);
    }
    fields.forEach((field) => field.refresh?.());
    drawStarters(starters, spec, startFrom);
    showMark();
  }

  function showMark() {
    const on = switches.filter((key) => fields.get(key).get() === "yes").map((key) => fields.get(key).control.label);
    drawMark(mark, spec, changes, on);
    drawPageNotices();
    if (spec.edits) for (const node of common.children) node.dispatchEvent(new Event("wm:tally"));
  }

  function saveRules(reply) {
    accepted = Object.fromEntries([...unsaved].map((key) => [key, reply.rules[key] ?? fields.get(key).control.default]));
    const entries = Object.fromEntries([...unsaved].map((key) => [key, reply.rules[key] ?? null]));
    unsaved.clear();
    if (!own.isMine() || !saveOrSay(entries, mark)) own.tryOut(entries);
  }

  function startFrom(key) {
    frame.setAttribute("aria-busy", !isLost());
    model.send({ start: true, texts: { ...own.rules(), ...own.weapons(), [key]: own.stored()[key] } });
  }

  function start(given) {
    kept.forEach((field) => field.set(field.control.default));
    for (const [key, text] of Object.entries(given)) fields.get(key).set(text);
    changed(false);
  }

  function act(sets, how) {
    for (const [name, text] of Object.entries(sets)) {
      const key = fields.has(name) ? name : `${spec.name}.${name}`;
      fields.get(key).set(text);
      if (spec.edits) unsaved.add(key);
    }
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
    changes = reply.changes ?? [];
    showMark();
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
    const [sent, current] = [JSON.parse(asked), JSON.stringify(texts()) === asked];
    show(reply);
    if (unsaved.size && current && reply.body !== undefined) saveRules(reply);
    own.refuse(Object.fromEntries((reply.unreadable ?? []).map((key) => [key.replace(/^stored\./, ""), sent[key] ?? ""])));
    ask();
  });
  model.on("change:progress", () => (progress.textContent = model.get("progress") ? `${WORKING} ${model.get("progress")}%` : WORKING));
  model.on("msg:custom", (message, buffers) => (message.starts ? offerStarts(starters, message, start) : download(message.file, buffers[0])));
  listen(body, "click", ({ target }) => target.dataset.file && model.send({ file: Number(target.dataset.file) }));
  listen(body, "click", ({ target }) => target.dataset.csv && model.send({ csv: Number(target.dataset.csv) }));
  watchActions(body, listen, act);
  listen(window, "resize", () => (answer.style.minHeight = ""));
  listen(document, "wm:save", save);
  // After the handler that brought the change about, which may have more to set.
  listen(document, "wm:own", () => (followOwn(), queueMicrotask(ask)));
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

  const seen = model.get("reply").texts;
  fill(seen);
  followOwn();
  noteWeapons();
  // The kernel saw only the link, so what the browser has stored may still have to be asked about.
  const isNews = (key) => (fields.get(key)?.control.stored ?? false) || ruleKeys.includes(key) || !fields.has(key);
  const now = texts();
  const differs = (key) => isNews(key) && now[key] !== (seen[key] ?? fields.get(key)?.control.default);
  asked = Object.keys({ ...now, ...seen }).some(differs) ? "{}" : JSON.stringify(now);
  if (rare.some((field) => field.get() !== field.control.default)) more.open = true;
  frame.setAttribute("aria-busy", false);
  el.append(frame);
  show(model.get("reply"));
  if (model.get("reply").unfinished) asked = "{}";
  ask();
  if (!location.search && (Object.keys(own.rules()).length || spec.sees === "weapons")) own.record();
  watchConnection(kernel);
  document.dispatchEvent(new CustomEvent("wm:live", { detail: frame }));
  return () => (listeners.abort(), settle());
}

export default { render };
