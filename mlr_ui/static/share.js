// What only the browser can do for sharing: read a link's fragment, use the clipboard, paint a PNG.

import * as history from "./history.js";
import * as link from "./link.js";
import { refuse as tell } from "./notices.js";

// More than the server accepts, so that it can say why, and less than would close the socket.
const MOST_CHARACTERS = 600_000;
const PNG_SCALE = 3;

/** @type {Record<string, string> | undefined} */
let words;

const wayBack = Object.assign(document.createElement("button"), { className: "all-controls" });
wayBack.onclick = () => {
  forget("controls");
  followFragment();
};
document.body.append(wayBack);

/**
 * Streamlit calls this on every page; see mlr_ui/share/__init__.py.
 * @param {Record<string, string>} translated
 */
export function listen(translated) {
  const first = !words;
  words = translated;
  wayBack.textContent = words.controls;
  if (first) followFragment();
}

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
function forget(name) {
  const [rest, address] = [fragment(), new URL(location.href)];
  rest.delete(name);
  address.hash = String(rest);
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
  const edit = { type: "OpenLink", packed: packed.slice(0, MOST_CHARACTERS) };
  link.perform(edit, { slot: history.OWN, after });
}
addEventListener("hashchange", followFragment);

// Several numbers pasted into a cell of W fill the cells from there on.
document.addEventListener("paste", (event) => {
  const [source, text] = [event.target, event.clipboardData?.getData("text") ?? ""];
  if (!(source instanceof HTMLElement) || !source.matches(".lab .weights .cell")) return;
  if (!/[\t\n;[]/.test(text.trim())) return;
  event.preventDefault();
  delete source.dataset.typing;
  const columns = [...(source.closest(".weights")?.querySelectorAll(".rows") ?? [])];
  const column = columns.findIndex((rows) => rows.contains(source));
  const cell = [[...columns[column].children].indexOf(source), column];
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
// Plain HTTP has no clipboard object, and Streamlit's own copy buttons need one too.
if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });

/** @param {Element} button */
async function copy(button) {
  const code = button.closest("[role=tabpanel]")?.querySelector("pre code");
  await navigator.clipboard.writeText(code?.textContent ?? "");
  tell(words?.copied ?? "", button);
}

async function savePng() {
  const image = new Image();
  image.src = document.querySelector(".st-key-share-preview img")?.getAttribute("src") ?? "";
  await image.decode();
  const [width, height] = [PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  const href = URL.createObjectURL(await canvas.convertToBlob());
  Object.assign(document.createElement("a"), { href, download: "softmax-lab.png" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Element} code */
const enlarge = async (code) =>
  document.fullscreenElement ? document.exitFullscreen() : code.requestFullscreen();

/** @type {Record<string, (button: Element) => Promise<void>>} */
const ACTIONS = {
  "[class*=st-key-share-copy] button": copy,
  ".st-key-share-png button": savePng,
  ".st-key-share-body .qr": enlarge,
};

// Browsers allow these only during the click, so they cannot wait for Streamlit's rerun.
document.addEventListener("click", ({ target }) => {
  for (const [selector, act] of Object.entries(ACTIONS)) {
    const button = target instanceof Element && target.closest(selector);
    if (button) act(button).catch(() => tell(words?.failed ?? "", button));
  }
});
