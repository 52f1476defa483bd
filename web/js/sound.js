// Keeps the editor's clips, and plays on the speakers the voices that it says should be sounding.

import { Mixer, readVoices } from "./mixer.js";
import { ifAllowed } from "./preferences.js";

/** Longer than a frame usually is. */
const DELAY_SECONDS = 0.05;

/** @type {Map<number, AudioBuffer | undefined>} */
export const clips = new Map();
/** @type {{ context: AudioContext, mixer: Mixer } | undefined} */
let speakers;

function openSpeakers() {
  const context = new AudioContext();
  // The run stands still while the page is hidden, so its sounds do too.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) context.suspend();
    else context.resume();
  });
  return { context, mixer: new Mixer(context, DELAY_SECONDS) };
}

/** Safari lets sound start only from inside a press, and a first note may come long after one. */
export function openSpeakersAtPress() {
  const open = () => {
    speakers ??= ifAllowed(openSpeakers);
    // A phone call, for one, stops it again.
    if (speakers?.context.state !== "running") speakers?.context.resume().catch(() => {});
  };
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, open, true);
}

/**
 * @param {number} clip
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function loadSamples(clip, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  clips.set(clip, buffer);
}

/**
 * Rejects if it is not a recording that this browser can play.
 * @param {number} clip
 * @param {Uint8Array} bytes
 */
export async function loadRecording(clip, bytes) {
  clips.set(clip, undefined);
  const decoder = new OfflineAudioContext(1, 1, 44_100);
  const buffer = await decoder.decodeAudioData(bytes.slice().buffer);
  // It may have been forgotten meanwhile.
  if (clips.has(clip)) clips.set(clip, buffer);
}

/** @param {number} clip */
export function soundSeconds(clip) {
  return clips.get(clip)?.duration;
}

/** @param {number} clip */
export function forgetSound(clip) {
  clips.delete(clip);
}

/**
 * Any other voice that is sounding is stopped.
 * @param {Float64Array} numbers The fields of each of the editor's voices, in order.
 */
export function playSounds(numbers) {
  speakers ??= openSpeakers();
  speakers.mixer.play(readVoices(numbers, clips), speakers.context.currentTime);
}
