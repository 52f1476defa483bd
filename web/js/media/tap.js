// An audio worklet that hands what it hears to the page. It runs apart from the page, so a slow
// frame loses nothing.

/** About a fiftieth of a second. */
const PIECE = 1024;

/**
 * @typedef {object} Scope
 * @property {new () => { port: MessagePort }} AudioWorkletProcessor
 * @property {(name: string, processor: unknown) => void} registerProcessor
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (globalThis));

class Tap extends scope.AudioWorkletProcessor {
  #piece = new Float32Array(PIECE);
  #filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[samples = new Float32Array()]]) {
    for (const sample of samples) {
      this.#piece[this.#filled++] = sample;
      if (this.#filled < PIECE) continue;
      this.port.postMessage(this.#piece);
      this.#filled = 0;
    }
    return true;
  }
}

scope.registerProcessor("tap", Tap);
