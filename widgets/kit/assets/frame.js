// One calculator: its controls, and the view that the kernel sends for them.

import { focusNextStep, replaceView, watchActions } from "./actions.js";
import { address } from "./address.js";
import { buildField } from "./controls.js";
import { download } from "./dom.js";
import { startExchange } from "./exchange.js";
import { layOut, WORKING } from "./layout.js";
import { drawMark, drawPageNotices, ownTexts, saveOrSay, weaponsPicked } from "./marks.js";
import { own } from "./own.js";
import "./printing.js";
import { joinChapter } from "./sharing.js";
import { keepInSight, watchNearness } from "./sight.js";
import { characterStart, drawStarters, seatFor, showStart } from "./starting.js";
import { guardTaps } from "./taps.js";
import { undoOffer } from "./undo.js";
import { recall, remember } from "./visit.js";

const TYPING_PAUSE = 350;
// One past what the kernel reads, so that the link still opens and says what it dropped.
const linkedText = ({ control, get }) => get().slice(0, (control.longest ?? 2000) + 1);
const RESTING = "The inputs have changed. The answer will update when you scroll here.";
const textsOf = (fields) => Object.fromEntries(fields.map(({ control, get }) => [control.key, get()]));
const isChanged = ({ control, get }) => get() !== control.default;

// Draws the calculator in `holder` with its `first` reply. The result is its exchange, for the `line` to report to.
// A reply that `isExample` was worked out for no reader, and is shown only if it answers this one's inputs too.
export function mount(holder, spec, first, line, signal) {
  const listen = (target, event, handler, options) => target.addEventListener(event, handler, { signal, ...options });
  own.begin(spec.inLink, spec.retired);
  const fields = new Map(spec.controls.map((control) => [control.key, buildField(control, (...how) => edited(control.key, ...how))]));
  const switches = spec.rulings.flatMap((ruling) => ruling.switches);
  const placed = [...fields.values()].filter(({ control }) => !switches.includes(control.key) && !control.stored);
  const linked = placed.filter(({ control }) => control.kind !== "upload");
  const kept = placed.filter(({ control }) => control.kind === "kept" && !control.lasting);
  const precious = kept.find(({ control }) => control.precious);
  // These controls show the page's rules. In the editor of house rules, a change is `unsaved` until the kernel accepts it.
  const ruleKeys = spec.edits ? [...fields.keys()] : switches;
  const unsaved = new Set();
  const textOf = (name) => fields.get(`${spec.name}.${name}`).get();
  const fights = fields.get(`${spec.name}.ledger`)?.ledger;
  fights?.follow(() => textOf("fight"));
  const isTableWanted = () => !fights || fights.needsTable(textOf("show"));
  const texts = () => ({ ...textsOf([...fields.values()]), ...(isTableWanted() && ownTexts(spec, fields)) });
  const fill = (given) => spec.edits || placed.forEach((field) => field.set(given[field.control.key] ?? field.control.default));
  const noteWeapons = () => own.use(spec.name, spec.sees === "weapons" ? "all" : weaponsPicked(fields));

  // What was typed here before a reload, valid or not, goes before what the kernel could read of the link.
  const draft = recall(`draft.${spec.name}`);
  fill(draft ?? first.texts);
  for (const key of spec.edits ? Object.keys(draft ?? {}).filter((one) => fields.has(one)) : []) {
    fields.get(key).set(draft[key]);
    unsaved.add(key);
  }

  const undo = undoOffer(spec.name, restore);
  const parts = layOut(spec, fields, placed, draft ? [] : spec.dropped, { undo: undo.node, save, reset });
  const { frame, head, answer, progress, retry, mark, starters, common, body } = parts;
  const sight = keepInSight(frame, head, [...fields.values()].map((field) => field.node), listen);
  fights?.watch(frame, listen);
  const guardAgain = guardTaps(frame, listen);
  const exchange = startExchange(line, spec.patient, {
    texts,
    answered,
    pending(pending) {
      frame.setAttribute("aria-busy", pending);
      frame.toggleAttribute("data-saving", pending && unsaved.size > 0);
    },
    progress: (percent) => (progress.textContent = percent ? `${WORKING} ${percent}%` : WORKING),
    early(sentence) {
      answer.innerHTML = sentence;
      body.inert = true; // it is still the last answer's
    },
    message: received,
  });
  // The editor's buttons mean the same in every view, so one may wait its turn behind another.
  const isActing = (button) => Boolean(acted) && (!spec.edits || !button || button === acted.button);
  const pressQueued = watchActions(body, listen, { isCurrent: exchange.isCurrent, isActing, apply: act });
  const isNear = watchNearness(frame, () => isResting && wake());
  const start = characterStart(spec.name, starters, fields, { send: exchange.send, apply: takeStart });
  // A fight that is under way would be lost by a change, so it follows no other calculator.
  const follower = precious ? {} : { follow, startFrom: spec.starts && ((wanted) => start.ask({ ...wanted, isMine: false })) };
  const chapter = joinChapter([...fields.values()], follower, parts.more || common);
  const snapshot = () => ({ texts: textsOf(linked.filter(isChanged)), rules: own.rules(), started: start.now() });
  let [changes, accepted, viewed] = [[], {}, first.texts];
  let acted, isResting, settled, stopped, typingTimer;

  function save() {
    remember(`draft.${spec.name}`, textsOf(spec.edits ? [...unsaved].map((key) => fields.get(key)) : linked.filter(isChanged)));
    const entries = linked.filter(isChanged).map((field) => [field.control.key, linkedText(field)]);
    if (stopped) entries.push([`${spec.name}.stopped`, stopped]); // or a phone that reloads the tab would run them again
    if (!spec.edits) address.put((key) => key.startsWith(`${spec.name}.`), Object.fromEntries(entries));
    noteWeapons();
    own.record();
  }

  function changed(typing) {
    clearTimeout(typingTimer);
    if (!exchange.isCurrent()) stopped = undefined;
    if (typing && spec.patient) {
      frame.setAttribute("aria-busy", true);
      typingTimer = setTimeout(wake, TYPING_PAUSE);
    } else wake();
    save();
    if (parts.dropped) parts.dropped.remove();
  }

  function wake() {
    if (isResting) answer.textContent = WORKING;
    isResting = false;
    exchange.wake();
  }

  function follow(given) {
    const differing = Object.keys(given).filter((key) => given[key] !== fields.get(key).get());
    take(given);
    differing.forEach((key) => start.changed(key, false));
    start.redraw();
  }

  // Takes texts that were entered in another calculator. Out of sight it only withdraws its answer.
  function take(given) {
    if (Object.entries(given).every(([key, text]) => fields.get(key).get() === text)) return;
    for (const [key, text] of Object.entries(given)) fields.get(key).set(text);
    clearKept();
    answer.setAttribute("aria-live", "off");
    isResting = !isNear() && exchange.rest();
    if (!isResting) return changed(false);
    answer.style.minHeight = `${answer.offsetHeight}px`;
    [answer.textContent, body.inert, retry.hidden, stopped] = [RESTING, true, true, undefined];
    save();
  }

  const offerPrecious = () => undo.offer(`${precious.control.label} was cleared.`, settled, true);

  function clearKept() {
    if (precious && isChanged(precious)) offerPrecious();
    else undo.edited();
    kept.forEach((field) => field.set(field.control.default));
    remember(`typed.${spec.name}`, undefined);
    acted = null;
  }

  function edited(key, typing, isNew) {
    if (isNew) {
      clearKept();
      if (spec.edits) unsaved.add(key);
      else if (switches.includes(key)) own.tryOut({ [key]: fields.get(key).get() });
      chapter.edited(fields.get(key));
      sight.hold(fields.get(key).node);
      start.changed(key, true);
    }
    changed(typing);
  }

  function reset() {
    const hadPrecious = precious && isChanged(precious);
    const before = snapshot();
    clearKept();
    if (!hadPrecious && Object.keys(before.texts).length) undo.offer("What you had entered was cleared.", before, false);
    fill({});
    start.set(undefined);
    changed(false);
    sight.hold();
  }

  function restore(before) {
    fill(before.texts);
    start.set(before.started);
    const now = own.rules();
    const differing = Object.keys({ ...now, ...before.rules }).filter((key) => now[key] !== before.rules[key]);
    if (precious && differing.length) own.tryOut(Object.fromEntries(differing.map((key) => [key, before.rules[key] ?? null])));
    changed(false);
  }

  function takeStart(given, { key, weapon, picked, isMine }) {
    if (!isMine) return take(given);
    clearKept();
    for (const [name, text] of Object.entries(given)) fields.get(name).set(text);
    if (picked) placed.filter(({ control }) => control.key in given && control.of === "weapon").forEach(chapter.edited);
    changed(false);
    // Unless the reader has named a weapon, each of the others takes the first that suits it.
    if (!picked) chapter.started({ key, weapon });
  }

  function seat(character) {
    const seats = placed.filter(({ control }) => control.seat);
    const field = seatFor(seats, character);
    const place = field?.control.part.legend.toLowerCase().replace(/^the /, "");
    const note = field ? `Added as the ${place}.${seats.length > 1 ? " The others are unchanged." : ""}` : "There is no room for another character.";
    showStart(starters, { note }, true);
    field?.set(character);
    field?.node.closest("details")?.setAttribute("open", "");
    changed(false);
  }

  function act(sets, how) {
    if (precious && how.button?.hasAttribute("data-clears")) offerPrecious();
    else undo.withdraw();
    remember(`typed.${spec.name}`, undefined);
    for (const [name, text] of Object.entries(sets)) {
      const key = fields.has(name) ? name : `${spec.name}.${name}`;
      fields.get(key).set(text);
      if (spec.edits) unsaved.add(key);
    }
    changed(false);
    acted = exchange.isCurrent() ? null : how;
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
    drawStarters(starters, spec, (key) => (spec.starts ? start.ask({ key, isMine: true }) : seat(own.stored()[key])));
    showMark();
  }

  function showMark() {
    const on = switches.filter((key) => fields.get(key).get() === "yes").map((key) => fields.get(key).control.label);
    drawMark(mark, spec, changes, on, weaponsPicked(fields));
    drawPageNotices();
    if (spec.edits) for (const node of common.children) node.dispatchEvent(new Event("wm:tally"));
  }

  function saveRules(reply) {
    accepted = Object.fromEntries([...unsaved].map((key) => [key, reply.rules[key] ?? fields.get(key).control.default]));
    const entries = Object.fromEntries([...unsaved].map((key) => [key, reply.rules[key] ?? null]));
    unsaved.clear();
    if (!own.isMine() || !saveOrSay(entries, mark)) own.tryOut(entries);
    save();
  }

  function show(reply) {
    answer.innerHTML = reply.answer;
    progress.textContent = WORKING;
    retry.hidden = !reply.stopped;
    fields.forEach((field) => field.show(reply));
    start.redraw();
    if (parts.more) parts.more.hidden = placed.every(({ control, node }) => !control.folded || node.hidden);
    changes = reply.changes ?? changes;
    showMark();
    // Without an answer the last view stays, dimmed, so that the page does not jump while the reader types.
    body.inert = reply.body === undefined;
    if (!body.inert) replaceView(body, reply.body, acted);
  }

  function takeKeeps(keeps = {}) {
    if (Object.entries(keeps).every(([key, text]) => fields.get(key).get() === text)) return;
    // Other rules, from another calculator or another tab, can cut short what was kept.
    const shortened = precious && keeps[precious.control.key]?.length < precious.get().length;
    if (shortened && settled) undo.offer(`${precious.control.label} was cut short by a change of rules.`, settled, true);
    const wasTableSent = isTableWanted();
    for (const [key, text] of Object.entries(keeps)) fields.get(key).set(text);
    if (wasTableSent || !isTableWanted()) exchange.takeAsShown();
    save();
  }

  function answered(reply, sent, isCurrent) {
    // An answer that shrank would pull the controls from under the reader's finger.
    answer.style.minHeight = acted ? "" : `${answer.offsetHeight}px`;
    show(reply);
    const viewedBefore = viewed;
    if (!body.inert) viewed = sent;
    // An answer that the reader has already moved on from must not overwrite what they have done since.
    if (isCurrent) {
      if (acted && !body.inert) focusNextStep(body, head, acted, sight);
      if (acted) guardAgain();
      if (acted || viewedBefore === first.texts) fights?.fillScreen();
      acted = null;
      takeKeeps(reply.keeps);
      if (unsaved.size && !body.inert) saveRules(reply);
      settled = snapshot();
      chapter.answered(reply);
      if (stopped !== reply.stopped) {
        stopped = reply.stopped;
        save();
      }
    }
    own.refuse(Object.fromEntries((reply.unreadable ?? []).map((key) => [key.replace(/^stored\./, ""), sent[key] ?? ""])));
    if (exchange.isCurrent()) pressQueued();
  }

  function received(message) {
    if (message.start) start.received(message.start);
    if (message.file) download(message.file, Uint8Array.from(atob(message.content), (byte) => byte.charCodeAt(0)));
  }

  // A file is made from the texts of the view, since the kernel that gave the view may be gone.
  listen(body, "click", ({ target }) => {
    for (const kind of ["file", "csv"]) if (target.dataset[kind]) exchange.send({ [kind]: Number(target.dataset[kind]), texts: viewed });
  });
  listen(body, "input", ({ target }) => remember(`typed.${spec.name}`, target.value));
  // One that has followed another is silent, or a screen reader would read out every answer of the chapter.
  for (const event of ["focusin", "input"]) listen(frame, event, () => answer.removeAttribute("aria-live"));
  listen(retry, "click", exchange.askAgain);
  listen(window, "resize", () => (answer.style.minHeight = ""));
  // After the handler that brought the change about, which may have more to set.
  listen(document, "wm:own", () => (followOwn(), queueMicrotask(exchange.ask)));

  followOwn();
  noteWeapons();
  holder.append(frame);
  // The kernel saw only the link, so a draft or what the browser has stored may still have to be asked about.
  const now = texts();
  const isNews = (key) => draft || !fields.has(key) || fields.get(key).control.stored || ruleKeys.includes(key);
  const differs = (key) => isNews(key) && now[key] !== (first.texts[key] ?? fields.get(key)?.control.default);
  const isAnswered = !first.unfinished && !Object.keys({ ...now, ...first.texts }).some(differs);
  show(first.isExample && !isAnswered ? { answer: WORKING, hidden: first.hidden } : first);
  const box = body.querySelector(".wm-ask input");
  if (box) box.value = recall(`typed.${spec.name}`) ?? box.value;
  if (isAnswered) {
    exchange.takeAsShown();
    takeKeeps(first.keeps);
  }
  settled = snapshot();
  if (spec.stopped) exchange.stop(spec.stopped);
  else exchange.ask();
  if (draft) save();
  else if (!location.search && (Object.keys(own.rules()).length || spec.sees === "weapons")) own.record();
  return exchange;
}
