// The three rooms, the palette and its help: to a screen reader, by keyboard, and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PNG } from "pngjs";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { PHONE } from "./viewer.js";

const site = await siteForTests();

const ADA = "add ada = humanoid()\n\n";
const CHROMEBOOK = { viewport: { width: 1366, height: 657 } };

test("axe-core finds no violations in any room, on a Chromebook or a phone", async () => {
  const found = [];
  for (const [device, steps] of [
    [CHROMEBOOK, ["World", "Outline", "Share", "Scene room", "In the scene", "Sky", "Play room"]],
    [PHONE, ["Find a block", "Parts", "Parts", "Scene room", "In the scene", "Play room"]],
  ]) {
    const student = await site.open({ query: "&open=assets/examples/penalty-kick.rwy", ...device });
    await student.page.evaluate(axe.source);
    const audit = async (state) => {
      const { violations, passes } = await student.page.evaluate(() => window.axe.run());
      assert.ok(passes.some(({ id }) => id === "aria-roles"));
      found.push(...violations.map(({ id, nodes }) => `${state}: ${id}: ${nodes[0].html}`));
    };
    await student.press("Help on a block", /^yaw 90°/);
    await student.box(student.find("img", "The example, playing"));
    await audit("help");
    await student.press("Close");
    for (const step of steps) {
      await student.press(step);
      await audit(step);
      if (["Outline", "Share"].includes(step)) await student.keys("Escape");
    }
    await student.page.close();
  }
  assert.deepEqual(found, []);
});

test("by keyboard, a block is found, its example is watched, and it is played in the Play room", async () => {
  site.draws = true;
  const student = await site.open({ program: ADA, ...CHROMEBOOK });
  await student.keys("f");
  await student.enter("spin");
  await student.keys("h");
  const example = student.find("img", "The example, playing");
  const clip = await student.box(example);
  const pixels = async () => PNG.sync.read(await student.page.screenshot({ clip })).data;
  const isShirt = (red, at, data) => at % 4 === 0 && red > 180 && data[at + 1] < 130;
  await until(async () => (await pixels()).some(isShirt), "the example is drawn");
  const first = await pixels();
  await until(async () => !(await pixels()).equals(first), "the example moves");
  await student.keys("Escape");
  await student.frames(8);
  await student.keys("Enter");
  assert.equal(await student.text(), `${ADA}ada.yaw(90)\n`);

  await student.keys("9", "Control+Enter");
  await student.sees("The program has finished.");
  assert.ok((await student.box(student.find("img", "Stage"))).width > 800);
  assert.deepEqual(student.errors, []);
});

test("on a phone, a finger slides the rail, and carries a block up out of the sheet", async () => {
  const student = await site.open({ program: `${ADA}wait(1)\n`, ...PHONE });
  const stage = await student.box(student.find("img", "Stage"));
  const slide = async (from, to) => {
    for (const share of [0.2, 0.6, 1, 1]) {
      const along = (axis) => from[axis] + (to[axis] - from[axis]) * share;
      await student.touch("touchMove", { x: along("x"), y: along("y") });
    }
    await student.touch("touchEnd");
  };
  const tab = (name) => student.button(name, "Kinds of block");
  const start = await student.point(tab("Events"));
  await student.touch("touchStart", start);
  await slide(start, { ...start, x: start.x - 150 });
  await until(async () => (await student.point(tab("Sense"))).x < 360, "the rail slides");
  await student.tap(tab("Sense"));
  await student.box(student.button("time", "Commands"));

  await student.tap(student.button("Find a block"));
  await student.enter("talk");
  const block = await student.edge(student.button(/^say/, "Commands"));
  const top = await student.edge(student.block("wait 1 s"), 0.05);
  await student.touch("touchStart", block);
  // A finger that rests on a block picks it up.
  await student.page.waitForTimeout(500);
  await slide(block, top);
  assert.equal(await student.text(), `${ADA}ada.say("Hello!")\nwait(1)\n`);
  assert.deepEqual(await student.box(student.find("img", "Stage")), stage);
  assert.deepEqual(student.errors, []);
});
