// The budgets for what is fetched before a character has moved.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { firstDownload, firstDownloadOfLink } from "./first-download.js";
import { siteForTests } from "./fixture.js";
import { SITE, until } from "./harness.js";
import { fragment, watch } from "./viewer.js";

const site = await siteForTests();

const IF_RELEASE = { skip: !process.env.RUNAWAY_RELEASE && "only the release build is small" };
const LANGUAGES = readdirSync("assets/words").map((file) => file.replace(".ftl", ""));

const packedSizes = new Map();

/** With gzip. */
function packedSize(path) {
  if (!packedSizes.has(path)) packedSizes.set(path, gzipSync(readFileSync(SITE + path)).length);
  return packedSizes.get(path);
}

/** Gives the bytes that were fetched, with gzip. */
function checkBudget(paths, { needed, mostBytes }) {
  const bytes = paths.reduce((all, path) => all + packedSize(path), 0);
  assert.ok(
    needed.every((path) => paths.includes(path)) && bytes <= mostBytes,
    `${bytes} bytes in ${paths.join(" ")}`,
  );
  return bytes;
}

const playerWords = (locale) => `/assets/player/${locale}.ftl`;
const playerBudget = (locale) => ({
  needed: ["/player.wasm", playerWords(locale)],
  mostBytes: 800_000,
});

test("the first download is at most 2.8 MB with gzip", IF_RELEASE, async (context) => {
  const files = await firstDownload(site);
  const budget = { needed: ["/runaway-web_bg.wasm"], mostBytes: 2_800_000 };
  context.diagnostic(`${checkBudget([...files.keys()], budget)} bytes`);
});

test("a share link's is at most 0.8 MB, in any language", IF_RELEASE, async (context) => {
  for (const locale of LANGUAGES) {
    const files = await firstDownloadOfLink(site, { locale });
    context.diagnostic(`${locale}: ${checkBudget([...files.keys()], playerBudget(locale))} bytes`);
  }
});

/** Follows another link in the same page, and plays it. Gives the paths that this fetched. */
async function playLink(viewer, name, program) {
  site.served.clear();
  await viewer.page.evaluate((hash) => (location.hash = hash), fragment(program, { name }));
  await viewer.find("heading", name).waitFor();
  await until(() => viewer.frame.locator("#timeline").isEnabled());
  await viewer.click(viewer.frame.locator("#play"));
  await until(async () => (await viewer.sample()).time >= 1.2);
  return [...site.served.keys()];
}

test("and so is every example's, in the longest language", IF_RELEASE, async (context) => {
  const size = (locale) => packedSize(playerWords(locale));
  const [locale] = LANGUAGES.toSorted((one, other) => size(other) - size(one));
  const examples = readdirSync("assets/examples");
  const read = (name) => readFileSync(`assets/examples/${name}`, "utf8");
  const isModel = (path) => path.startsWith("/assets/packs/");

  // A new page for each example would take three times as long. This one may keep anything but a
  // model from link to link, so each example is charged with all else that it has ever fetched.
  site.served.clear();
  const viewer = await watch(site, "wait(1)\n", { locale });
  const kept = new Set(site.served.keys());
  const models = [];
  for (const name of examples) {
    const fetched = await playLink(viewer, name, read(name));
    for (const path of fetched.filter((it) => !isModel(it))) kept.add(path);
    models.push(fetched.filter(isModel).sort());
    const bytes = checkBudget([...kept, ...models.at(-1)], playerBudget(locale));
    context.diagnostic(`${name}, ${locale}: ${bytes} bytes`);
  }
  const again = await playLink(viewer, "Again", read(examples[0]));
  assert.ok(again.some(isModel));
  assert.deepEqual(again.filter(isModel).sort(), models[0], "the page keeps no model");
});
