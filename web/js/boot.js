// Loads the editor with a progress bar, and says plainly what is wrong if it cannot run.

import { cover, offerReload, showProgress } from "./cover.js";
import { host } from "./host.js";
import { connect } from "./page.js";
import { loadFirstWords } from "./words.js";

/**
 * The module that wasm-bindgen writes.
 * @typedef {object} Glue
 * @property {(options: { module_or_path: Response }) => Promise<Exports>} default
 * @property {import("./page.js").PageClass} Page
 */

/** @typedef {{ memory: WebAssembly.Memory }} Exports */

/** The rest of the site is fetched after this long, to let the first character come first. */
const OFFLINE_DELAY_MILLISECONDS = 5000;

/** A wasm module whose only content is the type of a function that takes a 128-bit vector. */
const USES_SIMD = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

/** Asks for the code, counting its bytes as they come. */
async function fetchCode() {
  const response = await fetch("runaway-web_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  // A compressed response gives its packed length, and wasm unpacks to about three times that.
  const growth = response.headers.has("content-encoding") ? 3 : 1;
  const total = Number(response.headers.get("content-length")) * growth;
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      arrived += chunk.length;
      if (total) showProgress(Math.min(arrived / total, 1));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), {
    headers: { "content-type": "application/wasm" },
  });
}

/** Without a service worker, as on a site that is not https, only working offline is lost. */
function registerServiceWorker() {
  navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }).catch(() => {});
}

async function boot() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("editor"));
  const words = loadFirstWords();
  // The first request for a context settles its options. The stage has samples and depth of its
  // own.
  if (!canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false })) {
    return words.then(() => cover("page-no-webgl"));
  }
  if (!WebAssembly.validate(USES_SIMD)) return words.then(() => cover("page-old-browser"));
  try {
    const gluePath = "../runaway-web.js";
    const [glue, code] = await Promise.all([
      /** @type {Promise<Glue>} */ (import(gluePath)),
      fetchCode(),
      words.then(() => cover("page-loading", true)),
    ]);
    const { memory } = await glue.default({ module_or_path: code });
    const { language, catalogues } = await words;
    await connect(new glue.Page(host, language, catalogues), canvas, memory);
    setTimeout(registerServiceWorker, OFFLINE_DELAY_MILLISECONDS);
  } catch (error) {
    console.error(error);
    await words;
    offerReload("page-not-loaded");
  }
}

boot();
