// Messages that float above the page: why an edit was refused, and what is wrong in general.

import { clamp } from "./clamp.js";

const SHOWN_MS = 7000;

/** @type {Record<string, string>} */
let words = {};
/** @type {Set<string>} */
const troubles = new Set();
const banner = notice("lab-banner", "status");
const question = notice("lab-question", "alert");
const bubble = notice("lab-bubble", "alert");
/** @type {Element | undefined} */
let blamed;
let timer = 0;

/**
 * @param {string} name
 * @param {string} role
 */
function notice(name, role) {
  const element = Object.assign(document.createElement("div"), { className: name, role });
  element.dataset.testid = name;
  element.dataset.reactAriaTopLayer = "true"; // Stays readable while one of Streamlit's menus is open.
  return document.body.appendChild(element);
}

/** @param {Record<string, string>} translated */
export function setWords(translated) {
  words = translated;
  showTrouble();
  wordQuestion();
}

/**
 * Show a message with a button for each answer, until one is pressed. All are named by their keys.
 * @param {string} key
 * @param {Record<string, () => void>} answers
 */
export function ask(key, answers) {
  const text = document.createElement("span");
  text.dataset.key = key;
  question.replaceChildren(text);
  for (const [name, act] of Object.entries(answers)) {
    const button = question.appendChild(document.createElement("button"));
    button.dataset.key = name;
    button.onclick = () => (question.replaceChildren(), act());
  }
  wordQuestion();
}

function wordQuestion() {
  for (const part of question.querySelectorAll("span, button")) {
    const text = words[`browser.${part.getAttribute("data-key")}`] ?? "";
    if (part.textContent !== text) part.textContent = text;
  }
}

/**
 * @param {"lost" | "away" | "slow" | "storage"} trouble
 * @param {boolean} present
 */
export function notify(trouble, present) {
  if (present === troubles.has(trouble)) return;
  troubles[present ? "add" : "delete"](trouble);
  showTrouble();
}

function showTrouble() {
  const worst = ["lost", "away", "slow", "storage"].find((trouble) => troubles.has(trouble));
  banner.textContent = (worst && words[`browser.${worst}`]) ?? "";
}

/**
 * Say why an edit was refused, under the control that it came from.
 * @param {string} reason
 * @param {Element} [source]
 */
export function refuse(reason, source) {
  dismiss();
  bubble.textContent = reason;
  const box = source?.getBoundingClientRect() ?? new DOMRect(innerWidth / 2, innerHeight / 6, 0, 0);
  const left = box.left + (box.width - bubble.offsetWidth) / 2;
  const fitsBelow = box.bottom + bubble.offsetHeight + 12 < innerHeight;
  bubble.style.left = `${clamp(left, 8, innerWidth - bubble.offsetWidth - 8)}px`;
  bubble.style.top = `${fitsBelow ? box.bottom + 6 : box.top - bubble.offsetHeight - 6}px`;
  if (source instanceof HTMLInputElement) (blamed = source).ariaInvalid = "true";
  timer = setTimeout(dismiss, SHOWN_MS);
}

export function dismiss() {
  clearTimeout(timer);
  if (bubble.textContent) bubble.textContent = "";
  blamed?.removeAttribute("aria-invalid");
  blamed = undefined;
}
