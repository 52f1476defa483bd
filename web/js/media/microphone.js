// Records the microphone. web/platform/src/recording.rs declares the same methods.

import { failOffline } from "../network.js";

/**
 * The editor's word for each of the browser's errors.
 * @type {Record<string, string | undefined>}
 */
const FAULTS = {
  NotAllowedError: "refused",
  SecurityError: "forbidden",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
  NotReadableError: "busy",
  AbortError: "busy",
};

/** Only Chromium tells. Elsewhere this looks like a refusal by the user. */
function isForbidden() {
  const { featurePolicy } =
    /** @type {{ featurePolicy?: { allowsFeature(name: string): boolean } }} */ (document);
  return featurePolicy?.allowsFeature("microphone") === false;
}

async function ask() {
  if (!isSecureContext) throw "insecure";
  if (isForbidden()) throw "forbidden";
  if (!navigator.mediaDevices) throw "missing";
  // Nothing plays meanwhile, so there is no echo. The editor sets the loudness afterwards.
  const audio = { echoCancellation: false, autoGainControl: false, noiseSuppression: true };
  return navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    throw FAULTS[error.name] ?? error;
  });
}

class Recording {
  rate = 0;
  hasEnded = false;

  #stream;
  /** @type {AudioContext | undefined} */
  #context;
  /**
   * Held, since a browser may collect a source that nothing refers to.
   * @type {AudioNode | undefined}
   */
  #source;
  /** @type {Float32Array[]} */
  #pieces = [];

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.#stream = stream;
  }

  /** @param {number} mostSeconds */
  async start(mostSeconds) {
    // At the device's own rate, since Firefox connects a microphone to no other. Safari lets it
    // start outside a press, because the microphone is on.
    const context = (this.#context = new AudioContext());
    this.rate = context.sampleRate;
    await context.audioWorklet.addModule(new URL("tap.js", import.meta.url)).catch(failOffline);
    const tap = new AudioWorkletNode(context, "tap", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    let left = mostSeconds * this.rate;
    tap.port.onmessage = ({ data }) => {
      if (this.hasEnded) return;
      this.#pieces.push(data);
      left -= data.length;
      if (left <= 0) this.close();
    };
    this.#source = context.createMediaStreamSource(this.#stream);
    // The tap gives out silence, but only what leads to the speakers is sure to be run.
    this.#source.connect(tap).connect(context.destination);
    for (const track of this.#stream.getTracks()) track.onended = () => this.close();
    context.resume().catch(() => {});
  }

  takeSamples() {
    const all = new Float32Array(this.#pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of this.#pieces.splice(0)) {
      all.set(piece, at);
      at += piece.length;
    }
    return all;
  }

  close() {
    if (this.hasEnded) return;
    this.hasEnded = true;
    for (const track of this.#stream.getTracks()) track.stop();
    this.#source?.disconnect();
    this.#context?.close().catch(() => {});
  }
}

/**
 * Rejects with one of the editor's words for a fault, or else with words for the user.
 * @param {number} mostSeconds
 */
export async function record(mostSeconds) {
  const recording = new Recording(await ask());
  try {
    await recording.start(mostSeconds);
  } catch (error) {
    recording.close();
    throw error;
  }
  return recording;
}
