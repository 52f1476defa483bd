// Making a person in the real page, and what people cost to fetch and to draw.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { watch } from "./viewer.js";

const site = await siteForTests();

const wearing = async (student, who) => (await student.sample()).parts[who].wearing;

test("a person is made by pointer, and is the same after a reload and from a link", async () => {
  const student = await site.open();
  await student.press("Scene room", "Person");
  const maker = student.find("region", "maya's look");
  const pick = async (name) => student.click(await student.scrollTo(student.button(name), maker));
  await pick(/^skin: 10,/);
  await student.press("Hair");
  await pick("hair: puffs");
  await pick("headwear: crown");
  await student.press("Extras");
  await pick("wheelchair: yes");
  await student.shot("maker");
  await student.page.evaluate(axe.source);
  assert.deepEqual((await student.page.evaluate(() => window.axe.run())).violations, []);

  const [text, made] = [await student.text(), await wearing(student, "maya")];
  assert.match(text, /^add maya = person\(.*\)\n$/);
  assert.deepEqual(
    [made.skin, made.hair, made.headwear, made.wheelchair],
    ["#7c4b30", "puffs", "crown", "true"],
  );
  await student.saved();
  await student.visit();
  assert.deepEqual(await until(() => wearing(student, "maya").catch(() => {})), made);
  const viewer = await watch(site, text);
  assert.deepEqual(await until(() => wearing(viewer, "maya").catch(() => {})), made);
  assert.deepEqual([student.errors, viewer.errors], [[], []]);
});

test("a person is made by keyboard alone", async () => {
  const student = await site.open();
  /** Presses Tab until this button has the keyboard, and then Enter. */
  const reach = async (name) => {
    await until(async () => {
      if ((await student.focused()) === name) return true;
      await student.page.keyboard.press("Tab");
      await student.frames(2);
    }, `Tab reaches ${name}`);
    await student.keys("Enter");
  };
  for (const name of ["Scene room", "Person", "Hair", "hair: bald", "headwear: wizard hat"])
    await reach(name);
  assert.match(await student.text(), /hair=bald.*headwear=wizard_hat/);
  await student.keys("Control+z");
  assert.doesNotMatch(await student.text(), /wizard_hat/);
});

test("a person costs at most 250 KB to fetch", async (context) => {
  const student = await site.open();
  await student.press("Scene room");
  site.served.clear();
  await student.press("Person");
  await student.box(student.button("Shuffle"));
  const bytes = [...site.served.values()].reduce((all, file) => all + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes`);
  const paths = [...site.served.keys()].join(" ");
  assert.ok(paths.includes("person") && bytes <= 250_000, `${bytes} bytes in ${paths}`);
});

test("different people are drawn together, so more of them take no more draw calls", async (context) => {
  const { choices } = JSON.parse(readFileSync("assets/models/person/model.json", "utf8"));
  /** A hundred people wear every option between them. No two people have the same skin. */
  const look = (at) =>
    choices
      .filter(({ options }) => options)
      .map(({ name, options }) => `${name}=${options[(at % 100) % options.length]}`)
      .concat(`skin="#${(0x804000 + at).toString(16)}"`)
      .join(", ");
  const drawCalls = async (count) => {
    const cast = Array.from(
      { length: count },
      (_, at) => `add p${at} = person(x=${at % 20}, z=${Math.floor(at / 20)}, ${look(at)})\n`,
    );
    // A floor has no trees, of which a wider view would show more.
    const program = `${cast.join("")}scene(ground=floor)\np0.yaw(360, seconds=600)\n`;
    const student = await site.open({ program });
    await student.press("Play");
    await until(async () => (await student.sample()).time > 0.2);
    const { parts } = await student.sample();
    const looks = new Set(cast.map((_, at) => JSON.stringify(parts[`p${at}`].wearing)));
    assert.equal(looks.size, count);
    const { draw_calls } = await student.stats();
    await student.page.close();
    return draw_calls;
  };
  const calls = await drawCalls(100);
  context.diagnostic(`${calls} calls`);
  assert.ok(calls > 1);
  assert.equal(await drawCalls(300), calls);
});
