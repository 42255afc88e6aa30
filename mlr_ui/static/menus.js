// What Streamlit's menus lack: a way in by keyboard, and for Share, to know when it is out of date.

import * as history from "./history.js";
import * as link from "./link.js";

const BODY = "[data-testid=stPopoverBody]";
const FOCUSABLE = ":is(button, input, textarea, [tabindex]):not(:disabled, [tabindex='-1'])";

let [openings, open, stale] = [0, false, false];
/** @type {number[]} The opening and the scene's revision that Share's content was made for. */
let content = [];
/** When that last matched the screen. A running training moves on, and may be trailed. */
let matched = "";

/** @param {number[]} made See mlr_ui/share/__init__.py. */
export function filledFor(made) {
  content = made;
  watchShare();
}

/** Grey Share out unless it has the scene on the screen. Returns which opening this is, or 0. */
export function watchShare() {
  const wasOpen = open;
  open = document.querySelector(".st-key-share [aria-expanded=true]") !== null;
  if (open && !wasOpen) {
    openings += 1;
    link.stopTicking(); // So that a training run is stored as far as it has come.
  }
  const now = `${openings} ${link.deeds} ${history.slot.name}`;
  if (content[0] === openings && content[1] === history.revision && !link.editing()) matched = now;
  stale = open && matched !== now;
  document.documentElement.classList.toggle("share-stale", stale);
  return open ? openings : 0;
}

// The style sheet holds the pointer off, and this the keyboard.
addEventListener(
  "click",
  (event) => {
    const { target } = event;
    if (stale && target instanceof Element && target.closest(".st-key-share-body [role=tabpanel]"))
      event.stopPropagation();
  },
  true,
);

// A menu's content is at the very end of the page, far from its button.
document.addEventListener("keydown", (event) => {
  const { key, shiftKey, target } = event;
  if (key !== "Tab" || shiftKey || !(target instanceof Element)) return;
  if (!target.matches("[data-testid=stPopoverButton][aria-expanded=true]")) return;
  const first = document.querySelector(`${BODY} ${FOCUSABLE}`);
  if (!(first instanceof HTMLElement)) return;
  event.preventDefault();
  first.focus();
});
