// Puts the player in the page, and paints a frame whenever something has changed.

import startWasm, { install, Page, word } from "runaway-web-player";
import { cover, element, offerReload, uncover } from "../../js/cover.js";
import { openGraphics } from "../../js/launch.js";
import { useFont } from "../../js/pictures.js";
import { preference, watchPreferences } from "../../js/preferences.js";
import { services } from "../../js/services.js";
import { openSpeakersAtPress, playSounds } from "../../js/sound.js";
import { useWords } from "../../js/words.js";
import style from "../player.css";
import markup from "../player.html";
import { connectAsking } from "./asking.js";
import { showCaptions, showFigures } from "./captions.js";
import { connectControls } from "./controls.js";
import { connectOptions } from "./dialogs.js";
import { connectKeyboard } from "./keyboard.js";
import { connectPointer } from "./pointer.js";
import { connectStick } from "./stick.js";
import { connectTouchKeys } from "./touch-keys.js";

/** @typedef {{ language: string, catalogues: string[], list?: string }} Words */

/**
 * Does something to the project that is open, and has a frame painted.
 * @typedef {(change: (page: Page) => void) => void} Act
 */

/** How long lost graphics may take to come back before a reload is offered. */
const PATIENCE_MILLISECONDS = 8000;

/**
 * Gives nothing if this browser cannot draw.
 * @param {object} options
 * @param {Promise<WebAssembly.Module> | Uint8Array} options.code
 * @param {Words} options.words
 * @param {import("../../js/services.js").Fetch} options.fetch
 * @param {(page: Page) => void} options.seeInside
 */
export async function startPlayer({ code, words, fetch, seeInside }) {
  useWords(words.language, words.catalogues);
  mount();
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const gl = openGraphics(canvas);
  if (!gl) return cover("page-no-webgl");
  // Without our font, the system's will do.
  const font = fetch("assets/fonts/sans.woff2").then(useFont).catch(console.error);
  const { memory } = await startWasm({ module_or_path: code });
  await font;
  const player = new Player(canvas, gl, fetch);
  install(player.host, words.language, words.catalogues);
  translate();
  player.connect(seeInside, memory);
  return player;
}

/** In place of the editor. Until there is a picture, it is behind the cover and out of reach. */
function mount() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  document.adoptedStyleSheets = [sheet];
  document.getElementById("main")?.remove();
  document.body.insertAdjacentHTML("afterbegin", markup);
  element("player").inert = true;
  element("player").classList.toggle("framed", window !== top);
  applyTheme();
}

/** The one that was chosen in the editor, or else the system's. */
function applyTheme() {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  element("player").classList.toggle("dark", (preference("theme") ?? usual) === "dark");
}

function translate() {
  for (const found of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label } = /** @type {HTMLElement} */ (found).dataset;
    if (text) found.textContent = word(text);
    if (label) found.setAttribute("aria-label", word(label));
    if (label && found.matches("button")) found.setAttribute("title", word(label));
  }
}

class Player {
  #canvas;
  #gl;
  #query = new URLSearchParams(location.search);
  /** @type {Page | undefined} */
  #page;
  /**
   * Each shows its part of the status.
   * @type {((status: import("runaway-web-player").Status) => void)[]}
   */
  #views = [];
  /** @type {ReturnType<typeof connectAsking> | undefined} */
  #showControls;
  #isFrameWanted = false;
  #hasCrashed = false;
  /** They are set up in the first frame, by when the models are on their way. */
  #hasGraphics = false;
  /** All that the last frame took. */
  #frameMilliseconds = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   * @param {import("../../js/services.js").Fetch} fetch
   */
  constructor(canvas, gl, fetch) {
    this.#canvas = canvas;
    this.#gl = gl;
    this.host = { ...services(fetch), crashed: this.#crash };
  }

  /**
   * @param {(page: Page) => void} seeInside
   * @param {WebAssembly.Memory} memory
   */
  connect(seeInside, memory) {
    this.#views = [
      connectControls(this.#act, seeInside),
      connectTouchKeys(this.#act),
      connectStick(this.#act),
    ];
    this.#showControls = connectAsking(this.#act);
    connectKeyboard(this.#act);
    connectPointer(this.#act, this.#note);
    connectOptions(this.#act);
    openSpeakersAtPress();
    new ResizeObserver(this.#repaint).observe(this.#canvas);
    addEventListener("resize", this.#repaint);
    watchPreferences(() => {
      applyTheme();
      this.#repaint();
    });
    // A crash that is not a panic, such as running out of memory, arrives as a trap.
    addEventListener("error", ({ error }) => {
      if (error instanceof WebAssembly.RuntimeError) this.#crash(String(error.stack));
    });
    this.#recoverLostGraphics();
    if (this.#query.has("test")) this.#exposeToTests(memory);
  }

  /**
   * @param {string} source What follows a share link's `#`, or else a project file.
   * @param {boolean} isFile
   */
  open(source, isFile) {
    if (this.#hasCrashed) return;
    if (this.#page) playSounds(new Float64Array());
    this.#page?.free();
    this.#page = new Page(this.host, source, isFile, this.#query.get("seed") ?? "", this.#receive);
    this.#hasGraphics = false;
    element("player").dispatchEvent(new Event("opened"));
    this.#repaint();
  }

  /** @type {Act} */
  #note = (change) => {
    if (this.#page && !this.#hasCrashed) change(this.#page);
  };

  /** @type {Act} */
  #act = (change) => {
    this.#note(change);
    this.#repaint();
  };

  /** What arrives may need more to be fetched, which should not wait for a frame. */
  #receive = () => queueMicrotask(() => this.#act((page) => page.receive()));

  #repaint = () => {
    if (!this.#isFrameWanted) requestAnimationFrame(this.#paint);
    this.#isFrameWanted = true;
  };

  /** @param {number} milliseconds */
  #paint = (milliseconds) => {
    this.#isFrameWanted = false;
    const page = this.#page;
    if (!page || this.#hasCrashed || this.#gl.isContextLost()) return;
    if (!this.#hasGraphics) this.#setUpGraphics(page);
    if (!this.#hasGraphics) return;
    const start = performance.now();
    const canvas = this.#canvas;
    const picture = canvas.getBoundingClientRect();
    const width = page.pixels(Math.round(picture.width * devicePixelRatio));
    const height = page.pixels(Math.round(picture.height * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    if (page.paint(milliseconds / 1000, width, height)) this.#repaint();

    const status = JSON.parse(page.status());
    for (const show of this.#views) show(status);
    this.#showControls?.(showCaptions(page), status);
    if (this.#query.has("a11y")) showFigures(page);
    if (status.state !== "loading") {
      element("player").inert = false;
      uncover();
    }
    this.#frameMilliseconds = performance.now() - start;
  };

  /** @param {Page} page */
  #setUpGraphics(page) {
    try {
      page.useGraphics(this.#gl);
      this.#hasGraphics = true;
    } catch (error) {
      // Graphics that were lost meanwhile may yet come back.
      if (!this.#gl.isContextLost()) this.#crash(String(error));
    }
  }

  /** @param {string} details */
  #crash = (details) => {
    console.error(details);
    this.#hasCrashed = true;
    element("player").hidden = true;
    offerReload("page-player-stopped");
  };

  #recoverLostGraphics() {
    let timer = 0;
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#act((page) => page.useGraphics(undefined));
      cover("page-loading", true);
      timer = setTimeout(() => offerReload("page-player-stopped"), PATIENCE_MILLISECONDS);
    });
    this.#canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(timer);
      this.#hasGraphics = false;
      this.#repaint();
    });
  }

  /** @param {WebAssembly.Memory} memory */
  #exposeToTests(memory) {
    const stats = () => {
      const own = JSON.parse(this.#page?.stats() ?? "{}");
      const rest = Math.max(this.#frameMilliseconds - own.simulate_ms - own.draw_ms, 0);
      return { ...own, editor_ms: rest, memory_bytes: memory.buffer.byteLength };
    };
    const runaway = {
      text: () => this.#page?.text(),
      sample: () => JSON.parse(this.#page?.sample() ?? "null"),
      stats,
    };
    Object.defineProperty(window, "runaway", { value: Object.freeze(runaway) });
  }
}
