// Paints shapes on a canvas.

/** @import * as T from "./types.js" */

const SUBPIXELS = 8;
const MOST_SPRITES = 200;

/** @type {WeakMap<T.Placed, number[]>} */
const unpacked = new WeakMap();
/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** @param {string} base64 */
export function bytes(base64) {
  const text = atob(base64);
  const array = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) array[at] = text.charCodeAt(at);
  return array;
}

/**
 * A shape's vertices in pixels: x, y, x, y, ...
 * @param {T.Placed} shape
 */
export function vertices(shape) {
  let xy = unpacked.get(shape);
  if (!xy) {
    // Typed arrays are dear to make, and a frame has dozens of shapes of a few vertices each.
    const text = atob(shape.xy);
    xy = [];
    for (let at = 0; at < text.length; at += 2) {
      xy.push((((text.charCodeAt(at + 1) << 24) >> 16) | text.charCodeAt(at)) / SUBPIXELS);
    }
    unpacked.set(shape, xy);
  }
  return xy;
}

/**
 * Each of a path's runs of vertices.
 * @param {T.Path} path
 */
export function runs(path) {
  const xy = vertices(path);
  return path.ends?.map((end, at, ends) => xy.slice(2 * (ends[at - 1] ?? 0), 2 * end)) ?? [xy];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {T.Path} path
 */
export function paintPath(context, path) {
  if (path.wall) paintWall(context, path, ...path.wall);
  context.beginPath();
  for (const xy of runs(path)) {
    context.moveTo(xy[0], xy[1]);
    for (let at = 2; at < xy.length; at += 2) context.lineTo(xy[at], xy[at + 1]);
    if (path.fill) context.closePath();
  }
  if (path.fill && path.fill !== "none") {
    context.fillStyle = path.fill;
    context.fill("evenodd");
  }
  if (path.stroke) {
    context.strokeStyle = path.stroke;
    context.lineWidth = path.width ?? 1;
    if (path.dash) context.setLineDash([path.dash, path.dash]);
    context.stroke();
    if (path.dash) context.setLineDash([]);
  }
}

/**
 * Outlines run anticlockwise, so the edges that face the viewer are those that run to the right.
 * @param {CanvasRenderingContext2D} context
 * @param {T.Path} path
 * @param {number} height
 * @param {string} colour
 */
function paintWall(context, path, height, colour) {
  context.beginPath();
  for (const xy of runs(path)) {
    for (let first = 0, last = 0; first < xy.length; first = last += 2) {
      while (xy[last + 2] >= xy[last]) last += 2;
      if (last === first) continue;
      context.moveTo(xy[first], xy[first + 1] - 0.5);
      for (let at = first + 2; at <= last; at += 2) context.lineTo(xy[at], xy[at + 1] - 0.5);
      for (let at = last; at >= first; at -= 2) context.lineTo(xy[at], xy[at + 1] + height);
    }
  }
  context.fillStyle = colour;
  context.fill();
}

/**
 * Stamp a symbol at whole device pixels, which keeps it sharp and thousands of them quick.
 * @param {CanvasRenderingContext2D} context
 * @param {T.Marks} marks
 * @param {ArrayLike<number>} xy
 * @param {number} [skipped]
 */
export function paintMarks(context, marks, xy, skipped = -1) {
  const stamp = sprite(marks);
  const [ratio, half] = [devicePixelRatio, stamp.width / 2];
  context.save();
  context.resetTransform();
  for (let at = 0; at < xy.length; at += 2) {
    if (at === 2 * skipped) continue;
    context.drawImage(
      stamp,
      Math.round(xy[at] * ratio - half),
      Math.round(xy[at + 1] * ratio - half),
    );
  }
  context.restore();
}

/** @param {T.Marks} marks */
function sprite({ symbol, size, fill, stroke, width = 1 }) {
  const key = [symbol, size, fill, stroke, width, devicePixelRatio].join();
  const known = sprites.get(key);
  if (known) return known;
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 2 * Math.ceil((1.2 * size + width / 2) * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [outline, scale] = [new Path2D(symbol), (devicePixelRatio * size) / 10];
  context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  context.lineJoin = "round";
  context.lineWidth = (10 * width) / size;
  context.fillStyle = fill ?? "transparent";
  context.strokeStyle = stroke ?? "transparent";
  context.fill(outline);
  context.stroke(outline);
  if (sprites.size > MOST_SPRITES) sprites.clear();
  sprites.set(key, canvas);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {T.Label} label
 * @param {string} family
 */
export function paintLabel(context, label, family) {
  context.save();
  context.translate(label.x, label.y);
  if (label.upright) context.rotate(-Math.PI / 2);
  context.font = `${label.bold ? 600 : 400} ${label.size}px ${family}`;
  context.textAlign = label.align ?? "center";
  context.textBaseline = "middle";
  if (label.halo) {
    context.strokeStyle = label.halo;
    context.lineWidth = label.size / 4.5;
    context.strokeText(label.text, 0, 0);
  }
  context.fillStyle = label.fill;
  context.fillText(label.text, 0, 0);
  context.restore();
}
