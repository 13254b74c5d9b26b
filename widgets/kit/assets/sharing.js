// Within a chapter the fighter and the foe are entered once: what one calculator is given, the others are given too.
//
// A control's `shared` says `whose` figure it is, by `name` and by an `identity` that holds the game too. It may be a
// figure `of` another, as a rank is of a weapon: it then goes only where that is the same, and travels along with it.

import { inBook } from "./address.js";
import { element, linkLike } from "./dom.js";
import { own } from "./own.js";
import { recall, remember } from "./visit.js";

const chapter = new Set();
let isApart = recall("apart") ?? false;
const sharingNote = element("p", { class: "wm-small wm-sharing", "aria-live": "polite" });

const figureOf = (member, whose, name) => member.fields.find(({ control: { shared } }) => shared.whose === whose && shared.name === name);
const twinIn = (member, field) => member.fields.find(({ control }) => control.shared.identity === field.control.shared.identity);

function canTake({ control }, text, from) {
  if (text === "") return control.blank !== null || control.default === "";
  if (control.options) return control.options.some(([value]) => value === text) || (control.anyWeapon && `weapon.${text}` in own.weapons());
  if (from.options && Number.isNaN(Number(text))) return false; // exceptional Strength, which Classic lacks
  return !(Number(text) < control.low || Number(text) > control.high);
}

// A fighter that has been made a monster is no longer the one that the others mean. Nor is a foe that has been set up as
// a character or a pasted block.
function isSomeoneElse(member, whose) {
  const source = figureOf(member, whose, "source");
  if (!source || (whose === "foe" && source.get() === "preset")) return false;
  if (whose !== "foe") return source.get() !== source.control.default;
  return member.allFields.some(({ control, get, node }) => control.part?.legend === source.control.part.legend && !node.hidden && get() !== control.default);
}

// The texts by key that one change gives another calculator: all that belong together, or none.
function passedOn(field, from, to, errors) {
  const { whose, name, of } = field.control.shared;
  const [mine, theirs] = [figureOf(from, whose, of), figureOf(to, whose, of)];
  if (name === "source" || !twinIn(to, field) || isSomeoneElse(from, whose) || isSomeoneElse(to, whose)) return {};
  if (mine && theirs && mine.get() !== theirs.get()) return {};
  // A level from the other base game may be too high for the class that was picked here.
  const limit = !of && figureOf(to, whose, twinIn(to, field).control.shared.of);
  if (limit && limit.get() !== limit.control.default) return {};
  const along = from.fields.filter(({ control: { shared }, node }) => shared.whose === whose && shared.of === name && !node.hidden);
  const pairs = [field, ...along].map((one) => [one, twinIn(to, one)]).filter(([, twin]) => twin);
  const fits = ([one, twin]) => !errors[one.control.key] && !to.edited.has(twin) && canTake(twin, one.get(), one.control);
  if (!pairs.every(fits)) return {};
  const source = name === "foe" && whose === "foe" && figureOf(to, whose, "source");
  const texts = pairs.map(([one, twin]) => [twin.control.key, one.get()]);
  return Object.fromEntries(source ? [...texts, [source.control.key, "preset"]] : texts);
}

function drawSharingNote() {
  const news = isApart
    ? "Each calculator now keeps its own fighter and foe. "
    : "The other calculators in this chapter take the same fighter and foe, where they can. ";
  function turn() {
    remember("apart", (isApart = !isApart));
    drawSharingNote();
    sharingNote.lastChild.focus();
  }
  sharingNote.replaceChildren(news, linkLike(isApart ? "Share them again" : "Keep them apart from now on", turn));
}

// `calculator` can `follow(texts)` and, if it starts from characters, `startFrom({ key, weapon })`. The page's one note
// about all this goes `after` a node of the calculator in which it first applies.
export function joinChapter(allFields, calculator, after) {
  const member = { ...calculator, allFields, fields: allFields.filter(({ control }) => control.shared), edited: new Set() };
  if (inBook) chapter.add(member);
  const others = () => (chapter.has(member) ? [...chapter].filter((other) => other !== member && other.follow) : []);

  function tell() {
    if (sharingNote.isConnected) return;
    drawSharingNote();
    after.after(sharingNote);
  }

  return {
    edited: (field) => member.fields.includes(field) && member.edited.add(field),

    // Only what the kernel could read is passed on, so that a half-typed figure spoils one answer and not all.
    // A figure that this calculator's rule has `refused`, such as too low a mastery, may still suit the others.
    answered(reply) {
      const errors = reply.refused ? {} : reply.errors;
      const changed = errors ? member.fields.filter((field) => member.edited.has(field)) : [];
      member.edited.clear();
      for (const other of others()) {
        const texts = Object.assign({}, ...changed.map((field) => passedOn(field, member, other, errors)));
        if (Object.keys(texts).length) tell();
        if (!isApart) other.follow(texts);
      }
    },

    started(wanted) {
      const starters = others().filter((other) => other.startFrom);
      if (starters.length) tell();
      if (!isApart) starters.forEach((other) => other.startFrom(wanted));
    },
  };
}
