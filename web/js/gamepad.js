// Gamepads, in the standard mapping of the W3C's Gamepad specification.

/** A stick counts as pushed once it is this far over. */
const PUSHED = 0.5;
/** The cross's buttons: left, right, up and down. */
const CROSS = [14, 15, 12, 13];

// Asking a browser that has none to give, as in some frames, throws. This event never comes there.
let hasAny = false;
addEventListener("gamepadconnected", () => (hasAny = true));

/** From the lowest bit up: left, right, up, down, and any of the four main buttons. */
export function gamepad() {
  let bits = 0;
  for (const pad of hasAny ? navigator.getGamepads() : []) {
    if (!pad) continue;
    const [across = 0, down = 0] = pad.axes;
    const isDown = (/** @type {number} */ button) => pad.buttons[button]?.pressed;
    [-across, across, -down, down].forEach((lean, way) => {
      if (lean > PUSHED || isDown(CROSS[way])) bits |= 1 << way;
    });
    if ([0, 1, 2, 3].some(isDown)) bits |= 1 << CROSS.length;
  }
  return bits;
}
