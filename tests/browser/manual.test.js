// The manual, as tools/build-manual.js writes it into the site.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { keptOffline, siteForTests, whileUnreachable } from "./fixture.js";
import { SITE, Student, until } from "./harness.js";
import { PHONE } from "./viewer.js";

const site = await siteForTests();

const PAGES = readdirSync(join(SITE, "manual"), { recursive: true }).filter((path) =>
  path.endsWith(".html"),
);

const brokenPictures = (page) =>
  page.evaluate(() => [...document.images].filter((it) => !it.naturalWidth).map((it) => it.src));

/** The link that opens the program under a heading. */
const programLink = (page, heading) => page.locator(`#${heading} ~ p > .open`).first();

async function openRecipes() {
  const page = await (await site.profile()).newPage();
  await page.goto(`${site.address}manual/`);
  await page.getByRole("link", { name: "Recipes" }).click();
  return page;
}

test("every page has its pictures, fits a phone, and links only to what is there", async () => {
  assert.ok(PAGES.length > 20 && !PAGES.some((path) => path.includes("developers")));
  const page = await (await site.profile(PHONE)).newPage();
  const [places, links] = [new Set([site.address]), new Set()];
  for (const path of PAGES) {
    await page.goto(`${site.address}manual/${path}`);
    assert.deepEqual(await brokenPictures(page), [], path);
    const found = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
      addresses: [...document.querySelectorAll("a:not(.open)")].map(({ href }) => href),
    }));
    assert.ok(found.width <= PHONE.viewport.width, `${path} is ${found.width} pixels wide`);
    places.add(page.url());
    for (const id of found.ids) places.add(new URL(`#${id}`, page.url()).href);
    for (const address of found.addresses) links.add(address);
  }
  const isToPage = (link) => link.startsWith(site.address) && !/\.(txt|png|jpg|svg)$/.test(link);
  assert.deepEqual(
    [...links].filter((link) => isToPage(link) && !places.has(link)),
    [],
  );
});

test("axe-core finds no violations, in light or dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await (await site.profile({ colorScheme })).newPage();
    await page.goto(`${site.address}manual/students/turning.html`);
    await page.evaluate(axe.source);
    // It would otherwise fetch the stylesheet, which the page's policy forbids.
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(violations, [], colorScheme);
  }
});

test("a program's link opens it in the editor, in a new tab", async () => {
  const page = await openRecipes();
  const [opened] = await Promise.all([
    page.context().waitForEvent("page"),
    programLink(page, "ask-a-question").click(),
  ]);
  await opened.locator("#cover").waitFor({ state: "hidden" });
  const student = await new Student(opened).visit(opened.url().replace("?", "?test&"));
  assert.equal(opened.url().split("?")[0], site.address);
  const printed = await page.locator("#ask-a-question ~ pre").first().textContent();
  await until(async () => (await student.text()).trim() === printed, "the program opens");
});

test("the recipes for a score and a maze can be played", async () => {
  const page = await openRecipes();
  const play = async (heading) => {
    const address = await programLink(page, heading).evaluate(({ href }) => href);
    const student = new Student(await page.context().newPage());
    await student.visit(address.replace("?", "?a11y&test&"));
    await student.press("Play");
    return student;
  };

  const collector = await play("add-a-score");
  await collector.page.keyboard.down("ArrowRight");
  await until(async () => (await collector.sample()).variables.score > 0);
  await collector.page.close();

  const explorer = await play("make-a-maze");
  const route = [
    ["ArrowRight", ([x]) => x > 1.8],
    ["ArrowUp", ([, , z]) => z < 0],
    ["ArrowLeft", ([x]) => x < -1.8],
    ["ArrowUp", ([, , z]) => z < -1.7],
  ];
  for (const [key, hasArrived] of route) {
    await explorer.page.keyboard.down(key);
    await until(async () => hasArrived((await explorer.sample()).parts.ada.position));
    await explorer.page.keyboard.up(key);
  }
  await explorer.page.keyboard.down("ArrowRight");
  await explorer.sees("You found it!");
});

test("after one visit to the editor, the manual opens with the network off", async () => {
  const { page } = await site.open({ serviceWorkers: "allow" });
  await keptOffline({ page });
  await whileUnreachable(site, async () => {
    await page.context().setOffline(true);
    await page.goto(`${site.address}manual/`);
    await page.getByRole("link", { name: "Yaw, pitch and roll" }).click();
    await page.waitForURL(/turning/);
    assert.ok((await page.locator("img").count()) > 0);
    assert.deepEqual(await brokenPictures(page), []);
  });
});

test("the File menu opens the manual in a tab of its own", async () => {
  const student = await site.open();
  await student.press("File");
  const [manual] = await Promise.all([
    student.page.context().waitForEvent("page"),
    student.choose("Read the manual"),
  ]);
  await manual.getByRole("heading", { name: "The Runaway manual" }).waitFor();
});
