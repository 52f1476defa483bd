// Loads the editor, or for a share link the player, with a progress bar. It says plainly what is
// wrong if that cannot run.
//
// A browser that cannot parse one module runs none that import it. So this imports only the few
// that it needs to say "too old", and eslint.config.js holds those to older syntax.

import { cover, offerReload, showProgress, showRefusal } from "./cover.js";
import { canRunWasm, isForPlayer, openGraphics } from "./launch.js";
import { loadFirstWords, Refusal } from "./words.js";

/**
 * The module that wasm-bindgen writes.
 * @typedef {object} Glue
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<Exports>} default
 * @property {import("./page.js").PageClass} Page
 */

/** @typedef {WebAssembly.Exports & { memory: WebAssembly.Memory }} Exports */

/** The rest of the site is fetched after this long, to let the first character come first. */
const OFFLINE_DELAY_MILLISECONDS = 5000;

/**
 * Asks for wasm, and counts and compiles its bytes as they come.
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
async function fetchCode(path, signal) {
  const response = await fetch(path, { signal });
  if (Refusal.is(response)) throw new Refusal(path);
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
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}

/** Without a service worker, as on a site that is not https, only working offline is lost. */
function registerServiceWorker() {
  navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }).catch(() => {});
}

/** @param {ReturnType<typeof loadFirstWords>} words */
async function bootEditor(words) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("editor"));
  // The graphics can be slow to start, so the download goes first.
  const download = new AbortController();
  const arriving = fetchCode("runaway-web_bg.wasm", download.signal);
  if (!openGraphics(canvas)) {
    arriving.catch(() => {});
    download.abort();
    return words.then(() => cover("page-no-webgl"));
  }
  const gluePath = "../runaway-web.js";
  const [glue, code, { host }, { connect }, { reuseList }] = await Promise.all([
    /** @type {Promise<Glue>} */ (import(gluePath)),
    arriving,
    import("./host.js"),
    import("./page.js"),
    import("./network.js"),
    words.then(() => cover("page-loading", true)),
  ]);
  const exports = await glue.default({ module_or_path: code });
  const { language, catalogues, list } = await words;
  reuseList(list);
  await connect(new glue.Page(host, language, catalogues), canvas, exports);
  setTimeout(registerServiceWorker, OFFLINE_DELAY_MILLISECONDS);
}

/** What follows the `#`, or what a short link there stands for. */
async function linkedFragment() {
  const fragment = location.hash.slice(1);
  if (!fragment.startsWith("short=")) return fragment;
  const whole = await (await import("./settings.js")).expandShortLink(fragment);
  if (!whole) offerReload("page-link-gone");
  return whole;
}

/**
 * It registers no service worker, which would fetch the whole editor.
 * @param {ReturnType<typeof loadFirstWords>} words
 */
async function bootPlayer(words) {
  const bundlePath = "../player.js";
  // The player sets up its page while this comes, and only then hears whether it has failed.
  const code = fetchCode("player.wasm");
  code.catch(() => {});
  const [{ watchLink }] = await Promise.all([
    /** @type {Promise<typeof import("../player/js/link.js")>} */ (import(bundlePath)),
    words.then(() => cover("page-loading", true)),
  ]);
  await watchLink(code, await words, linkedFragment);
}

/** @param {ReturnType<typeof loadFirstWords>} words */
async function boot(words) {
  if (!canRunWasm()) return words.then(() => cover("page-old-browser"));
  return isForPlayer() ? bootPlayer(words) : bootEditor(words);
}

/** @param {unknown} error */
function explain(error) {
  console.error(error);
  if (error instanceof Refusal) showRefusal(error);
  else if (error instanceof SyntaxError) cover("page-old-browser");
  else offerReload("page-not-loaded");
}

const firstWords = loadFirstWords({ isForPlayer: isForPlayer() });
boot(firstWords).catch((error) => firstWords.then(() => explain(error), explain));
