// Brings the page's elements up to date with a frame's nodes. All text is set as text.

import { button } from "./buttons.js";
import { chart } from "./charts.js";
import { choice, field, slider } from "./fields.js";
import { formula, solved } from "./lesson.js";
import { bytes } from "./paint.js";
import { picture } from "./picture.js";
import { ticker } from "./ticker.js";

/** @import * as T from "./types.js" */

/** @type {WeakMap<Element, {widget: T.Widget<any>, node?: T.Node}>} */
const made = new WeakMap();

const ANNOUNCE_AFTER_MS = 400;
const ATTRIBUTES = /** @type {const} */ ([
  ["label", "aria-label"],
  ["tip", "title"],
  ["role", "role"],
  ["testid", "data-testid"],
]);

/** @type {Record<T.Node["is"], () => T.Widget<any>>} */
const WIDGETS = {
  Box: box,
  Text: text,
  Symbol: icon,
  Bar: bar,
  Thumbnail: thumbnail,
  Button: () => button(render),
  Field: field,
  Slider: slider,
  Choice: choice,
  Picture: picture,
  Chart: chart,
  Ticker: ticker,
  Formula: formula,
  Solved: solved,
  Announcement: announcement,
};

/**
 * Make an element's children show some nodes. Null leaves a child as it is.
 * @param {HTMLElement} parent
 * @param {(T.Node | null)[]} nodes
 */
export function render(parent, nodes) {
  nodes.forEach((node, at) => {
    if (!node) return;
    const child = parent.children[at];
    let entry = child && made.get(child);
    if (!entry || identity(entry.node) !== identity(node)) {
      entry = { widget: WIDGETS[node.is]() };
      made.set(entry.widget.element, entry);
      if (child) child.replaceWith(entry.widget.element);
      else parent.append(entry.widget.element);
    }
    dress(entry.widget.element, node, entry.node);
    entry.node = node;
    entry.widget.update(node);
  });
  while (parent.children.length > nodes.length) parent.lastElementChild?.remove();
}

/** @param {T.Node} [node] */
const identity = (node) => (node && "name" in node ? node.name : node?.is);

/**
 * @param {HTMLElement} element
 * @param {T.Node} node
 * @param {T.Node} [old]
 */
function dress(element, node, old) {
  if (!old || node.style !== old.style) element.className = `${node.is} ${node.style ?? ""}`;
  if (node.colour !== old?.colour) element.style.setProperty("--colour", node.colour ?? null);
  for (const [property, attribute] of ATTRIBUTES) {
    const value = node[property];
    if (value === old?.[property]) continue;
    if (value) element.setAttribute(attribute, value);
    else element.removeAttribute(attribute);
  }
}

/** @returns {T.Widget<T.Box>} */
function box() {
  const element = document.createElement("div");
  return { element, update: (node) => render(element, node.children) };
}

/** @returns {T.Widget<T.Text>} */
function text() {
  const element = document.createElement("span");
  const content = element.appendChild(new Text());
  return { element, update: (node) => (content.data = node.text) };
}

/** @returns {T.Widget<T.Announcement>} */
function announcement() {
  const element = Object.assign(document.createElement("span"), { role: "status" });
  let timer = 0;
  return {
    element,
    update(node) {
      clearTimeout(timer);
      timer = setTimeout(() => (element.textContent = node.text), ANNOUNCE_AFTER_MS);
    },
  };
}

/** @returns {T.Widget<T.Icon>} */
function icon() {
  const element = document.createElement("span");
  element.innerHTML = '<svg viewBox="-12 -12 24 24" aria-hidden="true"><path/></svg>';
  return {
    element,
    update(node) {
      element.role = node.label ? "img" : null;
      element.querySelector("path")?.setAttribute("d", node.path);
    },
  };
}

/** @returns {T.Widget<T.Bar>} */
function bar() {
  const element = document.createElement("span");
  return {
    element,
    update: (node) => element.style.setProperty("--share", `${100 * node.share}%`),
  };
}

/**
 * An image, since each canvas on the page would be handed to the compositor again on every frame.
 * @returns {T.Widget<T.Thumbnail>}
 */
function thumbnail() {
  const element = Object.assign(document.createElement("img"), { alt: "", draggable: false });
  return {
    element,
    update(node) {
      const values = new Int8Array(bytes(node.values).buffer);
      const side = Math.sqrt(values.length);
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const image = new ImageData(side, side);
      values.forEach((value, at) =>
        image.data.set(value < 0 ? [232, 150, 30, -2 * value] : [100, 112, 140, 2 * value], 4 * at),
      );
      canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
      element.src = canvas.toDataURL();
    },
  };
}
