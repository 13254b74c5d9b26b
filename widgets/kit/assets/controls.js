// The controls. Each holds text; the kernel alone decides what the text means.

import { element, option, withStorage } from "./dom.js";
import { ledger } from "./ledger.js";
import { own } from "./own.js";
import { pairedText } from "./pairs.js";
import { parsed } from "./storage.js";

const uniqueId = () => `wm-${(globalThis.wmLastId = (globalThis.wmLastId ?? 0) + 1)}`;

function textBox(control, attributes = {}) {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return element("input", { ...plain, placeholder: control.blank, ...attributes });
}

function numberBox(control, changed) {
  // A phone's number pad has no minus sign.
  const input = textBox(control, { inputmode: control.low < 0 ? null : "numeric" });
  // An empty box shows the figure in force, alone or after some words: “the best: 3”.
  function current() {
    const text = (input.value || input.placeholder).toLowerCase().replace(/[,\s]/g, "").replace(/[−–—]/, "-");
    const [, figure, short] = text.match(/(-?\d*\.?\d+)([km](?=g|$))?/) ?? [];
    const scale = { k: 1e3, m: control.unit === "gp" ? 1e6 : 1 }[short] ?? 1;
    const number = Math.round(Number(figure) * scale);
    return number === 0 ? (control.zero ?? 0) : number;
  }
  const set = (text) => {
    input.value = text;
    if (slider) slider.value = current();
  };
  const enter = (number) => {
    set(String(Math.min(Math.max(number, control.low), control.high)));
    changed();
  };
  const nudge = (by) => enter(Number.isNaN(current()) ? Number(control.default) : current() + by * control.step);
  const bounds = { min: control.low, max: control.high, step: control.step };
  const slide = { type: "range", ...bounds, "aria-label": `${control.label}, slider`, oninput: () => set(slider.value) };
  const slider = control.slider && element("input", slide);
  input.addEventListener("input", () => slider && (slider.value = current()));
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) event.preventDefault(), nudge(by);
  });
  const button = (text, name, onclick) =>
    element("button", { type: "button", tabindex: name && -1, "aria-label": name, onclick }, text);
  const row =
    control.kind === "seed"
      ? [input, button("Roll again", null, () => enter(control.low + Math.floor(Math.random() * control.high)))]
      : [button("−", `Lower ${control.label}`, () => nudge(-1)), input, button("+", `Raise ${control.label}`, () => nudge(1))];
  return { input, set, parts: [element("div", { class: "wm-stepper" }, ...row), slider] };
}

function menu(control, blank) {
  const options = blank === null ? control.options : [["", blank], ...control.options];
  const select = element("select", {}, ...options.map(option));
  if (control.weapons) offerOwnWeapons(select);
  return select;
}

// The kernel takes a choice in a link in any letter case and with any signs between its words.
function choiceMenu(control) {
  const input = menu(control, control.blank);
  function set(text) {
    input.value = text;
    if (input.selectedIndex < 0) input.value = text.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean).join("-");
  }
  return { input, set };
}

const ownOptions = () => own.weaponNames().map(([key, name]) => [key.slice("weapon.".length), name]);

function offerOwnWeapons(select) {
  const [picked, options] = [select.value, ownOptions()];
  if (select.dataset.own === JSON.stringify(options)) return;
  select.dataset.own = JSON.stringify(options);
  select.querySelector("optgroup")?.remove();
  if (options.length) select.append(element("optgroup", { label: "Your own" }, ...options.map(option)));
  select.value = picked;
}

export const nameIn = (character) => character.match(/"name":"((?:[^"\\]|\\.)*)"/)?.[1];

// A link has no room for a character's training.
function withoutLog(character) {
  try {
    return JSON.stringify({ ...JSON.parse(character), course: undefined, log: undefined });
  } catch {
    return character; // blank, or damaged
  }
}

// Its value is the whole character. A link's may be one that this browser does not keep, or keeps otherwise.
function characterMenu(control) {
  const input = element("select");
  function set(whole) {
    const text = withoutLog(whole);
    const kept = own.characterNames().map(([key, name]) => [withoutLog(own.stored()[key]), name]);
    const linked = text && !kept.some(([value]) => value === text) ? [[text, `${nameIn(text) ?? "A character"} (as in this link)`]] : [];
    input.replaceChildren(...[["", control.blank], ...linked, ...kept].map(option));
    input.value = text;
    input.toggleAttribute("data-idle", control.seat && input.length === 1);
  }
  return { input, set, refresh: () => set(input.value) };
}

// Another character starts with its first weapon. A link may name one that its character lacks, and the kernel says so.
function heldWeaponMenu(control, changed) {
  const input = element("select");
  let held = [];
  function set(text) {
    const names = [...new Set([...held, text])].filter(Boolean);
    input.replaceChildren(...[["", control.blank], ...names.map((name) => [name, name[0].toUpperCase() + name.slice(1)])].map(option));
    input.value = text;
  }
  function show() {
    const { masteries } = parsed(input.closest("fieldset").querySelector(".wm-character select").value);
    const now = Array.isArray(masteries) ? masteries.map((one) => String(one?.weapon)) : [];
    if (String(now) === String(held)) return;
    const isLost = held.includes(input.value) && !now.includes(input.value);
    held = now;
    set(isLost ? "" : input.value);
    if (isLost) queueMicrotask(changed);
  }
  return { input, set, show };
}

function encounterMenu(control) {
  const input = element("select");
  function set(text) {
    const kept = own.encounterNames().map(([key, name]) => [key.slice("encounter.".length), name]);
    const lost = text && !kept.some(([value]) => value === text) ? [[text, `${text} (not kept here)`]] : [];
    input.replaceChildren(...[["", control.blank], ...lost, ...kept].map(option));
    input.value = text;
  }
  return { input, set, refresh: () => set(input.value) };
}

function filePicker(control, changed) {
  const input = element("input", { type: "file", accept: control.accept });
  let text = "";
  const set = (given) => given || ((text = ""), (input.value = ""));
  input.addEventListener("input", (event) => event.stopPropagation());
  input.addEventListener("change", (event) => {
    event.stopPropagation();
    const [file] = input.files;
    const deliver = (encoded) => ((text = file ? `${file.name}\n${encoded}` : ""), changed());
    if (!file || file.size > control.most) return deliver("!");
    input.closest(".wm-calculator").setAttribute("aria-busy", true);
    const reader = new FileReader();
    reader.addEventListener("loadend", () => deliver(reader.result?.replace(/^.*,|^data:$/s, "") ?? "?"));
    reader.readAsDataURL(file);
  });
  // Without this, a file that was mended and picked again would count as no change.
  input.addEventListener("click", () => (input.value = ""));
  return { input, get: () => text, set };
}

function severalBox(control, changed) {
  const input = menu(control, "Add…");
  const chips = element("div", { class: "wm-chips" });
  let picked = [];
  const set = (text) => {
    picked = [...new Set(text.split(",").filter(Boolean))];
    input.value = "";
    chips.replaceChildren(
      ...picked.map((value) => {
        const onclick = () => (set(picked.filter((other) => other !== value).join()), input.focus(), changed());
        const name = new Map([...control.options, ...ownOptions()]).get(value) ?? value;
        return element("button", { type: "button", "aria-label": `Remove ${name}`, onclick }, `${name} ×`);
      }),
    );
  };
  input.addEventListener("input", (event) => event.stopPropagation());
  input.addEventListener("change", () => set([...picked, input.value].join()));
  return { input, set, get: () => picked.join(), parts: [input, chips] };
}

function checkBox() {
  const input = element("input", { type: "checkbox" });
  return { input, get: () => (input.checked ? "yes" : "no"), set: (text) => (input.checked = text === "yes") };
}

function keptText(control) {
  const input = element("input", { type: "hidden" });
  if (control.leads || control.follows) return pairedText(control, input);
  if (!control.stored) return { input };
  // Read afresh each time, since another tab may have written. Where storage is blocked, it lasts as long as the page.
  const key = `wmbook.${control.key}`;
  const get = () => withStorage((storage) => storage.getItem(key)) ?? input.value;
  const set = (text) => ((input.value = text), withStorage((storage) => storage.setItem(key, text)));
  return { input, get, set };
}

const BUILDERS = {
  kept: keptText,
  ledger,
  number: numberBox,
  seed: numberBox,
  several: severalBox,
  flag: checkBox,
  upload: filePicker,
  choice: choiceMenu,
  character: characterMenu,
  held: heldWeaponMenu,
  encounter: encounterMenu,
  text: (control) => ({ input: textBox(control) }),
  lines: () => ({ input: element("textarea", { rows: 7, spellcheck: "false", autocapitalize: "off" }) }),
  multiplier: (control) => ({ input: textBox(control, { inputmode: "decimal" }) }),
};

// A labelled control with its help and its message. `tell` hears whether the reader is still typing, and whether the
// text is new: a box tells of its change again as it loses the focus.
export function buildField(control, tell) {
  const built = BUILDERS[control.kind](control, () => changed(false));
  const { input, get = () => input.value, set: put = (text) => (input.value = text), parts = [input] } = built;
  let known;
  function set(text) {
    put(text);
    known = get();
  }
  function changed(typing) {
    const isNew = get() !== known;
    known = get();
    tell(typing, isNew);
  }
  const message = element("p", { class: "wm-message", id: uniqueId() });
  const help = control.help && element("p", { class: "wm-help", id: uniqueId() }, control.help);
  input.id = uniqueId();
  input.name = control.key;
  input.setAttribute("aria-describedby", [message.id, help?.id].filter(Boolean).join(" "));
  if (input.type === "hidden") return { control, node: input, get, set, show: () => {}, ledger: built.ledger };
  const label = element("label", { for: input.id }, control.unit ? `${control.label} (${control.unit})` : control.label);
  const inOrder = control.kind === "flag" ? [input, label] : [label, ...parts];
  const node = element("div", { class: `wm-field wm-${control.kind}` }, ...inOrder, message, help);
  node.classList.toggle("wm-wide", control.options?.some(([, text]) => text.length > 15) || control.help.length > 45);
  node.addEventListener("input", () => changed(!input.matches("select, [type=checkbox]")));
  node.addEventListener("change", () => changed(false));

  function show(reply) {
    const error = reply.errors?.[control.key];
    built.show?.();
    node.hidden = reply.hidden?.includes(control.key) ?? node.hidden;
    message.textContent = error ?? reply.echoes?.[control.key] ?? "";
    input.setAttribute("aria-invalid", Boolean(error));
    node.classList.toggle("wm-invalid", Boolean(error));
    if (control.blank !== null && reply.hints) input.placeholder = reply.hints[control.key] ?? control.blank;
    if (error) node.closest("details")?.setAttribute("open", "");
  }
  return { control, node, get, set, show, refresh: built.refresh ?? (() => control.weapons && offerOwnWeapons(input)) };
}

// Fields in order, with those of one part under its legend.
export function fieldGrid(fields) {
  const grid = element("div", { class: "wm-fields" });
  let legend, inner;
  for (const { control, node } of fields) {
    if (control.part && control.part.legend !== legend) {
      inner = element("div", { class: "wm-fields" });
      const help = control.part.help && element("p", { class: "wm-help" }, control.part.help);
      grid.append(element("fieldset", {}, element("legend", {}, control.part.legend), help, inner));
    }
    legend = control.part?.legend;
    (control.part ? inner : grid).append(node);
  }
  return grid;
}
