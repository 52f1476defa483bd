// The large decoders, which are a wasm module of their own. web/codecs/src/lib.rs has its exports.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} message
 * @property {() => number} answer
 */

/**
 * Gives a function from a request to its reply.
 * @param {Uint8Array<ArrayBuffer>} code
 */
export async function startCodecs(code) {
  const module = await WebAssembly.compile(code);
  /** @param {Uint8Array} request */
  return (request) => {
    // A fresh instance for each request gives its memory back afterwards.
    const instance = new WebAssembly.Instance(module);
    const { memory, message, answer } = /** @type {Exports} */ (instance.exports);
    /** @param {number} length */
    const view = (length) => {
      const start = message(length) >>> 0;
      // That may have grown the memory, so its buffer is looked up afterwards.
      return new Uint8Array(memory.buffer, start, length);
    };
    view(request.length).set(request);
    return view(answer() >>> 0);
  };
}
