// A picture's stack of canvases, one a layer, and a small one for the mark in hand.

import { indices } from "./handles.js";
import { paintLabel, paintMarks, paintPath, vertices } from "./paint.js";

/** @import * as T from "./types.js" */
/** @import {Handle} from "./handles.js" */
/** @typedef {{canvas: HTMLCanvasElement, shapes: T.Shape[]}} Layer */

const HAND_PX = 96;

export class Stack {
  /** @type {Layer[]} */
  #layers = [];
  /** @type {Handle | undefined} */
  #held;
  #hand = Object.assign(document.createElement("canvas"), { className: "hand" });
  #paper = "";
  /** @type {T.Pair} */
  size = [0, 0];
  family = "sans-serif";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  get shapes() {
    return this.#layers.flatMap((layer) => layer.shapes);
  }

  /**
   * Paint the layers that are not there already.
   * @param {T.Shape[][]} layers
   * @param {string} paper The colour under the lowest, which is opaque since that is quicker.
   */
  show(layers, paper) {
    this.#paper = paper;
    for (const { canvas } of this.#layers.splice(layers.length)) canvas.remove();
    while (this.#layers.length < layers.length) {
      const canvas = this.element.appendChild(document.createElement("canvas"));
      canvas.getContext("2d", { alpha: this.#layers.length > 0 });
      this.#layers.push({ canvas, shapes: [] });
    }
    this.#layers.forEach((layer, at) => {
      const [before, shapes] = [layer.shapes, layers[at]];
      if (shapes === before) return;
      layer.shapes = shapes;
      const inHandOnly =
        this.#held && at > 0 && this.#notInHand(shapes) === this.#notInHand(before);
      if (!inHandOnly) this.#paint(layer);
    });
    if (this.#held) this.#paintHand(this.#held);
  }

  repaint() {
    for (const layer of this.#layers) this.#paint(layer);
  }

  /**
   * Let a mark follow the pointer at once, however slow the network is.
   * @param {Handle} handle
   * @param {T.Pair} place
   */
  hold(handle, place) {
    const [x, y] = place.map(
      (at) => Math.round((at - HAND_PX / 2) * devicePixelRatio) / devicePixelRatio,
    );
    this.#hand.style.translate = `${x}px ${y}px`;
    if (this.#held === handle) return;
    this.#held = handle;
    this.element.append(this.#hand);
    this.#paintHand(handle);
    this.repaint();
  }

  /** @param {Handle} handle */
  release(handle) {
    if (this.#held !== handle) return;
    this.#held = undefined;
    this.#hand.remove();
    this.repaint();
  }

  /**
   * Which of a shape's marks is in hand, or −1.
   * @param {T.Shape} shape
   */
  #inHand(shape) {
    const held = this.#held;
    if (
      !held ||
      shape.is !== "Marks" ||
      JSON.stringify(shape.grab) !== JSON.stringify(held.shape.grab)
    )
      return -1;
    return held.index === undefined ? 0 : indices(shape).indexOf(held.index);
  }

  /** @param {T.Shape[]} shapes */
  #notInHand(shapes) {
    return JSON.stringify(
      shapes.filter(
        (shape) => this.#inHand(shape) < 0 || vertices(/** @type {T.Marks} */ (shape)).length > 2,
      ),
    );
  }

  /** @param {Handle} held */
  #paintHand(held) {
    const context = cleared(this.#hand, [HAND_PX, HAND_PX]);
    const newest = this.#layers.at(-1)?.shapes.filter((shape) => this.#inHand(shape) >= 0);
    for (const shape of newest?.length ? newest : [held.shape]) {
      if (shape.is === "Marks") paintMarks(context, shape, [HAND_PX / 2, HAND_PX / 2]);
    }
  }

  /** @param {Layer} layer */
  #paint(layer) {
    const context = cleared(layer.canvas, this.size, layer === this.#layers[0] ? this.#paper : "");
    for (const shape of layer.shapes) {
      if (shape.is === "Path") paintPath(context, shape);
      else if (shape.is === "Label") paintLabel(context, shape, this.family);
      else paintMarks(context, shape, vertices(shape), this.#inHand(shape));
    }
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {T.Pair} size In CSS pixels.
 * @param {string} [paper]
 */
function cleared(canvas, size, paper) {
  const ratio = devicePixelRatio;
  const [width, height] = size.map((side) => Math.round(side * ratio));
  if (
    canvas.width !== width ||
    canvas.height !== height ||
    canvas.dataset.ratio !== String(ratio)
  ) {
    Object.assign(canvas, { width, height }).dataset.ratio = String(ratio);
    Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.resetTransform();
  if (paper) context.fillStyle = paper;
  context[paper ? "fillRect" : "clearRect"](0, 0, width, height);
  context.scale(ratio, ratio);
  context.lineJoin = "round";
  return context;
}
