// Runs the benchmarks that are named, or all of them, and prints a line for each figure.

import { cpus } from "node:os";
import { launch } from "../tests/browser/harness.js";
import { timeline } from "./timeline.js";

const BENCHMARKS = { timeline };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown) throw new Error(`there is no benchmark ${unknown}, only ${Object.keys(BENCHMARKS).join(", ")}`);

console.log(`${cpus().length} × ${cpus()[0].model}`);
const site = await launch();
try {
  for (const name of names) {
    for await (const [what, figure] of BENCHMARKS[name](site)) console.log(`${what}: ${figure}`);
    await site.tidy({ name: `bench ${name}` });
  }
} finally {
  await site.close();
}
