// Joins the running editor to what happens to the page: dropped files, lost graphics, links, and
// being hidden.

import { cover, element, offerReload, uncover } from "./cover.js";
import { leaveFocusToHost } from "./embedding.js";
import { droppedFiles } from "./files.js";
import { host, mustAskToLeave } from "./host.js";
import { isForPlayer } from "./launch.js";
import { linkTo } from "./late-code.js";
import { preference, watchPreferences } from "./preferences.js";
import { classServer, expandShortLink } from "./settings.js";
import { openSpeakersAtPress } from "./sound.js";
import { prepareTextField } from "./typing.js";
import { word } from "./words.js";

/**
 * The editor, as web/editor/src/page.rs exports it.
 * @typedef {object} Page
 * @property {(canvas: HTMLCanvasElement, isTouch: boolean) => Promise<void>} start
 * @property {() => void} suspend
 * @property {() => void} flush
 * @property {() => void} repaint
 * @property {(found: (string | Uint8Array)[], x: number, y: number) => void} dropFiles
 * @property {(fragment: string) => void} openLink
 * @property {(fetch: () => void) => void} offerClass
 * @property {(server: object, isPressed: boolean) => void} startClass
 * @property {(token: string) => void} acceptClassLink
 * @property {() => void} tickUnseen
 * @property {() => string | undefined} classReport
 * @property {(message: string) => void} say
 * @property {() => void} showMirror
 * @property {(id: string) => void} activate
 * @property {() => string} text
 * @property {() => string} sample
 * @property {() => string} stats
 */

/**
 * @typedef {new (services: typeof host, language: string, catalogues: string[]) => Page} PageClass
 */

/** How long lost graphics may take to come back before a reload is offered. */
const PATIENCE_MILLISECONDS = 8000;

/**
 * @param {Page} page
 * @param {HTMLCanvasElement} canvas
 * @param {import("./boot.js").Exports} exports
 */
export async function connect(page, canvas, exports) {
  linkTo(exports);
  const query = new URLSearchParams(location.search);
  const start = async () => {
    await page.start(canvas, matchMedia("(pointer: coarse)").matches);
    prepareTextField();
    canvas.focus();
  };
  // A crash that is not a panic, such as running out of memory, arrives as a trap.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) host.crashed(String(error.stack));
  });
  addEventListener("beforeunload", (event) => {
    page.flush();
    if (mustAskToLeave()) event.preventDefault();
  });
  // An iPad has no `beforeunload`, and may end a hidden page with no `pagehide`.
  addEventListener("pagehide", () => page.flush());
  document.addEventListener("visibilitychange", () => page.flush());
  addEventListener("hashchange", () => followLink(page));
  leaveFocusToHost();
  openSpeakersAtPress();
  watchPreferences(() => page.repaint());
  acceptDrops(page);
  distrustEmulatedPixels();
  offerMirror(page, canvas, query.has("a11y"));
  addEventListener("keydown", reserveShortcuts, true);
  recoverLostGraphics(page, canvas, start);
  if (query.has("test")) exposeToTests(page, exports.memory);
  await start();
  offerClass(page, query.has("join"));
  if (location.hash.startsWith("#short=") && !query.has("open")) followLink(page);
}

/**
 * The class's code is fetched at the first press of its button, unless there is a class to go to.
 * @param {Page} page
 * @param {boolean} isInvited
 */
async function offerClass(page, isInvited) {
  const hasKey = () => location.hash.startsWith("#tutor=");
  const server = await classServer();
  if (!server) return (isInvited || hasKey()) && page.say(word("page-no-class"));
  /** @type {Promise<void> | undefined} */
  let starting;
  /** @param {boolean} isPressed */
  const begin = (isPressed) =>
    (starting ??= import("./class.js")
      .then(({ startClass }) => startClass(page, server, isPressed))
      .catch(() => {
        starting = undefined;
        page.say(word("page-offline"));
      }));
  page.offerClass(() => begin(true));
  addEventListener("hashchange", () => hasKey() && begin(false));
  if (isInvited || hasKey() || preference("class")) begin(false);
}

/**
 * A link that is pasted into this tab opens as it would in a new one.
 * @param {Page} page
 */
async function followLink(page) {
  const address = new URL(location.href);
  if (address.searchParams.has("open")) address.searchParams.delete("open");
  if (isForPlayer(address)) {
    history.replaceState(null, "", address);
    return location.reload();
  }
  const fragment = address.hash.slice(1);
  const whole = fragment.startsWith("short=") ? await expandShortLink(fragment) : fragment;
  if (whole === undefined) page.say(word("page-link-gone"));
  else page.openLink(whole);
}

/**
 * The editor has these shortcuts of its own.
 * @param {KeyboardEvent} event
 */
function reserveShortcuts(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  // As in eframe, a letter of another alphabet counts as the Latin one in its place.
  const letter = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  if (isCommand && /^[dosy]$/i.test(letter)) event.preventDefault();
}

/**
 * @param {Page} page
 * @param {HTMLCanvasElement} canvas
 * @param {() => Promise<void>} start
 */
function recoverLostGraphics(page, canvas, start) {
  let timer = 0;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    page.suspend();
    cover("page-graphics-lost");
    timer = setTimeout(() => offerReload("page-graphics-lost"), PATIENCE_MILLISECONDS);
  });
  canvas.addEventListener("webglcontextrestored", () => {
    clearTimeout(timer);
    start().catch(host.crashed);
  });
}

/**
 * @param {Page} page
 * @param {WebAssembly.Memory} memory
 */
function exposeToTests(page, memory) {
  const runaway = {
    text: () => page.text(),
    sample: () => JSON.parse(page.sample()),
    class: () => JSON.parse(page.classReport() ?? "null"),
    stats: () => ({ ...JSON.parse(page.stats()), memory_bytes: memory.buffer.byteLength }),
  };
  Object.defineProperty(window, "runaway", { value: Object.freeze(runaway) });
}

/**
 * Where Chromium only emulates a pixel ratio, it reports sizes in CSS pixels as device pixels, and
 * eframe believes it.
 */
function distrustEmulatedPixels() {
  const prototype = ResizeObserverEntry.prototype;
  const reported = Object.getOwnPropertyDescriptor(prototype, "devicePixelContentBoxSize")?.get;
  if (!reported) return;
  const watcher = new ResizeObserver(([entry]) => {
    const reportedWidth = reported.call(entry)[0].inlineSize;
    const isWrong = Math.abs(reportedWidth - entry.contentRect.width * devicePixelRatio) > 2;
    // Without it, eframe works the size out from the ratio, as it does in Safari.
    if (isWrong) Reflect.deleteProperty(prototype, "devicePixelContentBoxSize");
  });
  watcher.observe(element("editor"));
}

/**
 * Heard before eframe hears them, so that it does not read a huge file whole.
 * @param {Page} page
 */
function acceptDrops(page) {
  /**
   * @param {"dragover" | "dragleave" | "drop"} type
   * @param {(transfer: DataTransfer, event: DragEvent) => void} respond
   */
  const on = (type, respond) => {
    /** @param {DragEvent} event */
    const listener = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const { hidden, classList } = element("cover");
      const isEditorRunning = hidden || classList.contains("over-editor");
      if (isEditorRunning) respond(event.dataTransfer, event);
    };
    addEventListener(type, listener, true);
  };
  on("dragover", () => cover("page-drop"));
  on("dragleave", uncover);
  on("drop", async (transfer, { clientX, clientY }) => {
    uncover();
    page.dropFiles(await droppedFiles(transfer), clientX, clientY);
  });
}

/**
 * @param {Page} page
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} isWanted
 */
function offerMirror(page, canvas, isWanted) {
  const button = Object.assign(element("reader"), {
    textContent: word("page-screen-reader"),
    hidden: isWanted,
  });
  if (isWanted) page.showMirror();
  button.onclick = () => {
    page.showMirror();
    button.hidden = true;
    canvas.focus();
  };
  // No pointer can reach the mirror, so a click on it is a screen reader's.
  element("mirror").onclick = ({ target }) => {
    if (target instanceof Element) page.activate(target.id);
    canvas.focus();
  };
}
