// The first things that a student does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { siteForTests } from "./fixture.js";
import { launch, until } from "./harness.js";
import { tellMainStory } from "./main-story.js";

const site = await siteForTests();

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
