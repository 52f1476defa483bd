// Puts text on the clipboard, even where there is no clipboard API: on plain http, or in a frame.

/**
 * The copy or cut that the user has just asked for.
 * @type {ClipboardEvent | undefined}
 */
let latest;
for (const type of /** @type {const} */ (["copy", "cut"])) {
  document.addEventListener(type, (event) => (latest = event), true);
}

/**
 * @param {ClipboardEvent} event
 * @param {string} text
 */
function answer(event, text) {
  event.clipboardData?.setData("text/plain", text);
  event.preventDefault();
  return Boolean(event.clipboardData);
}

/**
 * The older way, which needs only a recent press.
 * @param {string} text
 */
function copyByCommand(text) {
  let isAnswered = false;
  /** @param {ClipboardEvent} event */
  const listener = (event) => {
    // The editor must not take it for a press of Ctrl+C.
    event.stopImmediatePropagation();
    isAnswered = answer(event, text);
  };
  addEventListener("copy", listener, true);
  const isAllowed = document.execCommand("copy");
  removeEventListener("copy", listener, true);
  return isAllowed && isAnswered;
}

/**
 * Gives whether the text is on the clipboard.
 * @param {string} text
 */
export async function copy(text) {
  if (latest && latest.eventPhase !== Event.NONE) return answer(latest, text);
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}
