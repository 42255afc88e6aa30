// What a press means, by the tool in hand and the handle under it.

import { hand } from "./buttons.js";
import { indices } from "./handles.js";
import * as link from "./link.js";

/** @import * as T from "./types.js" */
/** @import {Handle} from "./handles.js" */
/** @import {Stack} from "./canvas.js" */
/**
 * Where a gesture happens. `spot` turns a picture's pixels into shares of its plot area.
 * @typedef {{stack: Stack, spot: (pixel: T.Pair) => T.Pair, inside: (pixel: T.Pair) => T.Pair,
 *   width: number}} Stage
 * A gesture is told of each move once the press has become a drag, or else of the click.
 * `stop` comes when the pointer lifts, and `shown` when the last frame has been painted.
 * @typedef {{move: (pixel: T.Pair) => void, click?: () => void, stop?: () => void,
 *   shown?: () => void}} Gesture
 */

/** Each brush's radius, as a share of the board's width. */
export const BRUSHES = /** @type {Record<string | number, number>} */ ({
  spray: 0.07,
  erase: 0.025,
});
const PUFF_MS = 70;
const DOUBLE_CLICK_MS = 400;
let lastClick = { pixel: [0, 0], time: -Infinity };

/**
 * @param {Stage} stage
 * @param {T.Pair} origin
 * @param {Handle | undefined} handle
 * @param {string | number | undefined} tool None, for a picture other than the board.
 * @returns {Gesture | undefined}
 */
export function begin(stage, origin, handle, tool) {
  if (tool === "spray") return spray(stage, origin);
  if (tool === "erase") return erase(stage, origin);
  const place = typeof tool === "number" ? placing(stage, origin, tool) : undefined;
  const background = place ?? (tool ? pan(stage, origin) : undefined);
  if (!handle?.shape.grab) return background;
  const { grab } = handle.shape;
  const click = () => {
    if (grab.type !== "MovePoint" && grab.type !== "MoveProbe") return background?.click?.();
    link.add({ ...grab, index: handle.index });
    if (place) link.add({ type: "Relabel", label: tool });
  };
  return { ...dragging(stage, origin, handle, grab), click };
}

/**
 * @param {Stage} stage
 * @param {T.Pair} origin
 * @param {Handle} handle
 * @param {T.Edit} edit
 * @returns {Gesture}
 */
function dragging({ stack, spot, inside }, origin, handle, edit) {
  const from = handle.centre ?? origin;
  return {
    move([x, y]) {
      const to = inside([from[0] + x - origin[0], from[1] + y - origin[1]]);
      link.drag({ ...edit, index: handle.index, origin: spot(from), at: spot(to) });
      if (handle.shape.is === "Marks" && !handle.shape.tied) stack.hold(handle, to);
    },
    shown: () => stack.release(handle),
  };
}

/**
 * A click places a point; a drag places one and carries it along.
 * @param {Stage} stage
 * @param {T.Pair} origin
 * @param {number} label
 * @returns {Gesture}
 */
function placing(stage, origin, label) {
  const edit = { type: "AddPoint", label, at: stage.spot(origin) };
  let [placed, carrying, lifted] = [false, /** @type {Gesture | undefined} */ (undefined), false];
  const pickUp = (/** @type {boolean} */ refused) => {
    // The new point is the selected one, which is the last point to be painted.
    const shape = stage.stack.shapes.findLast((shape) => shape.is === "Marks" && shape.indices);
    if (lifted || refused || shape?.is !== "Marks" || !shape.grab) return;
    carrying = dragging(stage, origin, { shape, index: indices(shape)[0] }, shape.grab);
  };
  return {
    click() {
      // The second half of a double click can come before the first one's point is there to hit.
      const { pixel, time } = lastClick;
      lastClick = { pixel: origin, time: performance.now() };
      const near = Math.hypot(origin[0] - pixel[0], origin[1] - pixel[1]) < 3;
      if (!near || lastClick.time - time > DOUBLE_CLICK_MS) link.add(edit);
    },
    move(pixel) {
      if (!placed) {
        link.add({ type: "MoveProbe" }); // Should the point be refused, no other is selected.
        link.add(edit, { after: pickUp });
      }
      placed = true;
      if (carrying) carrying.move(pixel);
      else link.drag({ type: "MovePoint", at: stage.spot(stage.inside(pixel)) });
    },
    stop: () => (lifted = true),
    shown: () => carrying?.shown?.(),
  };
}

/**
 * @param {Stage} stage
 * @param {T.Pair} origin
 * @returns {Gesture}
 */
export function pan({ spot }, origin) {
  let last = origin;
  return {
    move(pixel) {
      link.add({ type: "Pan", origin: spot(last), at: spot(pixel) });
      last = pixel;
    },
    click: () => link.add({ type: "MoveProbe" }),
  };
}

/**
 * @param {Stage} stage
 * @param {T.Pair} origin
 * @returns {Gesture}
 */
function spray({ spot, width }, origin) {
  let [at, last] = [origin, origin];
  const puff = (count = 1) => {
    const seed = Math.floor(Math.random() * 2 ** 31);
    link.add({
      type: "Spray",
      label: hand.label,
      at: spot((last = at)),
      radius: BRUSHES.spray,
      count,
      seed,
    });
  };
  puff(3);
  const timer = setInterval(puff, PUFF_MS);
  return {
    move(pixel) {
      at = pixel;
      if (Math.hypot(at[0] - last[0], at[1] - last[1]) > (width * BRUSHES.spray) / 4) puff();
    },
    stop: () => clearInterval(timer),
  };
}

/**
 * @param {Stage} stage
 * @param {T.Pair} origin
 * @returns {Gesture}
 */
function erase({ spot }, origin) {
  let last = origin;
  const move = (/** @type {T.Pair} */ pixel) => {
    link.add({ type: "Erase", origin: spot(last), at: spot(pixel), radius: BRUSHES.erase });
    last = pixel;
  };
  move(origin);
  return { move };
}
