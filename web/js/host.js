// What the editor's platform asks of the browser. web/src/host.rs declares the same methods.

import { offerReload, uncover, word } from "./cover.js";
import { lettering, picture, pictureAddress, useFont } from "./pictures.js";
import { read, write } from "./storage.js";

/** One more byte than the editor takes, so that it can refuse a larger file without all of it being read. */
const MOST_BYTES = 200_000_001;

/** The open project, kept out here where a crash cannot reach it. @type {[name: string, content: string] | undefined} */
let rescue;
let isLeavingGuarded = false;

addEventListener("beforeunload", (event) => isLeavingGuarded && event.preventDefault());

/** @param {File} file @returns {Promise<[string, Uint8Array]>} */
export const readFile = async (file) => [file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer())];

/** @param {string} name @param {string} content */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Settings are a convenience, so storage that refuses them is no fault. @template T @param {() => T} use */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const host = {
  read,
  write,
  picture,
  pictureAddress,
  lettering,
  useFont,
  download,
  ready: uncover,

  /** Rejects with words for the user. @param {string} path */
  async fetch(path) {
    const address = ifAllowed(() => new URL(path, location.href));
    if (address?.origin !== location.origin) throw word("page-other-site");
    /** @returns {never} */
    const offline = () => {
      throw word("page-offline");
    };
    const response = await fetch(address, { mode: "same-origin" }).catch(offline);
    if (!response.ok) throw word(response.status === 404 ? "page-not-found" : "page-offline");
    return new Uint8Array(await response.arrayBuffer().catch(offline));
  },

  pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    return new Promise((resolve) => {
      input.onchange = () => resolve(input.files?.[0] && readFile(input.files[0]));
      input.oncancel = () => resolve(undefined);
      input.click();
    });
  },

  clipboard: async () => navigator.clipboard.readText(),
  /** @param {string} key */
  preference: (key) => ifAllowed(() => sessionStorage.getItem(`runaway.${key}`) ?? localStorage.getItem(`runaway.${key}`)) ?? undefined,

  /** @param {string} key @param {string} value */
  setPreference(key, value) {
    ifAllowed(() => sessionStorage.setItem(`runaway.${key}`, value));
    ifAllowed(() => localStorage.setItem(`runaway.${key}`, value));
  },

  /** @param {number} date */
  dateWords: (date) => new Date(date).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" }),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  stopwatch: () => performance.now(),
  address: () => location.href.replace(/[?#].*/, ""),

  forgetLaunch() {
    const address = new URL(location.href);
    address.hash = "";
    if (address.searchParams.has("open")) address.searchParams.delete("open");
    ifAllowed(() => history.replaceState(null, "", address));
  },

  /** @param {string} name @param {string} content */
  keepForRescue(name, content) {
    rescue = [name, content];
  },

  /** @param {boolean} guard */
  guardLeaving(guard) {
    isLeavingGuarded = guard;
  },

  /** @param {string} details */
  crashed(details) {
    console.error(details);
    const kept = rescue;
    offerReload("page-crashed", kept && (() => download(...kept)));
  },
};
