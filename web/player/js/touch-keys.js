// On a touch screen, buttons for the keys that the program uses. Each finger holds its own.

import { element } from "../../js/cover.js";
import { withText } from "./dom.js";

/** @import { GameKey, Status } from "runaway-web-player" */

/** @type {Record<string, string>} */
const ARROWS = { left: "←", right: "→", up: "↑", down: "↓" };

/** @param {GameKey} key */
function keyButton({ name, label, spoken }) {
  const button = withText("button", ARROWS[name] ?? label);
  // Whoever has a keyboard has the keys themselves.
  Object.assign(button, { type: "button", value: name, tabIndex: -1 });
  button.setAttribute("aria-label", spoken);
  if (name in ARROWS) button.style.gridArea = name;
  return button;
}

/**
 * Gives what shows a status.
 * @param {import("./player.js").Act} act
 */
export function connectTouchKeys(act) {
  const pad = element("keys");
  let isTouch = matchMedia("(pointer: coarse)").matches;
  /**
   * The key under each finger that began on one.
   * @type {Map<number, HTMLButtonElement | null | undefined>}
   */
  const fingers = new Map();
  /**
   * @param {number} finger
   * @param {HTMLButtonElement | null | undefined} button
   */
  const hold = (finger, button) => {
    if (fingers.get(finger) === button) return;
    fingers.set(finger, button);
    act((page) => {
      page.release(`finger ${finger}`);
      if (button) page.press(button.value, `finger ${finger}`);
    });
    const held = [...fingers.values()];
    for (const key of pad.querySelectorAll("button")) {
      key.classList.toggle("active", held.includes(key));
    }
  };
  /** @param {PointerEvent} event */
  const follow = ({ pointerId, x, y }) => {
    const under = document.elementFromPoint(x, y);
    hold(pointerId, under && pad.contains(under) ? under.closest("button") : null);
  };
  /** @param {PointerEvent} event */
  const lift = ({ pointerId }) => {
    if (fingers.has(pointerId)) hold(pointerId, null);
    fingers.delete(pointerId);
  };

  addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType === "touch" && !isTouch) act(() => (isTouch = true));
  });
  pad.onpointerdown = (event) => {
    // The stage keeps the keyboard.
    event.preventDefault();
    if (!element("stick").contains(/** @type {Node} */ (event.target))) follow(event);
  };
  addEventListener("pointermove", (event) => fingers.has(event.pointerId) && follow(event));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  pad.oncontextmenu = (event) => event.preventDefault();
  // A screen reader clicks with no pointer.
  pad.onclick = ({ target, detail }) => {
    if (detail > 0 || !(target instanceof HTMLButtonElement)) return;
    hold(-1, target);
    hold(-1, null);
  };

  let shown = "";
  /** @param {Status} status */
  return ({ keys, state }) => {
    pad.hidden = !isTouch || !keys.length;
    pad.classList.toggle("active", state === "playing");
    const names = keys.map(({ name }) => name).join();
    if (names === shown) return;
    shown = names;
    element("arrows").replaceChildren(...keys.filter(({ name }) => name in ARROWS).map(keyButton));
    const others = keys.filter(({ name }) => !(name in ARROWS));
    element("letters").replaceChildren(...others.map(keyButton));
  };
}
