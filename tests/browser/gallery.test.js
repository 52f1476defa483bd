// The gallery's places, what they cost to draw, and a creature that is made in the page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { siteForTests } from "./fixture.js";
import { SITE, until } from "./harness.js";
import { Viewer, watch } from "./viewer.js";

const site = await siteForTests();

test("a four-legged creature is built by pointer, walks, and walks again from its link", async () => {
  const student = await site.open();
  await student.press("Make your own", "Legs");
  // Any sooner would be a double click.
  await student.page.waitForTimeout(400);
  await student.press("Legs", "Tail", "2, orange");
  await student.click(student.find("treeitem", "head"));
  await student.press("Horn");
  const handle = await student.point(student.find("img", "Drag to size"));
  await student.drag(handle, { ...handle, x: handle.x + 40 });
  await student.shot("creature");
  await student.press("Done");
  await student.click(student.find("treeitem", "blob").first());
  await student.click(await student.command(/walk/));
  assert.match(await student.text(), /^add blob = my_creature\(\)\n\nblob\.walk\(\d\)\n$/);

  await student.press("Share");
  const link = await student.find("textbox", "Link").textContent();
  assert.ok(link.length < 2500, `${link.length} letters`);
  const end = await student.keys("Escape").then(() => student.playToEnd());
  await student.page.close();

  const page = await (await site.profile()).newPage();
  const viewer = await new Viewer(page).visit(link.replace("#", "?test#"));
  await viewer.click(viewer.frame.locator("#play"));
  const legs = ["left_leg", "right_leg_2", "right_leg", "left_leg_2"];
  const pitches = await until(async () => {
    const { parts } = await viewer.sample();
    const all = legs.map((leg) => parts[`blob.${leg}`].angles[1]);
    return Math.abs(all[0]) > 10 && all;
  }, "a stride");
  const sides = pitches.map((pitch) => Math.sign(pitch * pitches[0]));
  assert.deepEqual(sides, [1, 1, -1, -1], "opposite corners move together");
  await until(async () => (await viewer.sample()).time === end.time);
  assert.ok(end.parts.blob.position[2] > 0.3);
  assert.deepEqual((await viewer.sample()).parts, end.parts);
});

test("at the lowest quality, each place with five people takes at most 150,000 triangles in 120 calls", async (context) => {
  const looks = [
    "hair=puffs, top=hoodie",
    "hair=long, top=jacket, bottom=skirt",
    "headwear=hijab, glasses=round",
    "hair=curls, wheelchair=true",
    "age=adult, hair=side_part",
  ];
  const cast = looks.map((look, at) => `add p${at} = person(x=${at * 0.8 - 1.6}, ${look})\n`);
  const profile = await site.profile({ deviceScaleFactor: 1 }, { quality: "fastest" });
  const student = await site.open({ profile });
  await student.press("Play room");
  for (const file of readdirSync("assets/places")) {
    const place = readFileSync(`assets/places/${file}`, "utf8");
    await student.drop({ [file]: `${place}${cast.join("")}forever:\n    p0.yaw(360)\n` });
    await until(async () => (await student.text()).includes(place.split("\n")[0]));
    await until(async () => (await student.sample()).parts.p4);
    await student.press("Play room", "Play");
    await until(async () => (await student.sample()).time > 0.2);
    const { draw_calls: calls, triangles } = await until(async () => {
      const stats = await student.stats();
      return stats.draw_calls > 1 && stats;
    });
    context.diagnostic(`${file}: ${triangles} triangles, ${calls} calls`);
    assert.ok(triangles > 10_000 && triangles <= 150_000 && calls <= 120, file);
    await student.press("Stop");
  }
});

test("a link fetches only the models that it uses, and of the humanoid only what a person needs", async () => {
  site.served.clear();
  await watch(site, "add ada = person()\nadd tom = cat()\n");
  await until(() => site.served.has("/assets/packs/outlined/humanoid.bin"));
  const fetched = [...site.served.keys()].filter((path) => /packs|models/.test(path));
  assert.deepEqual(
    fetched.sort(),
    ["cat", "outlined/humanoid", "person"].map((name) => `/assets/packs/${name}.bin`),
  );
});

test("all that is kept for working offline, besides the code, is under 4 MB", (context) => {
  const self = {};
  runInNewContext(readFileSync(join(SITE, "files.js"), "utf8"), { self });
  const kept = Object.keys(self.FILES).filter((path) => path.startsWith("assets/"));
  const bytes = kept.reduce((all, path) => all + statSync(join(SITE, path)).size, 0);
  context.diagnostic(`${bytes} bytes in ${kept.length} files`);
  assert.ok(kept.includes("assets/packs/dragon.bin") && bytes < 4_000_000, `${bytes} bytes`);
});
