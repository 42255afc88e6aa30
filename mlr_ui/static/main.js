// Where Streamlit enters. This module outlives page switches, and the parts' elements with it.

import { carry, lend, setSummary, tellStreamlit } from "./bridge.js";
import { refreshButtons } from "./buttons.js";
import { forgetWishes, showFigures, wishes } from "./charts.js";
import { clamp } from "./clamp.js";
import * as history from "./history.js";
import * as lesson from "./lesson.js";
import * as link from "./link.js";
import { render } from "./nodes.js";
import { showDrawings } from "./picture.js";

/** @import {Component} from "./bridge.js" */

/** @type {Map<string, HTMLElement>} */
const holders = new Map();
/** @type {Map<HTMLElement, {part: string, slot: () => history.Slot}>} By parent, the newest last. */
const mounted = new Map();

link.start({
  reply({ parts, saved }) {
    for (const [name, node] of Object.entries(parts)) {
      const holder = holders.get(name);
      if (holder) render(holder, [node]);
    }
    if (saved && history.slot === history.OWN) setSummary(saved.summary);
  },
  pictures({ drawings, figures = {} }) {
    showDrawings(drawings);
    showFigures(figures);
    queueMicrotask(tellStreamlit);
  },
  wishes,
  lost: forgetWishes,
});

/**
 * Streamlit calls this again whenever the component's data or the theme changes.
 * @param {Component} component
 */
export function mount(component) {
  const { data, parentElement } = component;
  // Here, because a page without live parts has menus in the theme's colours too.
  document.documentElement.classList.toggle("lab-dark", isDark());
  if ("edits" in data) return carry(component, data);
  if ("has" in data) return lend(component, data.has);
  const holder =
    holders.get(data.part) ?? Object.assign(document.createElement("div"), { className: "lab" });
  holders.set(data.part, holder);
  if (holder.parentElement !== parentElement) parentElement.replaceChildren(holder);
  refreshButtons(holder);
  mounted.delete(parentElement);
  if (data.outline) lesson.begin(data.outline);
  const slot = data.outline ? lesson.slot : () => data.slot ?? history.OWN;
  mounted.set(parentElement, { part: data.part, slot });
  describeScreen();
  return () => {
    parentElement.replaceChildren();
    mounted.delete(parentElement);
    if (![...mounted.values()].some(({ part }) => part === "lesson")) lesson.end();
    describeScreen();
  };
}

function isDark() {
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));
  return getComputedStyle(app).colorScheme === "dark";
}

function describeScreen() {
  const parts = [...mounted.values()];
  link.showSlot(parts.at(-1)?.slot() ?? history.OWN);
  link.report({ parts: [...new Set(parts.map(({ part }) => part))] });
  const holder = document.querySelector(".lab");
  if (!holder) return;
  const style = getComputedStyle(holder);
  const density = clamp(devicePixelRatio, 1, 2);
  link.report({ dark: isDark(), density, em: Math.round(2 * parseFloat(style.fontSize)) / 2 });
}
addEventListener("resize", describeScreen);
