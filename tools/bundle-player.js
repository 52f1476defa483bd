// Makes each of the player's two scripts into one file: link.js for the site, and packed.js for an
// exported page. They go in the folder that is given, where wasm-bindgen has left its own script.

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, transform } from "esbuild";
import { shortenImports } from "./shorten-imports.js";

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

const glue = resolve(folder, "runaway-web-player.js");
await shortenImports(resolve(folder, "runaway-web-player_bg.wasm"), glue);
await build({
  entryPoints: ["web/player/js/link.js", "web/player/js/packed.js"],
  outdir: folder,
  alias: { "runaway-web-player": glue },
  plugins: [markup],
  bundle: true,
  format: "esm",
  minify: true,
});
