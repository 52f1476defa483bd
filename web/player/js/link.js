// The player of share links. The build makes this into the site's player.js, which boot.js imports.

import { insideAddress, isEmbedded, openInTab } from "../../js/embedding.js";
import { isForPlayer } from "../../js/launch.js";
import { fetchFile, reuseList } from "../../js/network.js";
import { startPlayer } from "./player.js";

function seeInside() {
  // In another site's frame, edits would be stored where this site cannot see them.
  if (!isEmbedded() || !openInTab()) location.assign(insideAddress());
}

/**
 * @param {Promise<WebAssembly.Module>} code
 * @param {import("./player.js").Words} words
 * @param {() => Promise<string | undefined>} linkedFragment
 */
export async function watchLink(code, words, linkedFragment) {
  reuseList(words.list);
  const player = await startPlayer({ code, words, fetch: fetchFile, seeInside });
  const follow = async () => {
    if (!isForPlayer()) return location.reload();
    const fragment = await linkedFragment();
    if (fragment) player?.open(fragment, false);
  };
  addEventListener("hashchange", follow);
  follow();
}
