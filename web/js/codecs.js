// The large decoders, which are a wasm module of their own. web/codecs/src/lib.rs has its exports.

/** @typedef {{ memory: WebAssembly.Memory, message: (length: number) => number, answer: () => number }} Exports */

/** Gives a function from a request to its reply. @param {Uint8Array<ArrayBuffer>} code */
export async function startCodecs(code) {
  const module = await WebAssembly.compile(code);
  /** @param {Uint8Array} request */
  return (request) => {
    // A fresh instance for each request gives its memory back afterwards.
    const { memory, message, answer } = /** @type {Exports} */ (
      new WebAssembly.Instance(module).exports
    );
    /** The memory may grow, so its buffer is looked up last. @param {number} length */
    const view = (length) =>
      ((start) => new Uint8Array(memory.buffer, start >>> 0, length))(message(length));
    view(request.length).set(request);
    return view(answer() >>> 0);
  };
}
