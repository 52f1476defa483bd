// What playing a project asks of the browser, in the editor and the player alike.
// web/platform/src/host.rs declares the same methods.

import { startCodecs } from "./codecs.js";
import { gamepad } from "./gamepad.js";
import { decodePicture, lettering } from "./pictures.js";
import { preference, prefersLessMotion } from "./preferences.js";
import { forgetSound, loadRecording, loadSamples, playSounds, soundSeconds } from "./sound.js";

/** @typedef {(path: string) => Promise<Uint8Array<ArrayBuffer>>} Fetch */

/** @param {Fetch} fetch Gives a file of the site, or rejects with words for the user. */
export const services = (fetch) => ({
  fetch,
  decodePicture,
  lettering,
  loadSamples,
  loadRecording,
  forgetSound,
  soundSeconds,
  playSounds,
  gamepad,
  preference,
  prefersLessMotion,
  codecs: async () => startCodecs(await fetch("codecs.wasm")),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  stopwatch: () => performance.now(),
  /** @param {unknown} error */
  report: (error) => console.error(error),
});
