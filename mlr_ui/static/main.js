// Where Streamlit enters. This module outlives page switches, and the parts' elements with it.

import { carry, setSummary, tellStreamlit } from "./bridge.js";
import * as link from "./link.js";
import { render } from "./nodes.js";
import { showDrawings } from "./picture.js";

/** @import {Component} from "./bridge.js" */

/** @type {Map<string, HTMLElement>} */
const parts = new Map();

link.start({
  reply({ parts: trees, saved }) {
    for (const [name, node] of Object.entries(trees)) {
      const holder = parts.get(name);
      if (holder) render(holder, [node]);
    }
    if (saved) setSummary(saved.summary);
  },
  drawings(drawings) {
    showDrawings(drawings);
    queueMicrotask(tellStreamlit);
  },
});

/**
 * Streamlit calls this again whenever the component's data or the theme changes.
 * @param {Component} component
 */
export function mount(component) {
  const { data, parentElement } = component;
  if (!("part" in data)) return carry(component, data);
  const holder =
    parts.get(data.part) ?? Object.assign(document.createElement("div"), { className: "lab" });
  parts.set(data.part, holder);
  if (holder.parentElement !== parentElement) parentElement.append(holder);
  describeScreen();
  return () => {
    if (holder.parentElement === parentElement) holder.remove();
    describeScreen();
  };
}

function describeScreen() {
  const mounted = [...parts].filter(([, holder]) => holder.isConnected);
  link.report({ parts: mounted.map(([name]) => name) });
  if (!mounted.length) return;
  const style = getComputedStyle(mounted[0][1]);
  const dark = style.colorScheme === "dark";
  document.documentElement.classList.toggle("lab-dark", dark);
  link.report({ dark, em: Math.round(2 * parseFloat(style.fontSize)) / 2 });
}
addEventListener("resize", describeScreen);
