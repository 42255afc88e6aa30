// A picture: its canvases, and over them the plot area that takes the pointer and the keys.

import { Stack } from "./canvas.js";
import { listenToKeys } from "./keys.js";
import * as link from "./link.js";
import { listenToPointers } from "./pointers.js";

/** @import * as T from "./types.js" */

/** @type {WeakMap<Element, Stack>} */
const stacks = new WeakMap();

function repaintAll() {
  for (const element of document.querySelectorAll(".lab .Picture")) stacks.get(element)?.repaint();
}
document.fonts.addEventListener("loadingdone", repaintAll);

// The window may be zoomed, or dragged from a laptop's screen to the projector.
(function followDensity() {
  repaintAll();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
})();

/** @returns {T.Widget<T.Picture>} */
export function picture() {
  const element = document.createElement("div");
  const area = element.appendChild(Object.assign(document.createElement("div"), { className: "plot" }));
  const stack = new Stack(element);
  stacks.set(element, stack);
  /** @type {T.Picture | undefined} */
  let shown;

  new ResizeObserver(([{ contentRect }]) => {
    if (!shown || !contentRect.width) return;
    const [width, height] = [contentRect.width, contentRect.height].map((side) => Math.min(Math.floor(side), 4000));
    stack.size = [width, height];
    stack.family = getComputedStyle(element).fontFamily;
    stack.repaint();
    link.reportSize(shown.name, stack.size);
  }).observe(element);

  return {
    element,
    update(node) {
      if (!shown) {
        listenToPointers(area, stack, Boolean(node.board));
        if (node.board) listenToKeys(area);
      }
      if (node.board) describe(area, node);
      if (String(node.plot) !== String(shown?.plot)) {
        const [left, top, width, height] = (node.plot ?? [0, 0, 0, 0]).map((value) => `${value}px`);
        Object.assign(area.style, { left, top, width, height });
      }
      shown = node;
      stack.show(node.children ?? []);
    },
  };
}

/**
 * @param {HTMLElement} area
 * @param {T.Picture} node
 */
function describe(area, node) {
  const attributes = {
    "data-testid": node.name,
    role: "application",
    tabindex: "0",
    "aria-label": node.label ?? "",
    "aria-description": node.description ?? "",
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (area.getAttribute(name) !== value) area.setAttribute(name, value);
  }
}
