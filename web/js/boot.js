// Loads the editor with a progress bar, and says plainly what is wrong if it cannot run.
//
// A browser that cannot parse one module runs none that import it. So this imports only the few
// that it needs to say "too old", and eslint.config.js holds those to older syntax.

import { cover, offerReload, showProgress, showRefusal } from "./cover.js";
import { loadFirstWords, Refusal } from "./words.js";

/**
 * The module that wasm-bindgen writes.
 * @typedef {object} Glue
 * @property {(options: { module_or_path: Response }) => Promise<Exports>} default
 * @property {import("./page.js").PageClass} Page
 */

/** @typedef {{ memory: WebAssembly.Memory }} Exports */

const CODE = "runaway-web_bg.wasm";

/** The rest of the site is fetched after this long, to let the first character come first. */
const OFFLINE_DELAY_MILLISECONDS = 5000;

/** A wasm module whose only content is the type of a function that takes a 128-bit vector. */
const USES_SIMD = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

/** Asks for the code, counting its bytes as they come. */
async function fetchCode() {
  const response = await fetch(CODE);
  if (Refusal.is(response)) throw new Refusal(CODE);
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

/** @param {ReturnType<typeof loadFirstWords>} words */
async function boot(words) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("editor"));
  // The first request for a context settles its options. The stage has samples and depth of its
  // own.
  if (!canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false })) {
    return words.then(() => cover("page-no-webgl"));
  }
  if (!WebAssembly.validate(USES_SIMD)) return words.then(() => cover("page-old-browser"));
  const gluePath = "../runaway-web.js";
  const [glue, code, { host }, { connect }] = await Promise.all([
    /** @type {Promise<Glue>} */ (import(gluePath)),
    fetchCode(),
    import("./host.js"),
    import("./page.js"),
    words.then(() => cover("page-loading", true)),
  ]);
  const { memory } = await glue.default({ module_or_path: code });
  const { language, catalogues } = await words;
  await connect(new glue.Page(host, language, catalogues), canvas, memory);
  setTimeout(registerServiceWorker, OFFLINE_DELAY_MILLISECONDS);
}

/** @param {unknown} error */
function explain(error) {
  console.error(error);
  if (error instanceof Refusal) showRefusal(error);
  else if (error instanceof SyntaxError) cover("page-old-browser");
  else offerReload("page-not-loaded");
}

const firstWords = loadFirstWords();
boot(firstWords).catch((error) => firstWords.then(() => explain(error), explain));
