// Every example gives the same in the editor, in the player and on the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { COMMAND } from "./command-line.js";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { fragment, watch } from "./viewer.js";

// Optimised code must give the same results too.
const site = await siteForTests({ optimisesAsUsual: true });

/** What `runaway run` gives at the samples' times. */
function runOnCommandLine(file, samples) {
  const times = samples.flatMap(({ time }) => ["--at", String(time)]);
  const options = ["run", file, "--json", "--seed", "7", ...times];
  return JSON.parse(execFileSync(COMMAND, options, { maxBuffer: 1e9 }));
}

test("every example is in the editor what it is on the command line", async () => {
  const student = await site.open({ query: "&seed=7" });
  for (const example of readdirSync("assets/examples")) {
    const file = `assets/examples/${example}`;
    const program = readFileSync(file, "utf8");
    await student.drop({ [example]: program });
    await until(async () => (await student.text()) === program, `${example} opens`);
    const samples = [];
    for (const share of [0.4, 0.99]) {
      const before = samples.at(-1)?.time ?? 0;
      await until(async () => {
        await student.click(await student.point(student.find("slider", "Timeline"), share, 0.1));
        return (await student.sample()).time > before;
      }, `${example} is wound on`);
      samples.push(await student.sample());
    }

    const result = runOnCommandLine(file, samples);
    // Nobody is answering, here or there.
    const isUnanswered = ({ message }) => message.startsWith("This question is still waiting.");
    assert.deepEqual(
      result.warnings.filter((it) => !isUnanswered(it)),
      [],
      example,
    );
    for (const [index, { parts, variables }] of samples.entries()) {
      const wanted = result.samples[index];
      assert.deepEqual(variables, wanted.variables, example);
      for (const [name, { position, angles }] of Object.entries(wanted.parts)) {
        const isNear = (metres, axis) => Math.abs(metres - parts[name].position[axis]) < 1e-4;
        assert.ok(position.every(isNear), `${example}: ${name}`);
        assert.deepEqual(parts[name].angles, angles, `${example}: ${name}`);
      }
    }
  }
});

test("in the player, every example ends in the pose that the command line gives", async () => {
  const viewer = await watch(site, "wait(1)", { query: "&seed=7" });
  for (const name of readdirSync("assets/examples")) {
    const path = `assets/examples/${name}`;
    const link = fragment(readFileSync(path, "utf8"), { name });
    await viewer.page.evaluate((hash) => (location.hash = hash), link);
    await viewer.find("heading", name).waitFor();
    const timeline = viewer.find("slider", "Timeline");
    await until(() => timeline.isEnabled());
    // The timeline grows until the end is known. A game that has none is compared on the way.
    const end = await until(async () => {
      await timeline.press("End");
      await viewer.frames(3);
      const isOver = await viewer.page.getByText("The program has finished.").count();
      return (isOver || (await viewer.sample()).time >= 80) && viewer.sample();
    });
    const options = ["run", path, "--json", "--seed", "7", "--until", String(end.time)];
    const [last] = JSON.parse(execFileSync(COMMAND, options)).samples;
    // There, the clock stops once a game has nothing to do but wait for its player.
    assert.deepEqual(end, end.time >= 80 ? { ...last, time: end.time } : last, name);
  }
  assert.deepEqual(viewer.errors, []);
});
