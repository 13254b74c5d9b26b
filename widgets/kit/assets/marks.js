// How a calculator meets the reader's own table: what it sends of it, and the marks and buttons that show it.

import { inBook } from "./address.js";
import { download, element, linkLike } from "./dom.js";
import { own } from "./own.js";
import { kindOf, KINDS } from "./storage.js";

// The keys of the own weapons that a calculator's menus have picked, or that its texts name.
export function weaponsPicked(fields) {
  const menus = [...fields.values()].filter(({ control }) => control.weapons);
  const picked = menus.flatMap((field) => field.get().split(",")).map((text) => `weapon.${text}`).filter((key) => key in own.weapons());
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const said = [...fields.values()].filter(({ control }) => control.namesWeapons).map((field) => letters(field.get()));
  const named = own.weaponNames().filter(([, name]) => said.some((text) => text.includes(letters(name))));
  return [...picked, ...named.map(([key]) => key)];
}

// One past what the kernel reads, so that it refuses.
const cutShort = ([key, text]) => [key, text.slice(0, KINDS[kindOf(key)].longest + 1)];

// Fights are long, and change at every tap. A calculator gets them whole, or in outline, only if it asks.
function storedTexts({ sees, fights }) {
  if (sees !== "stored") return [];
  const entries = Object.entries(own.stored()).filter(([key]) => fights === "whole" || kindOf(key) !== "fight");
  const outlines = fights === "outline" ? own.fights().map(({ key, ...rest }) => [`outline.${key}`, JSON.stringify(rest)]) : [];
  return [...entries.map(cutShort), ...outlines].map(([key, text]) => [`stored.${key}`, text]);
}

// What a request carries besides the texts of the controls.
export function ownTexts(spec, fields) {
  const picked = weaponsPicked(fields);
  const entries = [
    ...Object.entries(spec.edits ? {} : own.rules()).filter(([key]) => spec.housed && key.startsWith("house.")),
    ...Object.entries(own.weapons()).filter(([key]) => spec.sees === "weapons" || picked.includes(key)),
  ];
  return Object.fromEntries([...entries.map(cutShort), ...storedTexts(spec)]);
}

// Says which house rules the answer rests on, and which of the link's weapons, with the way back.
export function drawMark(mark, spec, changes, switches, picked) {
  const wasOpen = mark.querySelector("details")?.open;
  const whose = own.isMine() ? "House rules" : "This link’s house rules";
  const list = element("ul", {}, ...changes.map((change) => element("li", {}, change)));
  const summary = element("summary", {}, `${whose}: ${changes.length} ${changes.length > 1 ? "figures" : "figure"} changed`);
  const inForce = changes.length + switches.length > 0;
  const concerned = spec.housed || spec.rulings.some((ruling) => ruling.switches.length);
  const [paused, foreign] = [own.isPaused() && concerned, own.differsFromMine() && concerned];
  const unlike = own.unlikeMine().filter(([key]) => spec.sees === "weapons" || picked.includes(key)).map(([, name]) => `“${name}”`);
  const parts = [
    changes.length > 0 && !paused && element("details", { open: wasOpen && "" }, summary, list),
    switches.length > 0 && element("span", {}, `Switched on: ${switches.join("; ")}.`),
    paused && element("span", {}, "Your house rules are set aside."),
    foreign && !inForce && element("span", {}, "This link does not use your house rules."),
    inForce && !paused && linkLike("Use the book’s rules", own.useTheBooks),
    (paused || foreign) && linkLike("Use my house rules", own.useMine),
    spec.edits && inForce && !own.isMine() && linkLike("Make these my house rules", () => adopt(mark)),
    unlike.length > 0 && element("span", {}, `This link has its own chart of ${unlike.join(", ")}, which is not the one that you keep.`),
    unlike.length > 0 && linkLike("Use my chart", own.useMyWeapons),
  ];
  mark.replaceChildren(...parts.filter(Boolean));
}

function adopt(mark) {
  const mine = Object.keys(own.stored()).filter((key) => kindOf(key) === "rule");
  if (mine.length && !confirm("Replace your own house rules with these?")) return;
  if (saveOrSay({ ...Object.fromEntries(mine.map((key) => [key, null])), ...own.rules() }, mark)) own.useMine();
}

export function saveOrSay(changes, beside) {
  document.querySelector(".wm-unsaved")?.remove();
  if (own.save(changes)) return true;
  const news = `Nothing was saved: ${own.whyUnsaved()} What you typed is still here.`;
  const note = element("p", { class: "wm-note wm-unsaved", role: "alert" }, news);
  beside.after(note);
  note.scrollIntoView({ block: "center" });
  return false;
}

export function rescue() {
  const entries = { format: "weapon-mastery-storage", entries: own.raw() };
  download("weapon-mastery-storage.json", JSON.stringify(entries, null, 2));
}

// Once for the page, under its title. In JupyterLab there is none, and each calculator's mark must do.
export function drawPageNotices() {
  const title = inBook && document.querySelector("main h1");
  if (!title) return;
  const notice = (kind, wanted, ...content) => {
    const shown = document.querySelector(`.${kind}`);
    if (!wanted) shown?.remove();
    else if (!shown) title.after(element("p", { class: `notice ${kind}` }, ...content));
  };
  const damage = "Part of the table that this browser keeps cannot be read, and is left out. It has not been deleted. ";
  notice("wm-damage", own.isDamaged(), damage, linkLike("Download it", rescue));
  const news = "House rules are in force in the marked calculators. The text and its tables are as the book has them.";
  notice("wm-housed", document.querySelector(".wm-mark details:not(.wm-editor *)"), news);
}
