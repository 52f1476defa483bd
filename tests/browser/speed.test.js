// What keeps the page quick. Timings are in the benchmark.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";

const site = await siteForTests();

test("slow frames lower the picture's quality, and a setting overrides that and is remembered", async () => {
  site.draws = true;
  const profile = await site.profile({}, {});
  await profile.addInitScript(() => {
    const [gl, request] = [WebGL2RenderingContext.prototype, requestAnimationFrame];
    const store = gl.renderbufferStorageMultisample;
    gl.renderbufferStorageMultisample = function (...given) {
      window.pictureWidth = given[3];
      store.apply(this, given);
    };
    window.requestAnimationFrame = (paint) =>
      window.isSlow ? setTimeout(() => request(paint), 70) : request(paint);
  });
  const student = await site.open({
    program: "add crate = box(colour=red)\nforever:\n    crate.yaw(90)\n",
    profile,
  });
  const width = () => student.page.evaluate(() => window.pictureWidth);
  const best = await width();
  await student.page.evaluate(() => (window.isSlow = true));
  await student.press("Play");
  await until(async () => (await width()) === Math.ceil(best / 2));
  const { data } = PNG.sync.read(
    await student.page.screenshot({
      scale: "css",
      clip: await student.box(student.find("img", "Stage")),
    }),
  );
  assert.ok(
    data.some((red, at) => at % 4 === 0 && red > 100 && red > 2 * data[at + 1]),
    "the crate is still drawn",
  );

  await student.page.evaluate(() => (window.isSlow = false));
  await student.press("Stop", "Settings");
  await student.click(student.find("menuitemradio", "Medium"));
  await until(async () => (await width()) === Math.ceil(best * 0.75));
  await student.visit();
  assert.equal(await width(), Math.ceil(best * 0.75));
});
