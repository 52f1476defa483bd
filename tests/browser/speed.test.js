// What keeps the page small and quick. Timings are in the benchmark.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { firstDownload, firstDownloadOfLink } from "./first-download.js";
import { launch, SITE, until } from "./harness.js";

let site;
before(async () => (site = await launch()));
afterEach((context) => site.tidy(context));
after(() => site.close());

test(
  "the first download is at most 2.8 MB with gzip",
  { skip: !process.env.RUNAWAY_RELEASE && "only the release build is small" },
  async (context) => {
    const files = await firstDownload(site);
    const bytes = [...files.values()].reduce((all, content) => all + gzipSync(content).length, 0);
    context.diagnostic(`${bytes} bytes`);
    assert.ok(
      files.has("/runaway-web_bg.wasm") && bytes <= 2_800_000,
      `${bytes} bytes in ${[...files.keys()].join(" ")}`,
    );
  },
);

test(
  "a share link's first download is at most 0.8 MB with gzip, in any language and for every example",
  { skip: !process.env.RUNAWAY_RELEASE && "only the release build is small" },
  async (context) => {
    const packed = (code) => gzipSync(readFileSync(`${SITE}/assets/player/${code}.ftl`)).length;
    const codes = readdirSync("assets/words").map((file) => file.replace(".ftl", ""));
    const [longest] = codes.toSorted((one, other) => packed(other) - packed(one));
    const languages = codes.map((locale) => ({ name: "a humanoid", locale }));
    // One profile compiles the shaders once for them all. The site lets it keep no file.
    const profile = await site.profile({ locale: longest });
    const examples = readdirSync("assets/examples").map((name) => {
      return {
        name,
        profile,
        locale: longest,
        program: readFileSync(`assets/examples/${name}`, "utf8"),
      };
    });
    for (const { name, locale, ...link } of [...languages, ...examples]) {
      const files = await firstDownloadOfLink(site, { locale, ...link });
      const bytes = [...files.values()].reduce((all, content) => all + gzipSync(content).length, 0);
      context.diagnostic(`${name}, ${locale}: ${bytes} bytes`);
      assert.ok(
        files.has("/player.wasm") && files.has(`/assets/player/${locale}.ftl`) && bytes <= 800_000,
        `${bytes} bytes in ${[...files.keys()].join(" ")}`,
      );
    }
  },
);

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
