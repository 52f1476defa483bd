// What the editor's platform asks of the browser. web/platform/src/host.rs declares the same
// methods.

import { copy } from "./clipboard.js";
import { offerReload, uncover } from "./cover.js";
import { isEmbedded } from "./embedding.js";
import { download, pickFiles } from "./files.js";
import { loadLateCode } from "./late-code.js";
import { failOffline, fetchFile } from "./network.js";
import { picture, pictureAddress, useFont } from "./pictures.js";
import { forcedColors, ifAllowed, setPreference } from "./preferences.js";
import { services } from "./services.js";
import { stash, stashed, unstash } from "./stash.js";
import { persist, read, write } from "./storage.js";
import { loadWords, word } from "./words.js";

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

const shared = services(fetchFile);

export const host = {
  ...shared,
  codecs: async () => (await Promise.all([shared.codecs(), loadLateCode()]))[0],
  lateCode: loadLateCode,
  read,
  write,
  persist,
  stash,
  stashed,
  unstash,
  copy,
  isEmbedded,
  picture,
  pictureAddress,
  useFont,
  download,
  pickFiles,
  setPreference,
  forcedColors,
  words: loadWords,
  ready: uncover,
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
   * @param {number} width
   * @param {number} height
   * @param {number} rate
   */
  async film(width, height, rate) {
    if (!isSecureContext) throw word("page-video-insecure");
    const { startFilm } = await import("./film/film.js").catch(failOffline);
    return startFilm(width, height, rate);
  },

  /** @param {number} mostSeconds */
  async record(mostSeconds) {
    const { record } = await import("./media/microphone.js").catch(failOffline);
    return record(mostSeconds);
  },

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes In the editor's memory, so they are copied at once.
   * @param {number} longest
   */
  async compressPicture(bytes, longest) {
    const file = new Blob([bytes]);
    return (await import("./media/convert.js")).compressPicture(file, longest);
  },

  /**
   * @param {Uint8Array} bytes In the editor's memory, so they are copied at once.
   * @param {number} rate
   */
  async decodeSound(bytes, rate) {
    const { buffer } = bytes.slice();
    return (await import("./media/convert.js")).decodeSound(buffer, rate);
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
