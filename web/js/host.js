// What the editor's platform asks of the browser. web/editor/src/host.rs declares the same methods.

import { copy } from "./clipboard.js";
import { startCodecs } from "./codecs.js";
import { offerReload, uncover } from "./cover.js";
import { isEmbedded, openInTab } from "./embedding.js";
import { pickFiles } from "./files.js";
import { decodePicture, lettering, picture, pictureAddress, useFont } from "./pictures.js";
import {
  forcedColors,
  ifAllowed,
  preference,
  prefersLessMotion,
  setPreference,
} from "./preferences.js";
import { forgetSound, loadRecording, loadSamples, playSounds, soundSeconds } from "./sound.js";
import { stash, stashed, unstash } from "./stash.js";
import { persist, read, write } from "./storage.js";
import { loadWords, Refusal, word } from "./words.js";

/**
 * The open project, kept out here where a crash cannot reach it.
 * @type {{ name: string, content: string } | undefined}
 */
let rescue;
/**
 * The large files that it names, by their ids.
 * @type {Map<string, string>}
 */
const blobs = new Map();
let isLeavingGuarded = false;

/** Whether closing the page would lose work. */
export const mustAskToLeave = () => isLeavingGuarded;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const link = Object.assign(document.createElement("a"), { href, download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {never} */
function failOffline() {
  throw word("page-offline");
}

/** Downloads the open project, with each large file in place of its id. */
function downloadRescue() {
  if (!rescue) return;
  const whole = rescue.content.replace(/: "@(\w+)/g, (mark, id) =>
    blobs.has(id) ? `: "${blobs.get(id)}` : mark,
  );
  download(rescue.name, whole);
}

/** @param {(address: URL) => void} change */
function changeAddress(change) {
  const from = location.href;
  const address = new URL(from);
  change(address);
  // It takes the browser a while, which the frame that shows a first edit should not wait for.
  setTimeout(() => {
    if (location.href === from) ifAllowed(() => history.replaceState(null, "", address));
  });
}

/**
 * @param {URL} address
 * @param {string} name
 */
function dropParameter({ searchParams }, name) {
  // Deleting rewrites the others, even if this one is not there.
  if (searchParams.has(name)) searchParams.delete(name);
}

export const host = {
  read,
  write,
  persist,
  stash,
  stashed,
  unstash,
  copy,
  isEmbedded,
  openInTab,
  picture,
  decodePicture,
  pictureAddress,
  lettering,
  useFont,
  download,
  pickFiles,
  loadSamples,
  loadRecording,
  forgetSound,
  soundSeconds,
  playSounds,
  preference,
  setPreference,
  prefersLessMotion,
  forcedColors,
  words: loadWords,
  ready: uncover,
  /** @param {unknown} error */
  report: (error) => console.error(error),
  isFullScreen: () => Boolean(document.fullscreenElement),

  /**
   * Where the browser will not, the stage still fills the page.
   * @param {boolean} isFull
   */
  setFullScreen(isFull) {
    if (isFull === host.isFullScreen()) return;
    const change = isFull
      ? ifAllowed(() => document.documentElement.requestFullscreen())
      : ifAllowed(() => document.exitFullscreen());
    change?.catch(() => {});
  },

  /**
   * Rejects with words for the user.
   * @param {string} path
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async fetch(path) {
    const address = ifAllowed(() => new URL(path, location.href));
    if (address?.origin !== location.origin) throw word("page-other-site");
    const response = await fetch(address, { mode: "same-origin" }).catch(failOffline);
    const isOwn = path.startsWith("assets/") || path === "codecs.wasm";
    if (isOwn && Refusal.is(response)) throw new Refusal(path).words();
    if (!response.ok) throw word(response.status === 404 ? "page-not-found" : "page-offline");
    return new Uint8Array(await response.arrayBuffer().catch(failOffline));
  },

  codecs: async () => startCodecs(await host.fetch("codecs.wasm")),

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} rate
   */
  async film(width, height, rate) {
    if (!isSecureContext) throw word("page-video-insecure");
    const { startFilm } = await import("./film/film.js").catch(failOffline);
    return startFilm(width, height, rate);
  },

  clipboard: async () => navigator.clipboard.readText(),

  /** @param {number} date */
  dateWords(date) {
    const language = document.documentElement.lang;
    const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
    return new Date(date).toLocaleString(locale, {
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
  },

  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  stopwatch: () => performance.now(),
  address: () => location.href.replace(/[?#].*/, ""),

  forgetLaunch() {
    changeAddress((address) => {
      address.hash = "";
      dropParameter(address, "open");
      dropParameter(address, "inside");
    });
  },

  forgetLaunchFile: () => changeAddress((address) => dropParameter(address, "open")),

  /**
   * @param {string} name
   * @param {string} content
   * @param {string[]} added Each id, followed by its file in base 64.
   */
  keepForRescue(name, content, added) {
    rescue = { name, content };
    for (let index = 0; index < added.length; index += 2) {
      blobs.set(added[index], added[index + 1]);
    }
    for (const id of blobs.keys()) {
      if (!content.includes(id)) blobs.delete(id);
    }
  },

  /** @param {boolean} guard */
  guardLeaving(guard) {
    isLeavingGuarded = guard;
  },

  /** @param {string} details */
  crashed(details) {
    console.error(details);
    offerReload("page-crashed", rescue && downloadRescue);
  },
};
