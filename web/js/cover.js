// The plain page that stands in front of the editor or the player while it loads, or when it
// cannot run.

import { word } from "./words.js";

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} key
 * @param {boolean} [isLoading]
 */
export function cover(key, isLoading = false) {
  element("message").textContent = word(key);
  element("progress").hidden = !isLoading;
  element("buttons").replaceChildren();
  element("cover").hidden = false;
  element("cover").classList.toggle("over-editor", key === "page-drop");
}

export function uncover() {
  element("cover").hidden = true;
}

/** @param {number} share */
export function showProgress(share) {
  /** @type {HTMLProgressElement} */ (element("progress")).value = share;
}

/** @param {import("./words.js").Refusal} refusal */
export function showRefusal(refusal) {
  offerReload("page-refused");
  element("message").textContent = refusal.words();
}

/**
 * @param {string} key
 * @param {() => void} [download]
 */
export function offerReload(key, download) {
  /**
   * @param {string} label
   * @param {() => void} onclick
   */
  const button = (label, onclick) =>
    Object.assign(document.createElement("button"), { textContent: word(label), onclick });
  cover(key);
  document.getElementById("mirror")?.replaceChildren();
  if (download) element("buttons").append(button("page-download", download));
  element("buttons").append(button("page-reload", () => location.reload()));
}
