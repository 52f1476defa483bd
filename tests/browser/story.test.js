// The first things that a student does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { launch, until } from "./harness.js";
import { tellMainStory } from "./main-story.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

test("two characters, four kinds of block, and Play, all by dragging", async () => {
  site.draws = true;
  await tellMainStory(await site.open());
});

test("Pause holds the moment, nothing is painted while nothing changes, and a crowd takes no more draw calls", async () => {
  const crowd = (count) =>
    Array.from({ length: count }, (_, at) => `add p${at} = humanoid(x=${at})\n`).join("") +
    // A floor has no trees, of which a wider view would show more.
    "scene(ground=floor)\np0.yaw(360, seconds=600)\n";
  const student = await site.open({ program: crowd(1) });
  await student.press("Play", "Pause");
  await student.page.mouse.move(600, 600);
  await until(async () => {
    const { frames } = await student.stats();
    await student.frames(30);
    return (await student.stats()).frames === frames;
  });
  const { time } = await student.sample();
  await student.press("Show everything");
  assert.ok(time > 0 && (await student.sample()).time === time);

  const drawCalls = async (playing) => {
    await playing.press("Play");
    return until(async () =>
      ((stats) => stats.draw_calls > 1 && stats.draw_calls)(await playing.stats()),
    );
  };
  assert.equal(await drawCalls(student), await drawCalls(await site.open({ program: crowd(12) })));
});

/** What `runaway run` gives at the samples' times. */
function runOnCommandLine(file, samples) {
  const times = samples.flatMap(({ time }) => ["--at", String(time)]);
  const options = ["run", file, "--json", "--seed", "7", ...times];
  return JSON.parse(execFileSync(process.env.RUNAWAY_COMMAND, options, { maxBuffer: 1e9 }));
}

test("every example is in the browser what it is on the command line", async () => {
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

test("the loading page shows progress, a file that is not there is named, and no WebGL 2 gets a plain message", async () => {
  const page = await (await site.profile()).newPage();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/runaway/nowhere.rwy", (route) => held.then(() => route.continue()));
  await page.goto(`${site.address}?a11y&open=nowhere.rwy`);
  await until(async () => (await page.getByRole("progressbar").evaluate((bar) => bar.value)) === 1);
  assert.equal(await page.locator("#message").textContent(), "Loading Runaway…");
  release();
  await page
    .getByRole("alert", { name: /nowhere\.rwy could not be opened\. There is no such file/ })
    .waitFor({ state: "attached" });

  const without = await launch(["--disable-3d-apis", "--disable-background-networking"]);
  try {
    const plain = await (await without.profile()).newPage();
    await plain.goto(without.address);
    await plain.getByText(/needs WebGL 2/).waitFor();
  } finally {
    await without.close();
  }
});

test("the mirror is off until a screen reader asks, and then its presses reach the editor", async () => {
  const page = await (await site.profile()).newPage();
  await page.goto(`${site.address}?test`);
  await page.locator("#cover").waitFor({ state: "hidden" });
  assert.equal(await page.locator("#mirror *").count(), 0);
  await page.getByRole("button", { name: "Turn on screen reader support" }).dispatchEvent("click");
  await page.getByRole("button", { name: "Spider" }).dispatchEvent("click");
  await until(
    async () => (await page.evaluate(() => window.runaway.text())) === "add sid = spider()\n",
  );
});
