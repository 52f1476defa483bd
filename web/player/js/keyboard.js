// The keyboard on the stage. A game has the first claim to a key, and what it leaves is a shortcut.

import { element } from "../../js/cover.js";
import { describeScene, ZOOM_FACTOR } from "./dialogs.js";

/** @import { Page } from "runaway-web-player" */

const TURN_DEGREES = 8;

/**
 * These go on for as long as they are held.
 * @type {Record<string, (page: Page) => void>}
 */
const LOOKING = {
  ArrowLeft: (page) => page.turn(TURN_DEGREES, 0),
  ArrowRight: (page) => page.turn(-TURN_DEGREES, 0),
  ArrowUp: (page) => page.turn(0, TURN_DEGREES),
  ArrowDown: (page) => page.turn(0, -TURN_DEGREES),
  "+": (page) => page.approach(ZOOM_FACTOR),
  "=": (page) => page.approach(ZOOM_FACTOR),
  "-": (page) => page.approach(1 / ZOOM_FACTOR),
};

/** @type {Record<string, (page: Page) => void>} */
const SHORTCUTS = {
  " ": (page) => page.playOrPause(),
  Enter: (page) => page.playOrPause(),
  d: describeScene,
  D: describeScene,
  // No game has this key, so it is the way out of one.
  Escape: (page) => {
    if (JSON.parse(page.status()).state === "playing") page.playOrPause();
    element("play").focus();
  },
};

/** @param {import("./player.js").Act} act */
export function connectKeyboard(act) {
  const stage = element("stage");
  addEventListener("keydown", (event) => {
    const { key, code, target, repeat } = event;
    // With the focus on nothing, as when the page has just opened, the keys are the stage's.
    if (target !== stage && target !== document.body) return;
    if (event.ctrlKey || event.metaKey || event.altKey || element("player").inert) return;
    act((page) => {
      const isTaken = page.press(key, code);
      if (isTaken || key in LOOKING || key in SHORTCUTS) event.preventDefault();
      if (isTaken) return;
      LOOKING[key]?.(page);
      if (!repeat) SHORTCUTS[key]?.(page);
    });
  });
  addEventListener("keyup", ({ key, code }) => {
    // A Mac tells of no key that comes up while Command is down.
    act((page) => page.release(key === "Meta" ? undefined : code));
  });
  addEventListener("blur", () => act((page) => page.release()));
}
