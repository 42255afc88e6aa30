// Plotly charts. They are slower than the board, so each asks for the newest figure when it has
// time: a coarse one while the scene is changing, and a fine one at rest.

import * as link from "./link.js";
import { moved } from "./orbit.js";

/** @import * as T from "./types.js" */
/**
 * @typedef {{react: (element: HTMLElement, figure: T.Figure) => Promise<unknown>,
 *   relayout: (element: HTMLElement, changes: object) => Promise<unknown>,
 *   toImage: (figure: T.Figure, options: object) => Promise<string>,
 *   Plots: {resize: (element: HTMLElement) => void}}} Plotly
 * `owed` is the figure that it still lacks; `free` says that it has rested from the last one.
 * @typedef {{element: HTMLElement, node: T.Chart, plotly: Plotly, free: boolean,
 *   owed: "coarse" | "fine" | null, figure?: T.Figure}} Slot
 */

const REST_MS = 400;
const LONGEST_WAIT_MS = 700;
export const PLOTLY = new URL("../plotly.js", import.meta.url);

/** @type {Map<string, Slot>} The charts on screen. */
export const visible = new Map();
/** @type {Map<string, T.Figure>} The server does not send the same figure twice. */
const figures = new Map();
/** @type {Promise<Plotly> | undefined} */
let loading;
let [atRest, restTimer] = [true, 0];

const wake = () => link.report({});

function awaitRest() {
  clearTimeout(restTimer);
  restTimer = setTimeout(() => ((atRest = true), wake()), REST_MS);
}

/** @returns {Promise<Plotly>} */
export function load() {
  return (loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: PLOTLY.href });
    script.onload = () => resolve(Reflect.get(window, "Plotly"));
    script.onerror = () => {
      loading = undefined;
      setTimeout(() => resolve(load()), LONGEST_WAIT_MS); // The server may be restarting.
    };
    document.head.append(script);
  }));
}

/**
 * The charts to ask for now, and for each whether it should be fine.
 * @param {boolean} changing Whether the request may change what they show.
 * @param {boolean} done
 */
export function wishes(changing, done) {
  if (changing && visible.size) {
    atRest = done;
    awaitRest();
    for (const slot of visible.values()) slot.owed = "coarse";
  }
  const asking = [...visible].filter(
    ([, { free, owed }]) => free && (owed === "coarse" || (owed && atRest)),
  );
  for (const [, slot] of asking) [slot.free, slot.owed] = [false, atRest ? null : "fine"];
  return asking.length ? Object.fromEntries(asking.map(([name]) => [name, atRest])) : undefined;
}

/** What was asked of a broken socket will not come. */
export function forgetWishes() {
  for (const slot of visible.values()) slot.free = true;
}

/** @param {Record<string, T.Figure | null>} changes */
export function showFigures(changes) {
  for (const [name, figure] of Object.entries(changes)) {
    if (figure) figures.set(name, figure);
    const slot = visible.get(name);
    if (slot) draw(slot, figures.get(name));
  }
}

/**
 * @param {Slot} slot
 * @param {T.Figure} [figure]
 */
async function draw(slot, figure) {
  let pause = 0;
  try {
    if (!figure || figure === slot.figure) return;
    slot.figure = figure;
    const began = performance.now();
    await slot.plotly.react(slot.element, asSeen(figure, slot.element));
    if (slot.node.spatial) await new Promise(requestAnimationFrame);
    if (!atRest) awaitRest(); // While the page was busy with this, the hand could not be heard.
    slot.element.dispatchEvent(new Event("lab-drawn", { bubbles: true }));
    pause = Math.min((performance.now() - began) * (1 / slot.node.duty - 1), LONGEST_WAIT_MS);
  } finally {
    setTimeout(() => ((slot.free = true), wake()), pause);
  }
}

/**
 * A figure with the camera that a chart has now. Plotly's own memory of it misses the last turn of
 * the wheel, and all that fingers do.
 * @param {T.Figure} figure
 * @param {HTMLElement} element
 */
export function asSeen(figure, element) {
  const camera = cameraOf(element);
  const scene = Reflect.get(figure.layout, "scene");
  return camera ? { ...figure, layout: { ...figure.layout, scene: { ...scene, camera } } } : figure;
}

/**
 * @param {HTMLElement} element
 * @returns {import("./orbit.js").Camera | undefined}
 */
const cameraOf = (element) => Reflect.get(element, "_fullLayout")?.scene?._scene?.getCamera();

/**
 * @param {HTMLElement} element
 * @param {KeyboardEvent} event
 */
async function turn(element, event) {
  const present = cameraOf(element);
  const camera = present && moved(present, event);
  if (!camera) return;
  event.preventDefault();
  await (await load()).relayout(element, { "scene.camera": camera });
}

export function hasWebGL() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** @returns {T.Widget<T.Chart>} */
export function chart() {
  const element = document.createElement("div");
  const inner = element.appendChild(document.createElement("div"));
  /** @type {T.Chart} */
  let node;

  // This also hears of the element's leaving the page, as a size of zero.
  new ResizeObserver(async () => {
    if (!inner.hasChildNodes() && node.spatial && !hasWebGL()) return link.report({ webgl: false });
    const plotly = await load();
    const known = visible.get(node.name)?.element === inner;
    if (!element.offsetWidth) return known && visible.delete(node.name);
    if (inner.hasChildNodes()) plotly.Plots.resize(inner);
    if (!known)
      visible.set(node.name, { element: inner, node, plotly, free: true, owed: "coarse" });
    wake();
  }).observe(element);

  element.onkeydown = (event) => turn(inner, event);

  return {
    element,
    update(fresh) {
      node = fresh;
      if (node.spatial) Object.assign(element, { tabIndex: 0, ariaDescription: node.description });
    },
  };
}
