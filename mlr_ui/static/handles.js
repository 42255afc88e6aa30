// Finds the shape under a pointer.

import { clamp } from "./clamp.js";
import { bytes, runs, vertices } from "./paint.js";

/** @import * as T from "./types.js" */
/**
 * A shape that can be dragged or has a tip; for a mark, also its index and its centre.
 * @typedef {{shape: T.Path | T.Marks, index?: number, centre?: T.Pair}} Handle
 */

/** @param {T.Marks} marks */
export const indices = (marks) => new Uint32Array(bytes(marks.indices ?? "").buffer);

/**
 * The nearest mark within reach, or else the nearest line. Of equals, the one painted last.
 * @param {T.Shape[]} shapes
 * @param {T.Pair} pointer
 * @param {number} reach
 * @returns {Handle | undefined}
 */
export function handleAt(shapes, pointer, reach) {
  const marks = shapes.filter((shape) => shape.is === "Marks");
  const paths = shapes.filter((shape) => shape.is === "Path");
  /** @param {(shape: T.Placed) => unknown} counts */
  const nearest = (counts) =>
    nearestMark(marks.filter(counts), pointer, reach) ??
    nearestLine(paths.filter(counts), pointer, reach + 3);
  // What only has a tip, such as a pinned boundary, must not shield what can be dragged.
  return nearest((shape) => shape.grab) ?? nearest((shape) => shape.tip);
}

/**
 * @param {T.Marks[]} candidates
 * @param {T.Pair} pointer
 * @param {number} reach
 * @returns {Handle | undefined}
 */
function nearestMark(candidates, [x, y], reach) {
  let [best, found] = [Infinity, /** @type {[T.Marks, number] | undefined} */ (undefined)];
  for (const marks of candidates.filter((marks) => marks.fill)) {
    const xy = vertices(marks);
    for (let at = 0; at < xy.length; at += 2) {
      const distance = Math.hypot(xy[at] - x, xy[at + 1] - y);
      if (distance > marks.size + reach) continue;
      // A lone handle, such as the probe, must stay within reach amid thousands of points.
      const rank = marks.indices ? distance : distance - 0.7 * marks.size;
      if (rank <= best) [best, found] = [rank, [marks, at]];
    }
  }
  if (!found) return undefined;
  const [shape, at] = found;
  const xy = vertices(shape);
  return { shape, index: indices(shape)[at / 2], centre: [xy[at], xy[at + 1]] };
}

/**
 * @param {T.Path[]} candidates
 * @param {T.Pair} pointer
 * @param {number} reach
 * @returns {Handle | undefined}
 */
function nearestLine(candidates, [x, y], reach) {
  let [best, found] = [reach, /** @type {Handle | undefined} */ (undefined)];
  for (const shape of candidates) {
    for (const xy of runs(shape)) {
      for (let at = 2; at < xy.length; at += 2) {
        const [dx, dy] = [xy[at] - xy[at - 2], xy[at + 1] - xy[at - 1]];
        const [px, py] = [x - xy[at - 2], y - xy[at - 1]];
        const along = clamp((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0, 1);
        const distance = Math.hypot(px - along * dx, py - along * dy);
        if (distance <= best) [best, found] = [distance, { shape }];
      }
    }
  }
  return found;
}
