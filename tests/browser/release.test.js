// What the release in tests/release/ stored and shared still opens whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileMenu, siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { Viewer } from "./viewer.js";

const frozen = (name) => readFileSync(`tests/release/074a21f/${name}`, "utf8");
const storage = JSON.parse(frozen("storage.json"));
const expected = JSON.parse(frozen("expected.json"));

const site = await siteForTests();

/** Runs in the page. It makes the database as that release did. */
async function fillDatabase(entries) {
  const request = indexedDB.open("runaway", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("entries");
    for (const [key, value] of Object.entries(entries)) store.put(value, key);
  };
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  request.result.close();
}

/** A profile as the release left it. */
async function usedProfile() {
  const profile = await site.profile({}, storage.preferences);
  site.files.set("/blank.html", "<!doctype html>");
  const page = await profile.newPage();
  await page.goto(`${site.address}blank.html`);
  await page.evaluate(fillDatabase, storage.entries);
  await page.close();
  return profile;
}

const shows = (student, program) => until(async () => (await student.text()) === program, program);

/** Each model that a project brought is on the stage, under the model's own name. */
async function hasModels(student, { models }) {
  for (const name of Object.keys(models)) {
    await until(async () => (await student.sample()).parts[name], `${name} is on the stage`);
  }
}

/** The base 64 of each file that a stored project carries. */
function storedFiles(id) {
  const { models, media } = JSON.parse(storage.entries[`file/${id}`]);
  const files = [...Object.values(models), media].flatMap(Object.values);
  return files.map((file) =>
    file.startsWith("@") ? storage.entries[`parcel/${id}/${file.slice(1)}`] : file,
  );
}

test("the release's projects open whole, can be edited and reloaded, and keep their restore points", async () => {
  const student = await site.open({ profile: await usedProfile() });
  await shows(student, expected.projects[storage.preferences.project].program);

  for (const [id, project] of Object.entries(expected.projects)) {
    await fileMenu(student, "My projects…");
    await student.press(`Open ${project.name}`);
    await shows(student, project.program);
    await hasModels(student, project);

    await student.press("repeat");
    const edited = await student.text();
    assert.equal(edited, project.program.replace("\n\ndef ", "\nrepeat 3:\n    pass\n\ndef "));
    await student.saved();
    await student.visit();
    await shows(student, edited);
    await hasModels(student, project);
    const saved = await student.download(() => fileMenu(student, "Save to a file"));
    assert.equal(JSON.parse(saved.text).name, project.name);
    for (const file of storedFiles(id)) assert.ok(saved.text.includes(file), "a file was lost");

    // Each project has one function, which was left folded.
    const body = student.find("treeitem", /^who/, "Program");
    assert.equal(await body.count(), 0);
    await student.click(student.find("button", "Fold or unfold").last());
    await body.waitFor({ state: "attached" });

    for (const [index, point] of Object.values(project.points).entries()) {
      await fileMenu(student, "Restore points…");
      // The oldest is last.
      await student.click(student.find("menuitem", /^Before /).nth(-1 - index));
      await shows(student, point.program);
      await hasModels(student, point);
    }
    await student.saved();
  }
  assert.deepEqual(student.errors, []);
});

test("the release's share link plays, without the editor", async () => {
  site.served.clear();
  const page = await (await site.profile()).newPage();
  const viewer = await new Viewer(page).visit(
    `${site.address}?a11y&test#${frozen("link.txt").trim()}`,
  );
  await shows(viewer, expected.link.program);
  await hasModels(viewer, expected.link);
  await viewer.press("Play");
  const end = await until(async () => {
    const sample = await viewer.sample();
    return sample.time >= 0.6 && sample;
  });
  assert.deepEqual(end.parts.sid.position, [0, 0, 1]);
  assert.equal(end.scene.sky, "robot.png");
  assert.ok(!site.served.has("/runaway-web_bg.wasm"));
  assert.deepEqual(viewer.errors, []);
});
