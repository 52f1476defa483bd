// Runs the benchmarks that are named, or all of them, and prints a line for each figure.

import { cpus } from "node:os";
import { launch } from "../tests/browser/harness.js";
import { blocks } from "./blocks.js";
import { district, wall } from "./class.js";
import { crowd, touching } from "./crowd.js";
import { download } from "./download.js";
import { drawing } from "./drawing.js";
import { game } from "./game.js";
import { loops } from "./loops.js";
import { marking } from "./marking.js";
import { opening } from "./opening.js";
import { platformer } from "./platformer.js";
import { files } from "./scale-files.js";
import { solids } from "./solids.js";
import { steady, trace } from "./steady.js";
import { text } from "./text.js";
import { timeline } from "./timeline.js";

const BENCHMARKS = {
  download,
  opening,
  crowd,
  loops,
  game,
  drawing,
  touching,
  solids,
  blocks,
  text,
  timeline,
  steady,
  platformer,
  trace,
  files,
  district,
  wall,
  marking,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`there is no benchmark ${unknown}, only ${Object.keys(BENCHMARKS).join(", ")}`);

const site = await launch();
console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${site.version}`);
// An isolated page has a clock that is fine enough to time a frame's parts.
site.headers
  .set("cross-origin-opener-policy", "same-origin")
  .set("cross-origin-embedder-policy", "require-corp");
try {
  for (const name of names) {
    for await (const [what, figure] of BENCHMARKS[name](site)) console.log(`${what}: ${figure}`);
    await site.tidy({ name: `bench ${name}` });
  }
} finally {
  await site.close();
}
