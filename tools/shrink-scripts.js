// Minifies the scripts of a release's site, in the folder that is given. With `split`, the editor's
// glue also gives its wasm the placeholders that tools/xtask/src/split.rs has left it needing.

import assert from "node:assert/strict";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { transform } from "esbuild";
import { shortenImports } from "./shorten-imports.js";

const [site, split] = process.argv.slice(2);
const GLUE = "runaway-web.js";

/** @param {string} glue */
function withPlaceholders(glue) {
  const [before, after, ...more] = glue.split('"./runaway-web_bg.js": ');
  assert.ok(after && more.length === 0, "wasm-bindgen's glue has changed its shape");
  const imported = 'import { placeholder } from "./js/late-code.js";';
  return `${imported}\n${before}placeholder, "./runaway-web_bg.js": ${after}`;
}

await shortenImports(join(site, "runaway-web_bg.wasm"), join(site, GLUE));
const own = await readdir(join(site, "js"), { recursive: true });
const paths = own.filter((path) => path.endsWith(".js")).map((path) => join("js", path));
for (const path of [GLUE, ...paths]) {
  const source = await readFile(join(site, path), "utf8");
  // The first few must parse in a browser that is too old for the rest.
  const options = { minify: true, format: /** @type {const} */ ("esm"), target: "es2021" };
  const whole = path === GLUE && split ? withPlaceholders(source) : source;
  await writeFile(join(site, path), (await transform(whole, options)).code);
}
