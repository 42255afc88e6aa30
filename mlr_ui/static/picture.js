// A picture: its canvases, and over them the plot area that takes the pointer and the keys.

import { Stack } from "./canvas.js";
import { listenToKeys } from "./keys.js";
import * as link from "./link.js";
import { listenToPointers } from "./pointers.js";

/** @import * as T from "./types.js" */

/** @type {Map<string, Omit<T.Drawing, "layers"> & {layers: T.Shape[][]}>} The server sends only what changed, so each is kept whole. */
const drawings = new Map();
/** @type {Map<Element, {name: string, stack: Stack, area: HTMLElement}>} The pictures on screen. */
const visible = new Map();

/** @param {Record<string, T.Drawing>} changes */
export function showDrawings(changes) {
  for (const [name, drawing] of Object.entries(changes)) {
    const before = drawings.get(name)?.layers;
    drawings.set(name, {
      ...drawing,
      layers: drawing.layers.map((layer, at) => layer ?? before?.[at] ?? []),
    });
  }
  visible.forEach(show);
}

/** @param {{name: string, stack: Stack, area: HTMLElement}} picture */
function show({ name, stack, area }) {
  const { layers = [], paper = "", plot } = drawings.get(name) ?? {};
  stack.show(layers, paper);
  if (area.dataset.plot === String(plot)) return;
  area.dataset.plot = String(plot);
  const [left, top, width, height] = (plot ?? [0, 0, 0, 0]).map((value) => `${value}px`);
  Object.assign(area.style, { left, top, width, height });
}

function repaintAll() {
  visible.forEach(({ stack }) => stack.repaint());
}
document.fonts.addEventListener("loadingdone", repaintAll);

// The window may be zoomed, or dragged from a laptop's screen to the projector.
(function followDensity() {
  repaintAll();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, {
    once: true,
  });
})();

/** @returns {T.Widget<T.Picture>} */
export function picture() {
  const element = document.createElement("div");
  const area = element.appendChild(
    Object.assign(document.createElement("div"), { className: "plot" }),
  );
  const stack = new Stack(element);
  let name = "";

  // This also hears of the element's leaving the page, as a size of zero.
  new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map((side) =>
      Math.min(Math.floor(side), 4000),
    );
    if (width) {
      visible.set(element, { name, stack, area });
      stack.size = [width, height];
      stack.family = getComputedStyle(element).fontFamily;
      stack.repaint();
    } else visible.delete(element);
    link.report({
      sizes: Object.fromEntries([...visible.values()].map(({ name, stack }) => [name, stack.size])),
    });
  }).observe(element);

  return {
    element,
    update(node) {
      if (!name) {
        listenToPointers(area, stack, Boolean(node.board));
        if (node.board) listenToKeys(area);
      }
      if (node.board) describe(area, node);
      name = node.name;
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
