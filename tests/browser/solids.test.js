// Solid worlds: built in the Scene room, and steered in the editor and in the player.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { PHONE, watch } from "./viewer.js";

const site = await siteForTests();

test("a maze is drawn and made playable by pointer alone, in under 25 gestures", async () => {
  const student = await site.open({ query: "&seed=1" });
  await student.page.evaluate(() => {
    window.gestures = 0;
    addEventListener("pointerdown", () => window.gestures++, true);
  });
  const ground = ([across, down]) => student.point(student.find("img", "Stage"), across, down);

  await student.press("Humanoid", "Scene room", "Draw walls");
  await student.frames(40);
  const [left, right, top, bottom] = [0.3, 0.7, 0.2, 0.75];
  const walls = [
    [left, top, 0.58, top],
    [left, top, left, bottom],
    [left, bottom, right, bottom],
    [right, bottom, right, top],
    [0.42, 0.36, right, 0.36],
    [0.42, 0.36, 0.42, 0.6],
  ];
  for (const wall of walls) {
    await student.drag(await ground(wall.slice(0, 2)), await ground(wall.slice(2)));
  }
  await student.press("Code room");
  await student.click(student.find("treeitem", "ada", "Character Model Tree"));
  await student.click(await student.command("steer with keys"));
  await student.press("Play");
  const text = await student.text();
  assert.equal(text.match(/^add wall\w* = wall\(.*solid=true\)$/gm).length, 6);
  assert.match(text, /^ada\.steer\(/m);
  assert.ok((await student.page.evaluate(() => window.gestures)) < 25);

  const [, inner] = text.match(/^add wall_5 = wall\(.*z=(-[\d.]+)/m);
  await student.page.keyboard.down("ArrowUp");
  await student.sees(/ada was stopped by wall_5/);
  const gap = (await student.sample()).parts.ada.position[2] - inner;
  assert.ok(gap > 0.1 && gap < 0.6, `ada is ${gap} m from the wall`);
});

test("on a phone, one thumb steers with the stick while another leaps", async () => {
  const viewer = await watch(
    site,
    readFileSync("assets/examples/over-the-lava.rwy", "utf8"),
    PHONE,
  );
  await viewer.tap(viewer.button("Play"));
  const stick = viewer.page.locator("#stick");
  const thumb = await viewer.point(stick, 0.95, 0.5);
  const ada = async () => (await viewer.sample()).parts.ada.position;
  await viewer.touch("touchStart", thumb);
  await until(async () => (await ada())[0] > 1.5);
  await viewer.touch("touchStart", thumb, await viewer.point(viewer.button(/space/i)));
  await until(async () => (await viewer.sample()).variables.coins === 1);
  await viewer.touch("touchEnd");
});
