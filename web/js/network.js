// Fetching the site's own files.

import { ifAllowed } from "./preferences.js";
import { Refusal, word } from "./words.js";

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
  const address = ifAllowed(() => new URL(path, location.href));
  if (address?.origin !== location.origin) throw word("page-other-site");
  const response = await fetch(address, { mode: "same-origin" }).catch(failOffline);
  const isOwn = /^(assets\/|(codecs|late|player)\.wasm$|player-page\.txt$)/.test(path);
  if (isOwn && Refusal.is(response)) throw new Refusal(path).words();
  if (!response.ok) throw word(response.status === 404 ? "page-not-found" : "page-offline");
  return new Uint8Array(await response.arrayBuffer().catch(failOffline));
}
