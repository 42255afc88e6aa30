// The scene and its undo history, as pieces of text that only the server interprets.

import { notify } from "./notices.js";
import * as store from "./store.js";

const MOST_STEPS = 200;
const MOST_CHARACTERS = 20e6;

/**
 * A piece is an object so that steps can share it, in IndexedDB too.
 * @typedef {{text: string}} Piece
 * @typedef {{pieces: Piece[], reframed: boolean}} Step
 */

/** @type {{steps: Step[], at: number}} */
let record = { steps: [], at: 0 };
export const changed = new EventTarget();

const cannotStore = () => notify("storage", true);

export async function load() {
  const found = await store.load().catch(cannotStore);
  if (!found) return;
  record = found;
  const sound = (/** @type {Step} */ step) =>
    Array.isArray(step?.pieces) && step.pieces.every((piece) => typeof piece?.text === "string");
  if (!Array.isArray(record.steps) || !record.steps[record.at] || !record.steps.every(sound))
    abandon();
}

/** Start anew, because the stored history cannot be read. */
export function abandon() {
  store.putAside(record).catch(cannotStore);
  record = { steps: [], at: 0 };
}

/** What to tell a server that knows nothing yet. */
export function opening() {
  const step = record.steps[record.at];
  return step && { pieces: step.pieces.map((piece) => piece.text) };
}

/** @param {number} by */
export function canTravel(by) {
  return record.at + by in record.steps;
}

/**
 * Undo (−1) or redo (+1), and return what to tell the server.
 * @param {number} by
 */
export function travel(by) {
  const [from, to] = [record.steps[record.at], record.steps[record.at + by]];
  record.at += by;
  const pieces = to.pieces.map((piece, at) => (piece === from.pieces[at] ? null : piece.text));
  return { pieces, undoing: true, reframed: (by < 0 ? from : to).reframed };
}

/** @param {import("./types.js").Saved} saved */
export function keep(saved) {
  const present = record.steps[record.at];
  const pieces = saved.pieces.map((text, at) => (text === null ? present.pieces[at] : { text }));
  if (saved.step && present) {
    record.steps.splice(++record.at, Infinity, { pieces, reframed: saved.reframed });
    trim();
  } else {
    record.steps[record.at] = { pieces, reframed: present?.reframed ?? false };
  }
  persist();
  changed.dispatchEvent(new Event("change"));
}

function persist() {
  if (record.steps.length) store.save(record).then(() => notify("storage", false), cannotStore);
}

function trim() {
  const seen = new Set();
  let [characters, first] = [0, record.steps.length];
  while (first > 0 && record.steps.length - first <= MOST_STEPS && characters < MOST_CHARACTERS) {
    for (const piece of record.steps[--first].pieces) {
      if (!seen.has(piece)) characters += piece.text.length;
      seen.add(piece);
    }
  }
  record.steps.splice(0, first);
  record.at -= first;
}

// A new tab starts from the one that was used last, which looking at it also counts as.
addEventListener("focus", persist);
