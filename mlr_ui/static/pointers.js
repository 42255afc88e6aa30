// Turns mouse, pen and fingers on a plot area into gestures.

import { toolInHand } from "./buttons.js";
import { clamp } from "./clamp.js";
import { BRUSHES, begin, pan } from "./gestures.js";
import { handleAt } from "./handles.js";
import * as link from "./link.js";

/** @import * as T from "./types.js" */
/** @import {Gesture, Stage} from "./gestures.js" */

/** How far a press may wander and still be a click, and how far beside a mark it may land. */
const slack = (/** @type {PointerEvent} */ event) => (event.pointerType === "touch" ? 9 : 3);

/**
 * @param {HTMLElement} area
 * @param {import("./canvas.js").Stack} stack
 * @returns {Stage & {pixel: (event: MouseEvent) => T.Pair}}
 */
function stageOf(area, stack) {
  const frame = stack.element.getBoundingClientRect();
  const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = area;
  return {
    stack,
    width,
    pixel: (event) => [event.clientX - frame.left, event.clientY - frame.top],
    spot: ([x, y]) => [(x - left) / width, 1 - (y - top) / height],
    inside: ([x, y]) => [clamp(x, left, left + width), clamp(y, top, top + height)],
  };
}

/**
 * @param {HTMLElement} area
 * @param {import("./canvas.js").Stack} stack
 * @param {boolean} board Whether tools, pan and zoom work here, or only handles.
 */
export function listenToPointers(area, stack, board) {
  /** @type {Map<number, T.Pair>} */
  const down = new Map();
  /** @type {{gesture: Gesture, origin: T.Pair, dragged: boolean} | undefined} */
  let press;
  let stage = stageOf(area, stack);
  const cursor = cursorOn(area);

  /** @param {"lift" | "cancel" | "interrupt"} how */
  function end(how) {
    if (!press) return;
    const { gesture, dragged } = press;
    press = undefined;
    gesture.stop?.();
    if (how === "cancel") link.add({ type: "Cancel" });
    else if (how === "lift" && !dragged) gesture.click?.();
    link.finish(gesture.shown);
  }

  area.onpointerdown = (event) => {
    if (document.querySelector("[data-testid=stPopoverBody]")) return; // This press closes a menu.
    stage = stageOf(area, stack);
    const origin = stage.pixel(event);
    area.setPointerCapture(event.pointerId);
    down.set(event.pointerId, origin);
    if (down.size > 1) return end("cancel"); // The first finger was the start of a pinch.
    // A field must send what was typed in it before this gesture begins.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const handle = handleAt(stack.shapes, origin, slack(event));
    const gesture =
      board && event.button !== 0
        ? pan(stage, origin)
        : begin(stage, origin, handle, board ? toolInHand() : undefined);
    link.hold(() => {
      if (press) down.clear();
      end("interrupt");
    });
    press = gesture && { gesture, origin, dragged: false };
  };

  area.onpointermove = (event) => {
    if (!down.size) stage = stageOf(area, stack);
    const [pixel, before] = [stage.pixel(event), down.get(event.pointerId)];
    const brush = board ? BRUSHES[toolInHand()] : undefined;
    const handle = before || brush ? undefined : handleAt(stack.shapes, pixel, slack(event));
    cursor.show(stage, pixel, handle?.shape, brush, before ? undefined : board ? toolInHand() : "");
    if (!before) return;
    down.set(event.pointerId, pixel);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (board && other) return pinch(stage, before, pixel, other);
    if (!press) return;
    press.dragged ||=
      Math.hypot(pixel[0] - press.origin[0], pixel[1] - press.origin[1]) > slack(event);
    if (press.dragged) press.gesture.move(pixel);
  };

  area.onpointerup = area.onpointercancel = (event) => {
    down.delete(event.pointerId);
    end(event.type === "pointerup" ? "lift" : "cancel");
  };
  area.onpointerleave = cursor.hide;
  area.addEventListener("keydown", (event) => event.key === "Escape" && end("cancel"));
  if (!board) return;

  area.oncontextmenu = (event) => event.preventDefault();
  area.ondblclick = (event) => {
    if (toolInHand() === "move")
      link.perform({ type: "MoveProbe", at: stage.spot(stage.pixel(event)) });
  };
  area.addEventListener("wheel", (event) => !down.size && zoom(stageOf(area, stack), event), {
    passive: false,
  });
}

/**
 * @param {ReturnType<typeof stageOf>} stage
 * @param {WheelEvent} event
 */
function zoom(stage, event) {
  event.preventDefault();
  const at = stage.spot(stage.pixel(event));
  // A pinch on a touchpad arrives as small turns with Ctrl held.
  const turn = clamp(event.deltaY * (event.ctrlKey ? 6 : 1), -150, 150);
  link.trickle({ type: "Pan", origin: at, at, zoom: Math.exp(-turn / 600) });
}

/**
 * One finger went from `before` to `now` while the other stayed.
 * @param {Stage} stage
 * @param {T.Pair} before
 * @param {T.Pair} now
 * @param {T.Pair} other
 */
function pinch({ spot }, before, now, other) {
  const [origin, at] = [before, now].map(([x, y]) =>
    spot([(x + other[0]) / 2, (y + other[1]) / 2]),
  );
  const [was, is] = [before, now].map(([x, y]) =>
    Math.max(Math.hypot(x - other[0], y - other[1]), 20),
  );
  link.trickle({ type: "Pan", origin, at, zoom: clamp(is / was, 0.1, 10) });
}

/**
 * What goes along with the pointer: its shape, a brush's outline, a handle's tip.
 * @param {HTMLElement} area
 */
function cursorOn(area) {
  const [ring, tip] = ["brush", "tip"].map((className) =>
    area.appendChild(Object.assign(document.createElement("div"), { className, hidden: true })),
  );
  return {
    hide: () => (ring.hidden = tip.hidden = true),
    /**
     * @param {Stage} stage
     * @param {T.Pair} pixel
     * @param {T.Placed | undefined} shape
     * @param {number | undefined} brush
     * @param {string | number | undefined} tool None while pressed, when the shape stays as it is.
     */
    show(stage, pixel, shape, brush, tool) {
      const idle = tool === "move" ? "grab" : tool === "" ? "" : "crosshair";
      if (tool !== undefined) area.style.cursor = shape?.grab ? "move" : idle;
      ring.hidden = !brush;
      tip.hidden = !shape?.tip;
      if (!brush && !shape?.tip) return;
      const [u, v] = stage.spot(pixel);
      const follower = brush ? ring : tip;
      Object.assign(follower.style, { left: `${100 * u}%`, top: `${100 * (1 - v)}%` });
      if (brush) ring.style.width = `${200 * brush}%`;
      else
        Object.assign(tip, { textContent: shape?.tip }).style.translate =
          `${-100 * u}% calc(-100% - 14px)`;
    },
  };
}
