// Scenes and their undo histories, as pieces of text that only the server interprets.

import * as aside from "./aside.js";
import { notify } from "./notices.js";
import * as store from "./store.js";

const MOST_CHARACTERS = 20e6;
const MOST_SLOTS = 60;

/**
 * A piece is an object so that steps can share it, in IndexedDB too.
 * @typedef {{text: string}} Piece
 * @typedef {{pieces: Piece[], reframed: boolean}} Step
 * @typedef {{steps: Step[], at: number}} Timeline
 * A prepared scene lives in a slot of its own, and begins as `pieces`.
 * @typedef {{name: string, pieces?: string[]}} Slot
 */

/** @type {Slot} The user's own scene. */
export const OWN = { name: "" };

/** @type {Timeline & {slots: Record<string, Timeline>}} */
let record = { steps: [], at: 0, slots: {} };
/** @type {Timeline} */
let timeline = record;
export let slot = OWN;
/** Changes whenever a scene does, or the slot. */
export let revision = Math.random();
export const changed = new EventTarget();

const cannotStore = () => notify("storage", true);

/** @param {Timeline} found */
const isSound = (found) =>
  Array.isArray(found?.steps) &&
  Number.isInteger(found.at) &&
  (found.steps.length ? found.at in found.steps : found.at === 0) &&
  found.steps.every(
    (step) =>
      Array.isArray(step?.pieces) && step.pieces.every((piece) => typeof piece?.text === "string"),
  );

export async function load() {
  const found = await store.load().catch(cannotStore);
  aside.offer();
  if (!found) return;
  timeline = record = { ...found, slots: { ...found.slots } };
  if (!isSound(record)) abandon();
}

/** Start anew, because the stored history cannot be read. Says whether there was any. */
export function abandon() {
  const { steps, at } = timeline;
  Object.assign(timeline, { steps: [], at: 0 });
  if (Array.isArray(steps) && !steps.length) return false;
  store.putAside({ slot: slot.name, steps, at }).then(aside.offer, cannotStore);
  return true;
}

/**
 * The scene in a slot, once the server has sent one.
 * @param {Slot} slot
 */
export const piecesOf = (slot) => texts(slot === OWN ? record : record.slots[slot.name]);
const texts = (/** @type {Timeline} */ { steps, at }) => steps[at]?.pieces.map(({ text }) => text);

/**
 * Turn to a slot, and return what to tell the server.
 * @param {Slot} next
 */
export function enter(next) {
  slot = next;
  if (slot === OWN) timeline = record;
  else {
    timeline = { steps: [], at: 0, .../** @type {object} */ (record.slots[slot.name]) };
    const others = Object.entries(record.slots).filter(([name]) => name !== slot.name);
    record.slots = Object.fromEntries([...others.slice(-MOST_SLOTS), [slot.name, timeline]]);
  }
  if (!isSound(timeline)) abandon();
  return { pieces: texts(timeline) ?? slot.pieces ?? [] };
}

/** @param {number} by */
export function canTravel(by) {
  return timeline.at + by in timeline.steps;
}

/**
 * Undo (−1) or redo (+1), and return what to tell the server.
 * @param {number} by
 */
export function travel(by) {
  const [from, to] = [timeline.steps[timeline.at], timeline.steps[timeline.at + by]];
  timeline.at += by;
  const pieces = to.pieces.map((piece, at) => (piece === from.pieces[at] ? null : piece.text));
  return { pieces, undoing: true, reframed: (by < 0 ? from : to).reframed };
}

/**
 * @param {import("./types.js").Saved} saved
 */
export function keep(saved) {
  const present = timeline.steps[timeline.at];
  const pieces = saved.pieces.map((text, at) =>
    text === null || text === present?.pieces[at]?.text ? present.pieces[at] : { text },
  );
  if (saved.step && present) {
    timeline.steps.splice(++timeline.at, Infinity, { pieces, reframed: saved.reframed });
    trim(slot === OWN ? 200 : 30);
  } else {
    timeline.steps[timeline.at] = { pieces, reframed: present?.reframed ?? false };
  }
  revision = Math.random();
  persist();
  changed.dispatchEvent(new Event("change"));
}

function persist() {
  if (timeline.steps.length) store.save(record).then(() => notify("storage", false), cannotStore);
}

/** @param {number} most */
function trim(most) {
  const { steps } = timeline;
  const seen = new Set();
  let [characters, first] = [0, steps.length];
  while (first > 0 && steps.length - first <= most && characters < MOST_CHARACTERS) {
    for (const piece of steps[--first].pieces) {
      if (!seen.has(piece)) characters += piece.text.length;
      seen.add(piece);
    }
  }
  steps.splice(0, first);
  timeline.at -= first;
}

// A new tab starts from the one that was used last, which looking at it also counts as.
addEventListener("focus", persist);
