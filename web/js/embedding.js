// Being a guest in another page's frame.

import { ifAllowed } from "./preferences.js";

/** Whether the page that the user is visiting is another site's. */
export const isEmbedded = () => ifAllowed(() => top?.location.origin) !== location.origin;

/** This address, for the editor rather than the player. */
export function insideAddress() {
  const address = new URL(location.href);
  address.searchParams.set("inside", "");
  return address;
}

/** Opens this address in a tab, past the player. Returns whether that was allowed. */
export function openInTab() {
  // With `noopener`, a tab that opened could not be told from one that was blocked.
  const tab = ifAllowed(() => open(insideAddress(), "_blank"));
  if (tab) ifAllowed(() => (tab.opener = null));
  return Boolean(tab);
}

/**
 * eframe takes the focus as it starts, and has no option not to. In a frame, this lets it do so
 * only once the user has come in, and until they leave.
 */
export function leaveFocusToHost() {
  if (window === top) return;
  let isPressed = false;
  for (const type of ["pointerdown", "click"]) {
    addEventListener(type, () => (isPressed = true), true);
  }
  addEventListener("blur", () => (isPressed = false));
  const { focus } = HTMLElement.prototype;
  /** @param {FocusOptions} [options] */
  HTMLElement.prototype.focus = function (options) {
    if (isPressed || document.hasFocus()) focus.call(this, options);
  };
}
