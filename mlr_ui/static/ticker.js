// The clock of a training run. It stops with the screen: on another page, and in a hidden tab.

import * as link from "./link.js";

/** @import * as T from "./types.js" */

class Ticker extends HTMLElement {
  /** @type {T.Ticker | undefined} */
  node;
  #frame = 0;
  #due = 0;

  connectedCallback() {
    this.#frame = requestAnimationFrame(() => this.connectedCallback());
    if (!this.node || performance.now() < this.#due) return;
    const { edit, pause = 0 } = this.node;
    this.#due = Infinity;
    link.tick(edit, () => (this.#due = performance.now() + pause));
  }

  disconnectedCallback() {
    cancelAnimationFrame(this.#frame);
    this.#due = 0;
    link.stopTicking();
  }
}
customElements.define("lab-ticker", Ticker);

/** @returns {T.Widget<T.Ticker>} */
export function ticker() {
  const element = new Ticker();
  return { element, update: (node) => (element.node = node) };
}
