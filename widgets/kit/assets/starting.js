// “Start from”: a kept character fills a calculator's controls, and its rank and magic stay with its weapon.

import { nameIn } from "./controls.js";
import { element, option } from "./dom.js";
import { own } from "./own.js";
import { recall, remember } from "./visit.js";

const MOST_STARTERS = 4; // more characters than this are offered in a menu

// Buttons that fill the controls from a kept character.
export function drawStarters(row, spec, start) {
  const characters = spec.starts || spec.controls.some(({ seat }) => seat) ? own.characterNames() : [];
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

// The seat that a character has already, or else the first that no kept character has. A lone seat changes hands.
export function seatFor(seats, text) {
  if (seats.length === 1) return seats[0];
  return seats.find(({ get }) => nameIn(get()) === nameIn(text)) ?? seats.find(({ get }) => !get());
}

// Says what was filled in, aloud only where the reader asked for it, and offers the other weapons that would suit.
export function showStart(row, { weapon, weapons = [], note = "", borrowed = false }, isAloud, pick) {
  const menu = row.querySelector("label select") ?? element("select");
  menu.replaceChildren(...[...(weapon ? [] : [["", "weapon below"]]), ...weapons.map((name) => [name, name])].map(option));
  menu.value = weapon;
  menu.onchange = () => menu.value && pick(menu.value);
  if (weapons.length < 2) menu.parentNode?.remove();
  else if (!menu.parentNode) row.lastChild?.before(element("label", {}, "with the ", menu));
  row.classList.toggle("wm-borrowed", borrowed);
  row.lastChild?.setAttribute("aria-live", isAloud ? "polite" : "off");
  row.lastChild?.replaceChildren(note);
}

// What the character last gave one calculator. That can `send` a message, and `apply` texts with what was asked for:
// the character's `key`, a `weapon` of its own or the text `picked` in the calculator's list, and if the wish `isMine`.
export function characterStart(name, row, fields, { send, apply }) {
  let started = recall(`started.${name}`);
  const textIn = (key) => fields.get(key)?.get();
  const isOfTheWeapon = (key) => fields.get(key)?.control.of === "weapon";

  function ask(wanted) {
    send({ start: wanted, texts: { ...own.rules(), ...own.weapons(), [wanted.key]: own.stored()[wanted.key] } });
  }

  function noteNow() {
    const changed = Object.entries(started?.texts ?? {}).filter(([key, text]) => textIn(key) !== text && !fields.get(key)?.node.hidden);
    const labels = [...new Set(changed.map(([key]) => `“${fields.get(key)?.control.label}”`))];
    return labels.length ? `${started.note} Changed since: ${labels.join(", ")}.` : started?.note;
  }

  const draw = (isAloud) => showStart(row, { ...started, note: noteNow() }, isAloud, (weapon) => ask({ key: started.key, weapon, isMine: true }));

  function set(now, isAloud) {
    remember(`started.${name}`, (started = now));
    draw(isAloud);
  }

  function askAboutPick(isMine) {
    if (own.stored()[started.key]) ask({ key: started.key, picked: textIn(started.menu), isMine });
  }

  function received({ texts, wanted, ...about }) {
    const before = (wanted.weapon ?? wanted.picked) && started?.key === wanted.key ? started : { texts: {} };
    if (!about.note) return;
    // A change of weapon sets the weapon's own figures, and of the rest only those that the reader has left alone.
    function isDue([key]) {
      if (key === about.menu) return !wanted.picked;
      const owner = key.replace(/(second|missile|sidearm)_\w+$/, "$1"); // a spare weapon's figures go with it
      return isOfTheWeapon(key) || !(owner in before.texts) || textIn(owner) === before.texts[owner];
    }
    apply(Object.fromEntries(Object.entries(texts).filter(isDue)), wanted);
    const kept = Object.entries(before.texts).filter(([key]) => !isOfTheWeapon(key));
    set({ ...about, key: wanted.key, texts: { ...Object.fromEntries(kept), ...texts } }, wanted.isMine);
    if (about.borrowed && about.menu && !wanted.picked) askAboutPick(false);
  }

  return {
    ask,
    received,
    set,
    now: () => started,
    redraw: () => started && noteNow() !== row.lastChild?.textContent && draw(false),
    changed: (key, isMine) => key === started?.menu && askAboutPick(isMine),
  };
}
