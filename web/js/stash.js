// Text that is stored at once, which a closing page can still do. IndexedDB takes its time.

import { ifAllowed } from "./preferences.js";

const PREFIX = "runaway.stash.";

/**
 * Returns whether there was room.
 * @param {string} key
 * @param {string} value
 */
export function stash(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** Each key, followed by its value. */
export function stashed() {
  const entries = ifAllowed(() => Object.entries(localStorage)) ?? [];
  return entries
    .filter(([name]) => name.startsWith(PREFIX))
    .flatMap(([name, value]) => [name.slice(PREFIX.length), String(value)]);
}

/** @param {string} key */
export function unstash(key) {
  ifAllowed(() => localStorage.removeItem(PREFIX + key));
}
