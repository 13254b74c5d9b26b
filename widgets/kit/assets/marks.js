// How a calculator meets the reader's own table: what it sends of it, and the marks and buttons that show it.

const own = globalThis.wmOwn;
const LONGEST_SENT = 4001; // one past what the kernel reads, so that it refuses
const MOST_STARTERS = 4; // more characters than this are offered in a menu
const linkLike = (text, onclick) => element("button", { type: "button", class: "wm-link", onclick }, text);

// The keys of the own weapons that a calculator's menus have picked.
function weaponsPicked(fields) {
  const menus = [...fields.values()].filter(({ control }) => control.weapons);
  return menus.flatMap((field) => field.get().split(",")).map((text) => `weapon.${text}`).filter((key) => key in own.weapons());
}

// What a request carries besides the texts of the controls.
function ownTexts(spec, fields) {
  const picked = weaponsPicked(fields);
  const entries = [
    ...Object.entries(spec.edits ? {} : own.rules()).filter(([key]) => spec.housed && key.startsWith("house.")),
    ...Object.entries(own.weapons()).filter(([key]) => spec.sees === "weapons" || picked.includes(key)),
    ...Object.entries(spec.sees === "stored" ? own.stored() : {}).map(([key, text]) => [`stored.${key}`, text]),
  ];
  return Object.fromEntries(entries.map(([key, text]) => [key, text.slice(0, LONGEST_SENT)]));
}

// Says which house rules the answer rests on, with the way back.
function drawMark(mark, spec, changes, switches) {
  const wasOpen = mark.querySelector("details")?.open;
  const whose = own.isMine() ? "House rules" : "This link’s house rules";
  const list = element("ul", {}, ...changes.map((change) => element("li", {}, change)));
  const summary = element("summary", {}, `${whose}: ${changes.length} ${changes.length > 1 ? "figures" : "figure"} changed`);
  const inForce = changes.length + switches.length > 0;
  const concerned = spec.housed || spec.rulings.some((ruling) => ruling.switches.length);
  const [paused, foreign] = [own.isPaused() && concerned, own.differsFromMine() && concerned];
  const parts = [
    changes.length > 0 && !paused && element("details", { open: wasOpen && "" }, summary, list),
    switches.length > 0 && element("span", {}, `Switched on: ${switches.join("; ")}.`),
    paused && element("span", {}, "Your house rules are set aside."),
    foreign && !inForce && element("span", {}, "This link does not use your house rules."),
    inForce && !paused && linkLike("Use the printed rules", own.usePrinted),
    (paused || foreign) && linkLike("Use my house rules", own.useMine),
    spec.edits && inForce && !own.isMine() && linkLike("Make these my house rules", () => adopt(mark)),
  ];
  mark.replaceChildren(...parts.filter(Boolean));
}

function adopt(mark) {
  const mine = Object.keys(own.stored()).filter((key) => !/^(weapon|character|kept)\./.test(key));
  if (mine.length && !confirm("Replace your own house rules with these?")) return;
  if (saveOrSay({ ...Object.fromEntries(mine.map((key) => [key, null])), ...own.rules() }, mark)) own.useMine();
}

function saveOrSay(changes, beside) {
  document.querySelector(".wm-unsaved")?.remove();
  if (own.save(changes)) return true;
  const news = "Nothing was saved: this browser’s storage for the book is full or blocked. What you typed is still here.";
  beside.after(element("p", { class: "wm-note wm-unsaved", role: "alert" }, news));
  return false;
}

function rescue() {
  const entries = { format: "weapon-mastery-storage", entries: own.raw() };
  download("weapon-mastery-storage.json", JSON.stringify(entries, null, 2));
}

// Once for the page, under its title. In JupyterLab there is none, and each calculator's mark must do.
function drawPageNotices() {
  const title = ownsAddress && document.querySelector("main h1");
  if (!title) return;
  const notice = (kind, wanted, ...content) => {
    const shown = document.querySelector(`.${kind}`);
    if (!wanted) shown?.remove();
    else if (!shown) title.after(element("p", { class: `notice ${kind}` }, ...content));
  };
  const damage = "Part of the table that this browser keeps cannot be read, and is left out. It has not been deleted. ";
  notice("wm-damage", own.isDamaged(), damage, linkLike("Download it", rescue));
  const news = "House rules are in force in the marked calculators. The text and its tables give the printed rules.";
  notice("wm-housed", document.querySelector(".wm-mark details:not(.wm-editor *)"), news);
}

// Buttons that fill the controls from a kept character.
function drawStarters(row, spec, start) {
  const characters = spec.starts ? own.characterNames() : [];
  const signature = JSON.stringify(characters);
  if (row.dataset.drawn === signature) return;
  row.dataset.drawn = signature;
  if (!characters.length) return row.replaceChildren();
  const button = ([key, name]) => element("button", { type: "button", class: "wm-button", onclick: () => start(key) }, name);
  const menu = element("select", { "aria-label": "Start from a character" }, ...[["", "A character…"], ...characters].map(option));
  // It goes back to its heading, so that the same character can be picked again.
  menu.addEventListener("change", () => (menu.value && start(menu.value), (menu.value = "")));
  const choices = characters.length > MOST_STARTERS ? [menu] : characters.map(button);
  row.replaceChildren(element("span", {}, "Start from"), ...choices, element("span", { class: "wm-help", "aria-live": "polite" }));
}

// The kernel gives the texts for each of the character's weapons that suits. The first is used, and the rest offered.
function offerStarts(row, { starts, note }, fill) {
  row.querySelector("label")?.remove();
  const menu = element("select", { onchange: () => fill(starts[menu.value][1]) }, ...starts.map(([weapon], n) => option([n, weapon])));
  if (starts.length > 1) row.lastChild?.before(element("label", {}, "with the ", menu));
  row.lastChild?.replaceChildren(note);
  fill(starts[0]?.[1] ?? {});
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

// The editor of house rules has all the switches and some fifty figures, so each group has a fold that counts its changes.
function editorFolds(spec, fields) {
  const figures = grouped([...fields.values()].filter(({ control }) => control.part), ({ control }) => control.part.legend);
  const ruleSets = grouped(spec.rulings, ({ name }) => name[0].toUpperCase() + name.split(".")[0].slice(1));
  function counting(legend, members, ...content) {
    const node = fold(legend, ...content);
    const tally = node.firstChild.appendChild(element("span", { class: "wm-changed" }));
    node.addEventListener("wm:tally", () => {
      const changed = members.filter((field) => field.get() !== field.control.default).length;
      tally.textContent = changed ? ` · ${changed} changed` : "";
    });
    return node;
  }
  const ofFigures = ([legend, members]) => counting(legend, members, element("div", { class: "wm-fields" }, ...members.map((field) => field.node)));
  function ofSwitches([author, rulings]) {
    const members = rulings.flatMap((ruling) => ruling.switches).map((key) => fields.get(key));
    const preface = element("p", { class: "wm-small" }, "Each is this book’s reading, not the author’s. Tick a box to play it the other way.");
    return counting(`Switches: ${author}`, members, preface, ...rulings.map((ruling) => rulingEntry(ruling, fields)));
  }
  return element("div", { class: "wm-editor-folds" }, ...[...figures].map(ofFigures), ...[...ruleSets].map(ofSwitches));
}
