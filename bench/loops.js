// The interpreter, with the tracing that the editor adds, against scratch-vm and TurboWarp.

import assert from "node:assert/strict";
import {
  SCRATCH_LIBRARIES,
  beside,
  controls,
  median,
  ms,
  peer,
  profile,
  record,
  settle,
  sum,
} from "./measure.js";

const RUNS = 7;
const ADDITIONS = "result = 0\nrepeat 1000000:\n    result += 1";
const FIB =
  "result = fib(24)\ndef fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)";
const LOOPS = [
  ["A million additions", "additions", 1e6, 1e6, { text: ADDITIONS }],
  ["fib(24), folded", "fib", 24, 46368, { text: FIB, folded: [1] }],
  ["fib(24), unfolded", "fib", 24, 46368, { text: FIB }],
];

/** As a project file, which says what is folded. Only an unfolded function's blocks are traced. */
async function openProject(site, { text, folded = [] }) {
  site.files.set("/loop.runaway", JSON.stringify({ format: 1, program: text.split("\n"), folded }));
  const options = { query: "&open=loop.runaway", profile: await profile(site), mirror: false };
  const student = await site.open(options);
  await settle(student);
  return student;
}

export async function* loops(site) {
  const { play, stop } = await controls(site);
  for (const [title, name, argument, answer, project] of LOOPS) {
    const [student, ours] = [await openProject(site, project), []];
    for (let run = 0; run < RUNS; run++) {
      ours.push(
        sum(
          await record(student, () => student.click(play).then(() => settle(student))),
          "simulate_ms",
        ),
      );
      assert.equal((await student.sample()).variables.result, answer);
      await student.click(stop);
      await settle(student);
    }
    await student.page.close();
    const figures = [ms(median(ours))];
    for (const [machine, library] of Object.entries(SCRATCH_LIBRARIES)) {
      const scratch = await peer(site, "scratch.js", [library]);
      const { costs, result } = await scratch.call("run", machine, name, argument, RUNS);
      assert.equal(result, answer);
      await scratch.close();
      figures.push(beside(median(ours), machine, median(costs)));
    }
    yield [title, figures.join("; ")];
  }
}
