// Buttons, and the state that only the browser has: which tool is in hand.

import * as history from "./history.js";
import * as link from "./link.js";

/** @import * as T from "./types.js" */

/** The tool, where a number is a class to place; and the class that was chosen last. */
export const hand = { tool: /** @type {string | number} */ (0), label: 0 };

/** @type {WeakMap<Element, T.Button>} */
const nodes = new WeakMap();

/** @type {Record<string, (argument: number) => void>} */
export const COMMANDS = {
  undo: () => link.travel(-1),
  redo: () => link.travel(1),
  place: () => link.perform({ type: "AddPoint", label: hand.label }),
};

const buttons = () => [...document.querySelectorAll(".lab .Button")];

/** Where no tools are offered, the hand moves things. */
export const toolInHand = () => (document.querySelector(".lab .tools") ? hand.tool : "move");

/** @param {string | number} tool */
export function pick(tool) {
  if (!buttons().some((element) => nodes.get(element)?.tool === tool)) return false;
  hand.tool = tool;
  if (typeof tool === "number") hand.label = tool;
  buttons().forEach(refresh);
  return true;
}

/** @param {Element} element */
function refresh(element) {
  const node = nodes.get(element);
  if (!node) return;
  const pressed = node.tool === undefined ? node.pressed : node.tool === hand.tool;
  const travel = node.command === "undo" ? -1 : node.command === "redo" ? 1 : 0;
  element.ariaPressed = pressed === undefined ? null : String(pressed);
  // Not `disabled`, which would drop the keyboard's focus at the end of the history.
  element.ariaDisabled = node.disabled || (travel && !history.canTravel(travel)) ? "true" : null;
  element.classList.toggle("loaded", node.tool === hand.label && hand.tool === "spray");
}

/**
 * A part that comes back from another page may have missed changes of the history or the tool.
 * @param {HTMLElement} holder
 */
export const refreshButtons = (holder) => holder.querySelectorAll(".Button").forEach(refresh);

history.changed.addEventListener("change", () =>
  // Once the frame is in place: the step may have taken the class in hand away.
  queueMicrotask(() => {
    const tools = buttons().map((element) => nodes.get(element)?.tool);
    if (tools.includes(0) && !tools.includes(hand.label)) {
      hand.label = 0;
      if (typeof hand.tool === "number") hand.tool = 0;
    }
    buttons().forEach(refresh);
  }),
);

/**
 * @param {(parent: HTMLElement, nodes: T.Node[]) => void} render
 * @returns {T.Widget<T.Button>}
 */
export function button(render) {
  const element = Object.assign(document.createElement("button"), { type: "button" });
  element.onclick = () => {
    const node = nodes.get(element);
    if (!node || node.disabled) return;
    if (node.edit) link.perform(node.edit, { source: element });
    if (node.command) COMMANDS[node.command](node.argument ?? 0);
    if (node.tool !== undefined) pick(node.tool);
  };
  return {
    element,
    update(node) {
      nodes.set(element, node);
      render(element, node.children);
      refresh(element);
    },
  };
}
