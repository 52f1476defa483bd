// On a touch screen, a stick that steers a character.

import { element } from "../../js/cover.js";

/** How far the knob goes from the middle, in pixels. */
const REACH = 40;

/**
 * Gives what shows a status.
 * @param {import("./player.js").Act} act
 */
export function connectStick(act) {
  const stick = element("stick");
  /**
   * @param {number} x Rightward, in pixels.
   * @param {number} y Downward.
   */
  const tilt = (x, y) => {
    const share = 1 / Math.max(REACH, Math.hypot(x, y));
    Object.assign(element("knob").style, {
      left: `${x * share * REACH}px`,
      top: `${y * share * REACH}px`,
    });
    act((page) => page.stick(x * share, -y * share));
  };
  stick.onpointermove = ({ pointerId, x, y }) => {
    const { left, top, width, height } = stick.getBoundingClientRect();
    if (stick.hasPointerCapture(pointerId)) tilt(x - left - width / 2, y - top - height / 2);
  };
  stick.onpointerdown = (event) => {
    stick.setPointerCapture(event.pointerId);
    stick.onpointermove?.(event);
  };
  stick.onpointerup = stick.onpointercancel = () => tilt(0, 0);
  /** @param {import("runaway-web-player").Status} status */
  return ({ hasStick }) => void (stick.hidden = !hasStick);
}
