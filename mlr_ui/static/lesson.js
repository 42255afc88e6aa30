// The way through a lesson: which step is shown, the clicker's keys, presenting, and progress.

import { COMMANDS } from "./buttons.js";
import * as history from "./history.js";
import * as link from "./link.js";
import { notify } from "./notices.js";

/** @import * as T from "./types.js" */
/**
 * See mlr_ui/lessons/__init__.py. A step has a slot for each of its stages.
 * @typedef {{id: string, steps: {id: string, asks: boolean, slots: history.Slot[]}[]}} Outline
 */

const PREFIX = "#step=";
/** @type {Record<string, number>} */
const KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };

/** @type {Outline | undefined} */
let outline;
let [at, stage, pick] = [0, 0, /** @type {number | null} */ (null)];
let progress = { version: 1, step: "", solved: /** @type {string[]} */ ([]) };

export const slot = () => outline?.steps[at].slots[stage] ?? history.OWN;
export const stepShown = () => outline?.steps[at].id ?? "";
const storageKey = () => `softmax-lab-lesson-${outline?.id}`;
const presenting = () => document.documentElement.classList.contains("lab-presenting");
const nextButton = () =>
  /** @type {HTMLElement | null} */ (document.querySelector(".heading :is(.next, .reveal)"));
const indexOf = (/** @type {string} */ id) => outline?.steps.findIndex((s) => s.id === id) ?? -1;
const linked = () =>
  location.hash.startsWith(PREFIX) ? indexOf(location.hash.slice(PREFIX.length)) : -1;

/** @param {Outline} given */
export function begin(given) {
  const known = JSON.stringify(given) === JSON.stringify(outline);
  outline = given;
  if (known) return;
  progress = { ...progress, ...stored() };
  go(Math.max(linked() < 0 ? indexOf(progress.step) : linked(), 0));
}

export function end() {
  outline = undefined;
  if (presenting()) present(false);
}

/** @returns {Partial<typeof progress>} */
function stored() {
  try {
    const { step, solved } = JSON.parse(localStorage.getItem(storageKey()) ?? "");
    // Another tab may have solved more since.
    return { step, solved: [...new Set([...solved.map(String), ...progress.solved])] };
  } catch {
    return {};
  }
}

/**
 * @param {number} index
 * @param {number} [toStage]
 * @param {number | null} [picked]
 */
function go(index, toStage = 0, picked = null) {
  const step = outline?.steps[index];
  if (!step) return;
  // What has the focus may be about to leave the page.
  const leaving = index !== at || (step.asks && toStage !== stage);
  if (leaving && document.activeElement?.closest(".lesson .columns")) nextButton()?.focus();
  [at, stage, pick] = [index, Math.min(toStage, step.slots.length - 1), picked];
  progress = { ...progress, ...stored(), step: step.id };
  link.showSlot(slot());
  const solved = progress.solved.filter((id) => indexOf(id) >= 0);
  link.report({ place: { step: step.id, stage, pick, solved, presenting: presenting() } });
  if (!location.hash || location.hash.startsWith(PREFIX))
    window.history.replaceState(window.history.state, "", PREFIX + step.id);
  try {
    localStorage.setItem(storageKey(), JSON.stringify(progress));
  } catch {
    notify("storage", true);
  }
}

/**
 * On to the answer or the next step, or back. An exercise's solution is never on the way.
 * @param {number} by
 */
function advance(by) {
  const steps = outline?.steps ?? [];
  if (steps[at]?.asks && stage + by in steps[at].slots) go(at, stage + by);
  else go(at + by, by < 0 && steps[at + by]?.asks ? 1 : 0);
}

/** @param {boolean} on */
function present(on) {
  const root = document.documentElement;
  root.classList.toggle("lab-presenting", on);
  go(at, stage, pick);
  dispatchEvent(new Event("resize")); // The type has another size now.
  // Where full screen is refused, as in a frame, the large type still serves.
  if (on) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @type {typeof COMMANDS} */
const commands = {
  next: () => advance(1),
  previous: () => advance(-1),
  step: (index) => go(index),
  stage: (chosen) => go(at, chosen),
  pick: (option) => go(at, 1, option),
  reset() {
    const [first, ...later] = outline?.steps[at].slots ?? [];
    go(at);
    for (const slot of [...later.filter(({ name }) => name !== first.name), first])
      link.perform({ type: "Open", pieces: slot.pieces }, { slot });
  },
  present: () => present(!presenting()),
  playground() {
    const door = /** @type {HTMLElement} */ (document.querySelector(".st-key-backstage a"));
    const step = slot();
    link.finish(() => {
      // After a double click the door may be gone, and would then load the whole app anew.
      if (!door.isConnected) return;
      link.perform({ type: "Open", pieces: history.piecesOf(step) }, { slot: history.OWN });
      door.click();
    });
  },
};
Object.assign(COMMANDS, commands);

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
addEventListener("hashchange", () => (linked() < 0 ? go(at, stage, pick) : go(linked())));
// Captured, so that a cell, a slider or the list of steps never takes a clicker's key for itself.
addEventListener(
  "keydown",
  (event) => {
    const focus = document.activeElement;
    if (outline && event.key === "Escape" && !focus?.closest(".plot, input")) present(false);
    const taken =
      event.key?.startsWith("Arrow") &&
      focus?.closest(".plot, input, select, textarea, [role=dialog]");
    if (!outline || !(event.key in KEYS) || taken || event.altKey || event.ctrlKey) return;
    event.preventDefault();
    event.stopPropagation();
    // What was typed is sent on leaving its field, and belongs to this step.
    if (focus instanceof HTMLInputElement) nextButton()?.focus();
    advance(KEYS[event.key]);
  },
  true,
);

/** @returns {T.Widget<T.Solved>} */
export function solved() {
  return {
    element: document.createElement("span"),
    update({ name }) {
      // Between two steps, a frame can show the one's task with the other's scene.
      const settled = history.slot.name === slot().name && indexOf(name) === at && stage < 2;
      if (!settled || progress.solved.includes(name)) return;
      progress.solved.push(name);
      go(at, stage, pick);
    },
  };
}

/** @returns {T.Widget<T.Formula>} */
export function formula() {
  const element = document.createElement("div");
  /** @type {T.Formula} */
  let node;

  function copy() {
    const original = document.querySelector(
      `.st-key-formula-${node.name} :is(.katex-display, .katex-error)`,
    );
    if (!original) return outline && setTimeout(copy, 50); // KaTeX loads late.
    element.replaceChildren(original.cloneNode(true));
    for (const part of element.querySelectorAll("span"))
      part.style.color = node.colours[part.style.color] ?? part.style.color;
  }

  return { element, update: (fresh) => ((node = fresh), copy()) };
}
