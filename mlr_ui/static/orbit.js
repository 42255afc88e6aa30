// Keys that move a 3D view's camera around its centre.

import { clamp } from "./clamp.js";
import { ARROWS } from "./keys.js";

/**
 * @typedef {{x: number, y: number, z: number}} Place
 * @typedef {{eye: Place, center: Place, up: Place}} Camera
 */

const STEP = Math.PI / 18;
const STEEPEST = 0.49 * Math.PI; // Straight above, the camera would lose its bearing.
const [NEAREST, FARTHEST] = [0.5, 8];
/** @type {Record<string, number>} */
const ZOOMS = { "+": 0.8, "=": 0.8, "-": 1.25 };

/**
 * The camera after a key, or nothing if the key is meant for the browser.
 * @param {Camera} camera
 * @param {KeyboardEvent} event
 * @returns {Camera | undefined}
 */
export function moved(camera, { key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(key in ARROWS || key in ZOOMS)) return undefined;
  const [{ eye, center }, [across, up]] = [camera, ARROWS[key] ?? [0, 0]];
  const [x, y, z] = [eye.x - center.x, eye.y - center.y, eye.z - center.z];
  const bearing = Math.atan2(y, x) + across * STEP;
  const rise = clamp(Math.atan2(z, Math.hypot(x, y)) + up * STEP, -STEEPEST, STEEPEST);
  const distance = clamp(Math.hypot(x, y, z) * (ZOOMS[key] ?? 1), NEAREST, FARTHEST);
  const fresh = {
    x: center.x + distance * Math.cos(rise) * Math.cos(bearing),
    y: center.y + distance * Math.cos(rise) * Math.sin(bearing),
    z: center.z + distance * Math.sin(rise),
  };
  return { ...camera, eye: fresh, up: { x: 0, y: 0, z: 1 } };
}
