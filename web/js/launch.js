// What the address asks for, and whether this browser can do it. Like boot.js, it keeps to older
// syntax.

/** A wasm module whose only content is the type of a function that takes a 128-bit vector. */
const USES_SIMD = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

export const canRunWasm = () => WebAssembly.validate(USES_SIMD);

/**
 * The first request for a context settles its options. The stage has samples and depth of its own.
 * @param {HTMLCanvasElement} canvas
 */
export const openGraphics = (canvas) =>
  canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });

/** Whether the address is a share link that is to open in the player, and not in the editor. */
export function isForPlayer({ hash, search } = new URL(location.href)) {
  const query = new URLSearchParams(search);
  return /^#(project|short)=/.test(hash) && !query.has("inside") && !query.has("open");
}
