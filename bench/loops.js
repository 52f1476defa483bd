// The interpreter, with the tracing that the editor adds, against scratch-vm and TurboWarp.

import assert from "node:assert/strict";
import {
  SCRATCH_LIBRARIES,
  beside,
  controls,
  median,
  ms,
  open,
  peer,
  record,
  settle,
  sum,
} from "./measure.js";

const RUNS = 7;
const LOOPS = [
  ["A million additions", "additions", 1e6, 1e6, "result = 0\nrepeat 1000000:\n    result += 1"],
  [
    "fib(24)",
    "fib",
    24,
    46368,
    "result = fib(24)\ndef fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)",
  ],
];

export async function* loops(site) {
  const { play, stop } = await controls(site);
  for (const [title, name, argument, answer, program] of LOOPS) {
    const [student, ours] = [await open(site, program), []];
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
