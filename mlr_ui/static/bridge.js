// Between Streamlit's widgets and the socket: their edits one way, a summary of the scene the other.

import * as history from "./history.js";
import { stepShown } from "./lesson.js";
import * as link from "./link.js";
import { watchShare } from "./menus.js";
import { notify, setWords } from "./notices.js";

/** @import {Edit} from "./types.js" */
/**
 * See mlr_ui/component.py.
 * @typedef {{sender: string, edits: [number, Edit][], words: Record<string, string>,
 *   language: string, cookie: string}} Outbox
 * @typedef {{parentElement: HTMLElement,
 *   data: {part: string, slot?: history.Slot, outline?: import("./lesson.js").Outline}
 *     | Outbox | {has: number},
 *   setTriggerValue: (name: string, value: unknown) => void,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 */

const mail = {
  sender: "",
  delivered: 0,
  visit: 0,
  opening: 0,
  summary: /** @type {object | null} */ (null),
};
let taken = 0;
/** @type {Component | undefined} */
let bridge;
let reported = "";

/** @param {object} summary */
export const setSummary = (summary) => (mail.summary = summary);

/**
 * Make each edit from Streamlit's widgets once, and report back when it has been made.
 * @param {Component} component
 * @param {Outbox} outbox
 */
export function carry(component, { sender, edits, words, language, cookie }) {
  setWords(words);
  link.report({ language });
  document.documentElement.lang = language;
  if (cookie) document.cookie = `${cookie}; path=/; max-age=${365 * 86400}; samesite=lax`;
  if (component.parentElement !== bridge?.parentElement) reported = "";
  bridge = component;
  if (sender !== mail.sender) [mail.sender, mail.delivered, taken] = [sender, 0, 0];
  for (const [number, edit] of edits.filter(([number]) => number > taken)) {
    taken = number;
    const after = () => {
      if (sender === mail.sender) mail.delivered = number;
    };
    link.perform(edit, { after, slot: history.OWN });
  }
  tellStreamlit();
}

/**
 * By parent, the newest last. When Share opens or closes on a page that borrows as well, both are
 * mounted for a moment, and either may be the one that stays.
 * @type {Map<HTMLElement, {component: Component, has: number, offered: string}>}
 */
const borrowers = new Map();

/**
 * Hand the whole scene on the screen to Streamlit whenever it has another, while this is mounted.
 * @param {Component} component
 * @param {number} has
 */
export function lend(component, has) {
  const { parentElement } = component;
  const { offered = "" } = borrowers.get(parentElement) ?? {};
  borrowers.delete(parentElement);
  borrowers.set(parentElement, { component, has, offered });
  tellStreamlit();
  return () => {
    borrowers.delete(parentElement);
    queueMicrotask(offerScene);
  };
}

function offerScene() {
  const { revision } = history;
  const [borrower, slot] = [[...borrowers.values()].at(-1), link.settledSlot()];
  if (!borrower || !slot || borrower.has === revision) return;
  const offer = `${revision} for ${borrower.has}`;
  if (borrower.offered === offer) return;
  borrower.offered = offer;
  const loan = {
    revision,
    pieces: history.piecesOf(slot),
    own: slot === history.OWN,
    step: stepShown(),
  };
  borrower.component.setTriggerValue("scene", loan);
}

export function tellStreamlit() {
  offerScene();
  mail.opening = watchShare();
  if (!bridge || JSON.stringify(mail) === reported) return;
  reported = JSON.stringify(mail);
  bridge.setStateValue("report", { ...mail });
}

// A restarted server ignores widgets until it has run the page once, which a new report causes.
const app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));
new MutationObserver(() => {
  const connected = app.dataset.testConnectionState === "CONNECTED";
  if (connected) mail.visit += 1;
  else notify("away", true);
  tellStreamlit();
}).observe(app, { attributeFilter: ["data-test-connection-state"] });

// So the menus are back only when that run has ended, which takes a while on a fresh server.
new MutationObserver(() => {
  const { testConnectionState: connection, testScriptState: script } = app.dataset;
  if (connection === "CONNECTED" && script === "notRunning") notify("away", false);
}).observe(app, { attributeFilter: ["data-test-script-state"] });

// Share is filled only while it is open.
new MutationObserver(tellStreamlit).observe(app, {
  subtree: true,
  attributeFilter: ["aria-expanded"],
});
