// A picture's stack of canvases, one a layer. The mark in hand is painted where the pointer is.

import { indices } from "./handles.js";
import { paintLabel, paintMarks, paintPath, vertices } from "./paint.js";

/** @import * as T from "./types.js" */
/** @import {Handle} from "./handles.js" */

export class Stack {
  /** @type {{canvas: HTMLCanvasElement, shapes: T.Shape[]}[]} */
  #layers = [];
  /** @type {{handle: Handle, at: T.Pair} | undefined} */
  #held;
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

  /** @param {(T.Shape[] | null)[]} layers Only those are painted that are not there already. */
  show(layers) {
    for (const { canvas } of this.#layers.splice(layers.length)) canvas.remove();
    while (this.#layers.length < layers.length) {
      const canvas = this.element.appendChild(document.createElement("canvas"));
      this.#layers.push({ canvas, shapes: [] });
    }
    layers.forEach((layer, at) => {
      if (!layer || layer === this.#layers[at].shapes) return;
      this.#layers[at].shapes = layer;
      this.#paint(at);
    });
  }

  repaint() {
    this.#layers.forEach((_, at) => this.#paint(at));
  }

  /**
   * Let a mark follow the pointer at once, however slow the network is.
   * @param {Handle} handle
   * @param {T.Pair} at
   */
  hold(handle, at) {
    const grabbed = this.#held?.handle !== handle;
    this.#held = { handle, at };
    this.#paintWith(handle, grabbed);
  }

  /** @param {Handle} handle */
  release(handle) {
    if (this.#held?.handle !== handle) return;
    this.#held = undefined;
    this.#paintWith(handle, true);
  }

  /**
   * @param {Handle} handle
   * @param {boolean} itsOwnLayerToo
   */
  #paintWith(handle, itsOwnLayerToo) {
    this.#layers.forEach(({ shapes }, at) => {
      if (at === this.#layers.length - 1 || (itsOwnLayerToo && shapes.includes(handle.shape))) this.#paint(at);
    });
  }

  /**
   * Which of some marks is in hand, or −1.
   * @param {T.Marks} marks
   */
  #inHand(marks) {
    const handle = this.#held?.handle;
    if (!handle || JSON.stringify(marks.grab) !== JSON.stringify(handle.shape.grab)) return -1;
    return handle.index === undefined ? 0 : indices(marks).indexOf(handle.index);
  }

  /** @param {number} at */
  #paint(at) {
    const { canvas, shapes } = this.#layers[at];
    const context = this.#cleared(canvas);
    /** @type {T.Marks[]} */
    const following = [];
    for (const shape of shapes) {
      if (shape.is === "Path") paintPath(context, shape);
      else if (shape.is === "Label") paintLabel(context, shape, this.family);
      else {
        const skipped = this.#inHand(shape);
        if (skipped >= 0) following.push(shape);
        paintMarks(context, shape, vertices(shape), skipped);
      }
    }
    if (!this.#held || at < this.#layers.length - 1) return;
    const { handle, at: place } = this.#held;
    if (!following.length && handle.shape.is === "Marks") following.push(handle.shape);
    for (const marks of following) paintMarks(context, marks, place);
  }

  /** @param {HTMLCanvasElement} canvas */
  #cleared(canvas) {
    const ratio = devicePixelRatio;
    const [width, height] = this.size.map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    }
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width / ratio, height / ratio);
    context.lineJoin = "round";
    return context;
  }
}
