// The player inside an exported web page. crates/app/player/src/standalone.rs packs the files.

import { cover } from "../../js/cover.js";
import { canRunWasm } from "../../js/launch.js";
import { loadFirstWords, word } from "../../js/words.js";
import { showProgram } from "./dialogs.js";
import { startPlayer } from "./player.js";

/**
 * Rejects with words for the user.
 * @param {string} path
 */
async function unpack(path) {
  const holder = [...document.scripts].find(({ dataset }) => dataset.path === path);
  try {
    const letters = atob(holder?.text ?? "");
    const packed = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw word("page-file-damaged");
  }
}

/** @param {string} path */
const unpackText = async (path) => new TextDecoder().decode(await unpack(path));

async function play() {
  // The message that the page was written with is for a preview that runs no script.
  if (!window.DecompressionStream) return;
  const words = await loadFirstWords({ read: unpackText, isForPlayer: true });
  if (!canRunWasm()) return cover("page-old-browser");
  cover("page-loading", true);
  const [code, project] = await Promise.all([unpack("player.wasm"), unpackText("project.runaway")]);
  const player = await startPlayer({
    code,
    words,
    fetch: unpack,
    seeInside: (page) => showProgram(page, project),
  });
  player?.open(project, true);
}

play().catch((error) => {
  console.error(error);
  cover("page-file-damaged");
});
