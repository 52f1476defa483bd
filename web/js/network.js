// Fetching the site's own files.

import { ifAllowed } from "./preferences.js";
import { LIST, Refusal, word } from "./words.js";

/** @type {string | undefined} */
let list;

/**
 * The site's list has been fetched to choose a language, so the next request for it need not wait.
 * @param {string | undefined} text
 */
export function reuseList(text) {
  list = text;
}

/** @returns {never} */
export function failOffline() {
  throw word("page-offline");
}

/**
 * Rejects with words for the user.
 * @param {string} path
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchFile(path) {
  if (path === LIST && list) {
    const bytes = new TextEncoder().encode(list);
    list = undefined;
    return bytes;
  }
  const address = ifAllowed(() => new URL(path, location.href));
  if (address?.origin !== location.origin) throw word("page-other-site");
  const response = await fetch(address, { mode: "same-origin" }).catch(failOffline);
  const isOwn = /^(assets\/|(codecs|late|player)\.wasm$|player-page\.txt$)/.test(path);
  if (isOwn && Refusal.is(response)) throw new Refusal(path).words();
  if (!response.ok) throw word(response.status === 404 ? "page-not-found" : "page-offline");
  return new Uint8Array(await response.arrayBuffer().catch(failOffline));
}
