// The first things that a student does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { launch, until } from "./harness.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

async function stagePixels(student) {
  return PNG.sync.read(
    await student.page.screenshot({
      scale: "css",
      clip: await student.box(student.find("img", "Stage")),
    }),
  ).data;
}

const changedPixels = (before, now) =>
  before.filter((level, at) => at % 4 === 0 && Math.abs(level - now[at]) > 24).length;

test("two characters, four kinds of block, and Play, all by dragging", async () => {
  site.draws = true;
  const student = await site.open();
  const fetched = [];
  student.page.on("request", (request) => fetched.push(request.url()));
  const stage = student.find("img", "Stage");
  const empty = await stagePixels(student);

  await student.drag(student.button("Humanoid"), await student.point(stage, 0.3, 0.75));
  await student.find("treeitem", "ada.upper_body").waitFor({ state: "attached" });
  assert.ok(
    fetched.some((url) => url.endsWith("humanoid/head.glb")) &&
      !fetched.some((url) => url.endsWith("spider/body.glb")),
  );
  await student.press("Add a character");
  await student.drag(student.button("Spider"), await student.point(stage, 0.8, 0.75));
  await student.find("treeitem", "sid.left_leg_1").waitFor({ state: "attached" });
  const setUp = await student.sample();
  assert.ok(setUp.parts.ada.position[0] < -0.5 && setUp.parts.sid.position[0] > 1);
  assert.ok(changedPixels(empty, await stagePixels(student)) > 3000);

  await student.drag(student.button("simultaneous"), student.button("empty program"));
  await student.drag(student.button("while"), student.button("inside simultaneous block"));
  await student.click(student.button("test: choose a test"));
  await student.choose("sid distance to ada > 1.5");
  await student.drag(
    await student.command("face ada"),
    student.button("inside while sid distance to ada > 1.5 block"),
  );
  await student.drag(
    await student.command("move forward 1 m"),
    await student.edge(student.block("sid face ada in 1 s"), 0.95),
  );

  await student.drag(
    student.button("iterative"),
    await student.edge(student.block("simultaneous block"), 0.95),
  );
  await student.click(
    await student.scrollTo(
      student.find("treeitem", "ada.upper_body"),
      student.find("region", "Character Model Tree"),
    ),
  );
  await student.click(
    await student.scrollTo(
      student.find("treeitem", "ada.upper_body.right_arm"),
      student.find("region", "Character Model Tree"),
    ),
  );
  await student.drag(
    await student.command("roll −45°, lift outward"),
    student.button("inside iterative block"),
  );
  await student.click(
    await student.slot(student.block("ada…right_arm roll by −45° in 1 s"), "degrees: −45°"),
  );
  await student.enter("-140");

  await student.drag(
    student.button("if"),
    await student.point(student.find("region", "Program"), 0.3, 0.8),
  );
  await student.click(student.button("test: choose a test"));
  await student.choose("ada distance to sid < 2");
  await student.drag(
    await student.command("yaw 45°, swing forward"),
    student.button("inside if ada distance to sid < 2 block"),
  );

  assert.equal(
    (await student.text()).split("\n\n")[1],
    `simultaneous:
    iterative:
        ada.upper_body.right_arm.roll(-140)
    while sid.distance_to(ada) > 1.5:
        sid.face(ada)
        sid.move(forward, 1)
if ada.distance_to(sid) < 2:
    ada.upper_body.right_arm.yaw(45)
`,
  );
  const before = await stagePixels(student);
  await student.press("Play");
  await student.sees(/% done/);
  await student.shot("story-playing");
  await student.sees("The program has finished.");
  const { parts } = await student.sample();
  assert.deepEqual(parts["ada.upper_body.right_arm"].angles, [45, 0, -140]);
  assert.ok(
    Math.hypot(...parts.sid.position.map((metres, axis) => metres - parts.ada.position[axis])) <=
      1.5,
  );
  assert.ok(changedPixels(before, await stagePixels(student)) > 3000);

  await student.press("Stop");
  assert.deepEqual((await student.sample()).parts, setUp.parts);
  assert.deepEqual(student.errors, []);
});

test("blocks are reordered, moved between blocks and deleted by dragging, and Escape cancels", async () => {
  const student = await site.open({ program: "wait(1)\nwait(2)\nrepeat 3:\n    wait(3)\n" });
  const wait = (seconds, down) => student.edge(student.block(`wait ${seconds} s`), down);
  await student.drag(await wait(2), await wait(1, 0.05));
  await student.drag(await wait(1), await wait(3, 0.95));
  assert.equal(await student.text(), "wait(2)\nrepeat 3:\n    wait(3)\n    wait(1)\n");
  await student.carry(await wait(3), await wait(2, 0.05));
  await student.keys("Escape");
  await student.page.mouse.up();
  await student.drag(await wait(2), student.find("region", "Character Model Tree"));
  assert.equal(await student.text(), "repeat 3:\n    wait(3)\n    wait(1)\n");
});

test("a character is picked, moved, turned, renamed and removed, and offers only its legal commands", async () => {
  const student = await site.open({ program: "add ada = humanoid()\nada.yaw(10)\n" });
  const figure = student.find("img", "ada on the stage");
  await student.click(await student.point(figure, 0.42, 0.8));
  await student.sees(/^ada\.lower_body\.right_leg\.shin$/);
  const offered = await student
    .find("region", "Commands")
    .getByRole("button")
    .evaluateAll((all) => all.map((one) => one.ariaLabel));
  assert.deepEqual(offered, [
    "Kind of commands: Basics",
    "pitch 45°, swing back",
    "pitch −45°, swing forward",
    "reset, back to rest",
  ]);

  const middle = await student.point(figure, 0.5, 0.4);
  await student.drag(middle, { x: middle.x - 120, y: middle.y });
  const arrow = await student.point(student.find("img", "Drag this arrow to turn the character"));
  await student.drag(arrow, { x: arrow.x + 130, y: arrow.y - 12 });
  const { position, angles } = (await student.sample()).parts.ada;
  assert.ok(position[0] < -0.4 && angles[0] > 45, await student.text());

  await student.press("Rename ada");
  await student.enter("Zoë B");
  assert.match(await student.text(), /^add Zoë_B = humanoid\(.*\)\n\nZoë_B\.yaw\(10\)\n$/);
  await student.press("Remove Zoë_B");
  assert.deepEqual((await student.sample()).parts, {});
});

test("Pause holds the moment, nothing is painted while nothing changes, and a crowd takes no more draw calls", async () => {
  const crowd = (count) =>
    Array.from({ length: count }, (_, at) => `add p${at} = humanoid(x=${at})\n`).join("") +
    "p0.yaw(360, seconds=600)\n";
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

// Those that wait for a click are played in stage.test.js.
for (const example of readdirSync("assets/examples").filter(
  (name) => !readFileSync(`assets/examples/${name}`, "utf8").includes("on click"),
)) {
  test(`${example} plays in the browser as it does on the command line`, async () => {
    const file = `assets/examples/${example}`;
    const student = await site.open({ query: `&seed=7&open=${file}` });
    assert.equal(await student.text(), readFileSync(file, "utf8"));
    await student.press("1×");
    await student.choose("4×");
    await student.press("Play");
    const samples = [];
    await until(async () => {
      samples.push(await student.sample());
      await student.frames(8);
      return student.find("text", /The program has finished/).count();
    });
    samples.push(await student.sample());

    const times = samples.flatMap(({ time }) => ["--at", String(time)]);
    const result = JSON.parse(
      execFileSync(process.env.RUNAWAY_COMMAND, ["run", file, "--json", "--seed", "7", ...times], {
        maxBuffer: 1e9,
      }),
    );
    assert.deepEqual(
      [result.finished, result.duration, result.warnings],
      [true, samples.at(-1).time, []],
    );
    samples.forEach(({ parts, variables }, index) => {
      assert.deepEqual(variables, result.samples[index].variables);
      for (const [name, { position, angles }] of Object.entries(result.samples[index].parts)) {
        assert.ok(
          position.every((metres, axis) => Math.abs(metres - parts[name].position[axis]) < 1e-4),
          name,
        );
        assert.deepEqual(parts[name].angles, angles);
      }
    });
    const last = result.output.at(-1);
    if (last)
      await student
        .find("region", "Traversal Monitor")
        .getByText(last)
        .first()
        .waitFor({ state: "attached" });
  });
}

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
