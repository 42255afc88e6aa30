// Where Streamlit enters. This module outlives page switches, and the parts' elements with it.

import * as link from "./link.js";
import { render } from "./nodes.js";
import { setWords } from "./notices.js";
import { showDrawings } from "./picture.js";

/** @import {Edit} from "./types.js" */
/**
 * @typedef {{sender: string, edits: [number, Edit][], words: Record<string, string>}} Outbox
 * @typedef {{parentElement: HTMLElement, data: {part: string} | Outbox,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 */

/** @type {Map<string, HTMLElement>} */
const parts = new Map();
const mail = { sender: "", taken: 0, delivered: 0, summary: /** @type {object | null} */ (null) };
/** @type {Component | undefined} */
let bridge;
let reported = "";

link.start({
  reply({ parts: trees, saved }) {
    for (const [name, node] of Object.entries(trees)) {
      const holder = parts.get(name);
      if (holder) render(holder, [node]);
    }
    if (saved) mail.summary = saved.summary;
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
  const holder = parts.get(data.part) ?? Object.assign(document.createElement("div"), { className: "lab" });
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

/**
 * Make each edit from Streamlit's widgets once, and report back when it has been made.
 * @param {Component} component
 * @param {Outbox} outbox
 */
function carry(component, { sender, edits, words }) {
  setWords(words);
  if (component.parentElement !== bridge?.parentElement) reported = "";
  bridge = component;
  if (sender !== mail.sender) Object.assign(mail, { sender, taken: 0, delivered: 0 });
  for (const [number, edit] of edits.filter(([number]) => number > mail.taken)) {
    mail.taken = number;
    const after = () => {
      if (sender === mail.sender) mail.delivered = number;
    };
    link.perform(edit, { after });
  }
  tellStreamlit();
}

function tellStreamlit() {
  const report = { summary: mail.summary, sender: mail.sender, delivered: mail.delivered };
  if (!bridge || !mail.summary || JSON.stringify(report) === reported) return;
  reported = JSON.stringify(report);
  bridge.setStateValue("report", report);
}
