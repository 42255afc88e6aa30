// Number fields and sliders. They send what the hand did; the server works out the number.

import { COMMANDS } from "./buttons.js";
import { clamp } from "./clamp.js";
import * as link from "./link.js";
import { dismiss } from "./notices.js";

/** @import * as T from "./types.js" */

const SCRUB_AFTER_PX = 3;

/** The cells of W under the pointer and in focus. */
const touch = {
  pointed: /** @type {T.Pair | null} */ (null),
  focused: /** @type {T.Pair | null} */ (null),
};

/**
 * @param {keyof typeof touch} how
 * @param {T.Pair} [cell]
 */
function touching(how, cell) {
  touch[how] = cell ?? null;
  if (cell && how === "focused") touch.pointed = null;
  link.report({ touched: touch.pointed ?? touch.focused });
}

/** @param {KeyboardEvent | PointerEvent} event */
export const stride = (event) => (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);

/** @returns {T.Widget<T.Field>} */
export function field() {
  const element = Object.assign(document.createElement("input"), {
    type: "text",
    autocomplete: "off",
    spellcheck: false,
    maxLength: 200,
  });
  /** @type {T.Field} */
  let node;
  let stepping = false;

  function show() {
    if (element.dataset.typing) return;
    const focused = document.activeElement === element;
    const text = focused ? (node.exact ?? node.text) : node.text;
    if (element.value === text) return;
    element.value = text;
    if (focused) selectAll();
  }
  const selectAll = () => element.setSelectionRange(0, element.value.length, "backward");

  function commit() {
    if (!element.dataset.typing) return false;
    delete element.dataset.typing;
    link.perform({ ...node.edit, text: element.value }, { source: element, after: show });
    return true;
  }

  function stopStepping() {
    if (stepping) link.finish();
    stepping = false;
  }

  element.oninput = () => (element.dataset.typing = "yes");
  element.onfocus = () => {
    show();
    selectAll();
    touching("focused", node.cell);
  };
  element.onblur = () => {
    stopStepping();
    if (!commit()) show();
    touching("focused");
  };
  element.onkeydown = (event) => {
    if (event.key === "Enter") {
      commit();
      selectAll();
    } else if (event.key === "Escape") {
      delete element.dataset.typing;
      dismiss();
      show();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      commit();
      stepping = true;
      const steps = (event.key === "ArrowUp" ? 1 : -1) * stride(event);
      link.add({ ...node.edit, steps }, { source: element });
    }
  };
  element.onkeyup = stopStepping;
  element.onpointerenter = () => touching("pointed", node.cell);
  element.onpointerleave = () => touching("pointed");
  element.onpointerdown = (event) =>
    node.cell && event.button === 0 && scrub(element, node.edit, event);

  return {
    element,
    update(fresh) {
      node = fresh;
      element.classList.toggle("cell", Boolean(node.cell));
      show();
    },
  };
}

/**
 * Dragging a cell sideways changes it; a click without a drag starts typing.
 * @param {HTMLInputElement} element
 * @param {T.Edit} edit
 * @param {PointerEvent} down
 */
function scrub(element, edit, down) {
  const ended = new AbortController();
  const { signal } = ended;
  let [x, pixels, scrubbing] = [down.clientX, 0, false];
  if (document.activeElement !== element) down.preventDefault();
  element.setPointerCapture(down.pointerId);

  /** @param {PointerEvent} event */
  function move(event) {
    if (!scrubbing) {
      if (Math.abs(event.clientX - x) < SCRUB_AFTER_PX) return;
      scrubbing = true;
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      link.hold(() => signal.aborted || end(down));
    }
    pixels += (event.clientX - x) * stride(event);
    x = event.clientX;
    link.drag({ ...edit, pixels: clamp(pixels, -1e5, 1e5) });
  }

  /** @param {PointerEvent} event */
  function end(event) {
    ended.abort();
    if (scrubbing) link.finish();
    else if (event.type === "pointerup") element.focus();
  }

  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", end, { signal });
  element.addEventListener("pointercancel", end, { signal });
}

/** @returns {T.Widget<T.Slider>} */
export function slider() {
  const element = Object.assign(document.createElement("input"), { type: "range" });
  /** @type {T.Slider} */
  let node;
  // Frames lag behind the hand, and must not pull the thumb back. Counts gestures begun and shown.
  let [begun, shown, sliding] = [0, 0, false];

  function show() {
    if (begun !== shown) return;
    [element.min, element.max] = node.limits.map(String);
    element.valueAsNumber = node.position;
  }

  function end() {
    if (!sliding) return;
    sliding = false;
    // Several positions can mean one number, so an arrow key must keep the one it reached.
    const byKey = element.matches(":focus-visible");
    link.finish(() => {
      shown += 1;
      if (!byKey) show();
    });
  }

  element.onpointerdown = () =>
    document.activeElement instanceof HTMLElement && document.activeElement.blur();
  element.oninput = () => {
    if (!sliding) begun += 1;
    sliding = true;
    link.drag({ ...node.edit, position: element.valueAsNumber });
  };
  element.onchange = element.onpointerup = element.onpointercancel = end;

  return {
    element,
    update(fresh) {
      node = fresh;
      element.ariaValueText = node.spoken;
      show();
    },
  };
}

/** @returns {T.Widget<T.Choice>} */
export function choice() {
  const element = document.createElement("select");
  return {
    element,
    update({ options, position, edit, command }) {
      element.replaceChildren(...options.map((text) => new Option(text)));
      element.selectedIndex = position;
      element.onchange = () => {
        if (edit) link.perform({ ...edit, position: element.selectedIndex });
        if (command) COMMANDS[command](element.selectedIndex);
      };
    },
  };
}

// A mouse's wheel only turns vertically, but a W of many columns scrolls sideways.
document.addEventListener("wheel", (event) => {
  const weights =
    event.target instanceof Element && event.target.closest(".lab :is(.weights, .adding .vector)");
  if (weights && !event.deltaX) weights.scrollLeft += event.deltaY;
});
