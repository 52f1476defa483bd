// Makes each of the player's two scripts into one file: link.js for the site, and packed.js for an
// exported page. They go in the folder that is given, where wasm-bindgen has left its own script.

import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, transform } from "esbuild";

const folder = resolve(process.argv[2]);

/** The markup goes in as text, without its comments: `<!--` would derail an inline script. So do the styles. */
const markup = {
  name: "markup",
  setup({ onLoad }) {
    onLoad({ filter: /\.html$/ }, async ({ path }) => {
      const html = await readFile(path, "utf8");
      return { contents: html.replace(/<!--.*?-->/gs, ""), loader: "text" };
    });
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), {
        loader: "css",
        minify: true,
      });
      return { contents: code, loader: "text" };
    });
  },
};

/**
 * wasm-bindgen ends each import's name with a hash, which gzip cannot shrink. A count does as well,
 * and at the same length nothing else in the wasm has to move.
 */
async function countImports() {
  /** @type {Map<string, string[]>} */
  const hashes = new Map();
  for (const name of ["runaway-web-player.js", "runaway-web-player_bg.wasm"]) {
    const path = resolve(folder, name);
    const bytes = await readFile(path, "latin1");
    const counted = bytes.replace(/(__wbg_\w+?_)([0-9a-f]{16})/g, (_, start, hash) => {
      const seen = hashes.get(start) ?? [];
      if (!seen.includes(hash)) hashes.set(start, [...seen, hash]);
      return start + String(hashes.get(start)?.indexOf(hash)).padStart(hash.length, "0");
    });
    await writeFile(path, counted, "latin1");
  }
}

await countImports();
await build({
  entryPoints: ["web/player/js/link.js", "web/player/js/packed.js"],
  outdir: folder,
  alias: { "runaway-web-player": resolve(folder, "runaway-web-player.js") },
  plugins: [markup],
  bundle: true,
  format: "esm",
  minify: true,
});
