// Fits eframe's hidden text field, which follows the caret, to a tablet's on-screen keyboard.

import { element } from "./cover.js";

/** Room under the caret for the rest of its field. */
const MARGIN_PIXELS = 48;

/** @returns {HTMLInputElement | null} */
const textField = () => document.querySelector("#editor + input");

/** A keyboard covers the page without resizing it, so the page slides up from under it. */
function keepAboveKeyboard() {
  const field = textField();
  let covered = 0;
  // When the user has pinched to zoom, what is in view is their own choice.
  if (field && field === document.activeElement && visualViewport?.scale === 1) {
    const bottom = visualViewport.offsetTop + visualViewport.height;
    const wanted = Math.min(field.offsetTop + MARGIN_PIXELS, element("editor").offsetHeight);
    covered = Math.round(wanted - bottom);
  }
  element("main").style.transform = covered > 0 ? `translateY(${-covered}px)` : "";
}

/** Call whenever eframe has started, since it makes a new field each time. */
export function prepareTextField() {
  const field = textField();
  if (!field) return;
  // A program is not prose. Without spelling checks, iOS also leaves straight quotes alone.
  field.setAttribute("autocorrect", "off");
  field.setAttribute("autocomplete", "off");
  field.setAttribute("spellcheck", "false");

  new MutationObserver(keepAboveKeyboard).observe(field, { attributeFilter: ["style"] });
  for (const type of ["focus", "blur"]) field.addEventListener(type, keepAboveKeyboard);
  for (const type of ["resize", "scroll"]) {
    visualViewport?.addEventListener(type, keepAboveKeyboard);
  }
}
