// What only the browser can do for sharing: read a link's fragment, and use the clipboard.

import * as history from "./history.js";
import * as link from "./link.js";
import { dismiss, refuse as tell } from "./notices.js";
import * as snapshots from "./snapshots.js";

// More than the server accepts, so that it can say why, and less than would close the socket.
const MOST_CHARACTERS = 600_000;

/** @type {Record<string, string> | undefined} */
let words;

const wayBack = Object.assign(document.createElement("button"), { className: "all-controls" });
wayBack.onclick = () => {
  forget("controls");
  followFragment();
};
document.body.append(wayBack);

export { filledFor } from "./menus.js";
export { nameBoard, offerRelief } from "./snapshots.js";

/**
 * Streamlit calls this on every page; see mlr_ui/share/script.py.
 * @param {Record<string, string>} translated
 */
export function listen(translated) {
  const first = !words;
  words = translated;
  wayBack.textContent = words.controls;
  if (first) followFragment();
}

/**
 * Streamlit's own way to do this leaves a step in the browser's history.
 * @param {Record<string, string>} query
 */
export function setQuery(query) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  window.history.replaceState(window.history.state, "", address);
}

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
function forget(name) {
  // Other parts of the fragment are not ours, and stay letter for letter.
  const [parts, address] = [location.hash.slice(1).split("&"), new URL(location.href)];
  address.hash = parts.filter((part) => !new URLSearchParams(part).has(name)).join("&");
  window.history.replaceState(window.history.state, "", address);
}

function followFragment() {
  const [controls, packed] = [fragment().get("controls") ?? "", fragment().get("scene")];
  const hiding = ["lesson", "embed"].includes(controls);
  if (hiding) document.documentElement.dataset.controls = controls;
  else delete document.documentElement.dataset.controls;
  if (packed === null) return;
  // Once the scene is stored it leaves the address, or a reload would open it over later work.
  const after = () => {
    if (fragment().get("scene") === packed) forget("scene");
    const refused = document.querySelector(".lab-bubble:not(:empty)");
    if (!refused && controls !== "embed") tell(words?.opened ?? "");
  };
  dismiss();
  const edit = { type: "OpenLink", packed: packed.slice(0, MOST_CHARACTERS) };
  link.perform(edit, { slot: history.OWN, after });
}
addEventListener("hashchange", () => {
  // Behind a prepared scene it would open unseen, and a page begins with the user's own.
  if (fragment().has("scene") && history.slot !== history.OWN) location.reload();
  else followFragment();
});

// Several numbers pasted into a cell of W fill the cells from there on.
document.addEventListener("paste", (event) => {
  const [source, text] = [event.target, event.clipboardData?.getData("text") ?? ""];
  if (!(source instanceof HTMLElement) || !source.matches(".lab .weights .cell")) return;
  if (!/[\t\n;[]/.test(text.trim())) return;
  event.preventDefault();
  delete source.dataset.typing;
  const columns = [...(source.closest(".weights")?.querySelectorAll(".rows") ?? [])];
  const column = columns.findIndex((rows) => rows.contains(source));
  const cell = [[...columns[column].children].findIndex((row) => row.contains(source)), column];
  link.perform({ type: "PasteWeights", text: text.slice(0, MOST_CHARACTERS), cell }, { source });
});

/** @param {string} text */
async function writeText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("The browser refused to copy.");
}
// Plain HTTP has no clipboard object, and the copy buttons on Streamlit's listings need one.
if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });

/** @param {Element} button */
async function copy(button) {
  const code = button.closest("[role=tabpanel]")?.querySelector("pre code");
  if (code) getSelection()?.selectAllChildren(code); // Safari copies only with a selection.
  await writeText(code?.textContent ?? "");
  tell(words?.copied ?? "", button);
}

/** @param {Element} code */
const enlarge = async (code) =>
  document.fullscreenElement ? document.exitFullscreen() : code.requestFullscreen();

/** @type {Record<string, (button: Element) => Promise<void>>} */
const ACTIONS = {
  "[class*=st-key-share-copy] button": copy,
  ".st-key-share-png button": snapshots.saveBoard,
  ".st-key-share-relief-png button": snapshots.saveRelief,
  ".st-key-share-relief-html button": snapshots.saveReliefPage,
  ".st-key-share-body .qr": enlarge,
};

// Browsers allow these only during the click, so they cannot wait for Streamlit's rerun.
document.addEventListener("click", ({ target }) => {
  for (const [selector, act] of Object.entries(ACTIONS)) {
    const button = target instanceof Element && target.closest(selector);
    if (button) act(button).catch(() => tell(words?.failed ?? "", button));
  }
});
