// Offers the stored scenes that could not be read, until the user deletes them.

import { ask } from "./notices.js";
import { save } from "./saving.js";
import * as store from "./store.js";

export async function offer() {
  const kept = await store.keptAside().catch(() => new Map());
  if (!kept.size) return;
  const file = () => new Blob([JSON.stringify([...kept.values()])], { type: "application/json" });
  ask("aside", {
    aside_save: () => save(file(), "softmax-lab-kept-aside.json"),
    aside_delete: () => store.discard(kept.keys()),
    aside_later() {},
  });
}
