// The keyboard: on the board, and undo anywhere on the page.

import { hand, pick } from "./buttons.js";
import { stride } from "./fields.js";
import * as link from "./link.js";

/** @import {Edit, Pair} from "./types.js" */

/** @type {Record<string, Pair>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** @type {Record<string, Edit>} */
const EDITS = {
  delete: { type: "EraseSelected" },
  backspace: { type: "EraseSelected" },
  escape: { type: "MoveProbe" },
  n: { type: "SelectNext", by: 1 },
  p: { type: "SelectNext", by: -1 },
  "+": { type: "Pan", zoom: 1.25 },
  "=": { type: "Pan", zoom: 1.25 },
  "-": { type: "Pan", zoom: 0.8 },
  0: { type: "FitView" },
};

/**
 * @param {KeyboardEvent} event
 * @returns {Edit | undefined}
 */
function editFor(event) {
  const [arrow, command] = [ARROWS[event.key], event.ctrlKey || event.metaKey];
  if (arrow && command) return { type: "Pan", at: arrow.map((part) => 0.5 - part / 16) };
  if (arrow) return { type: "Nudge", by: arrow.map((part) => part * stride(event)) };
  if (command) return undefined;
  if (event.key === "Enter" || event.key === " ") return { type: "AddPoint", label: hand.label };
  if (/^[1-8]$/.test(event.key) && pick(Number(event.key) - 1))
    return { type: "Relabel", label: hand.label };
  return EDITS[event.key.toLowerCase()];
}

/** @param {HTMLElement} area */
export function listenToKeys(area) {
  // A key that is held down makes one gesture.
  let pressed = false;
  area.onkeydown = (event) => {
    const edit = editFor(event);
    if (!edit) return;
    event.preventDefault();
    link.letGo();
    if (pressed && !event.repeat) link.finish();
    pressed = true;
    link.add(edit);
  };
  area.onkeyup = area.onblur = () => {
    if (pressed) link.finish();
    pressed = false;
  };
}

document.addEventListener("keydown", (event) => {
  const [key, target] = [event.key?.toLowerCase(), event.target];
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  // Text that is being typed has the browser's own undo.
  const writing =
    target instanceof Element &&
    target.matches("textarea, input[type=text]:not(.Field), [data-typing]");
  if (writing) return;
  event.preventDefault();
  link.travel(key === "y" || event.shiftKey ? 1 : -1);
});
