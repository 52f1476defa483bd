// Uses a built release as a student would, and writes what it stored into tests/release/NAME.
// tests/release/README.md says how to run it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { launch, SITE, until } from "../tests/browser/harness.js";

const FOLDER = `tests/release/${process.argv[2]}`;
const TIMES = [0.7, 2.3, 5.1];
const PLAYING = "--seed 7 --until 40 --press 0.5:left:0.4 --press 1.5:up --press 3:right:1";
const CLICKS = {
  "open-the-vault.rwy": "--click 4:cherry --click 6:sea --click 8:grass",
  "penalty-kick.rwy": "--click 3:football",
};

// The editor folds the functions of a program that it opens as text.
const PARK = `add Zoë = humanoid(x=-1, yaw=30)

# Say hello
simultaneous:
    greet(Zoë)  # twice?
    Zoë.yaw(45, seconds=0.5)

def greet(who: humanoid):
    who.say("¡Hola, 世界!", seconds=0.5)
`;
const YARD = `add sid = spider()

repeat 2:
    sid.move(forward, 0.5, seconds=0.2)
greet(sid)

def greet(who: spider):
    who.say("Here!", seconds=0.2)
`;

const writeJson = (name, value) =>
  writeFileSync(`${FOLDER}/${name}`, JSON.stringify(value, null, 1) + "\n");
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value)]));

function freezeExamples() {
  mkdirSync(`${FOLDER}/examples`);
  const round = (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
  for (const name of readdirSync(`${SITE}/assets/examples`)) {
    const file = `${FOLDER}/examples/${name}`;
    copyFileSync(`${SITE}/assets/examples/${name}`, file);
    const options = [PLAYING, CLICKS[name], ...TIMES.map((time) => `--at ${time}`)]
      .filter(Boolean)
      .join(" ");
    const printed = execFileSync(process.env.RUNAWAY_COMMAND, [
      "run",
      file,
      "--json",
      ...options.split(" "),
    ]);
    const frozen = JSON.stringify({ options, result: JSON.parse(printed) }, round);
    writeFileSync(file.replace(/rwy$/, "json"), frozen + "\n");
  }
}

async function menu(student, name) {
  await student.press("File");
  await student.choose(name);
}

/** Runs in the page. */
async function readStorage() {
  const settled = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open("runaway"));
  const store = database.transaction("entries").objectStore("entries");
  const keys = await settled(store.getAllKeys());
  const values = await settled(store.getAll());
  const preferences = Object.entries(localStorage).sort();
  return {
    entries: Object.fromEntries(keys.map((key, index) => [key, values[index]])),
    preferences: Object.fromEntries(
      preferences.map(([key, value]) => [key.replace("runaway.", ""), value]),
    ),
  };
}

/** What the open project holds, by the file that the page saves of it. */
async function describe(student) {
  const saved = await student.download(() => menu(student, "Save to a file"));
  const { name, folded = [], models, media } = JSON.parse(saved.text);
  const sizes = (files) => mapValues(files, (base64) => Buffer.from(base64, "base64").length);
  return {
    name,
    program: await student.text(),
    folded,
    models: mapValues(models, sizes),
    media: sizes(media),
  };
}

async function drop(student, name, path, sign) {
  await student.drop({ [name]: readFileSync(path) });
  await until(async () => (await student.text()).includes(sign));
  await student.saved();
}

async function rename(student, name) {
  await student.click(student.button(/^Program \d+$/));
  await student.enter(name);
  await student.saved();
}

/** The first change after a reload makes a restore point. */
async function reloadAndAdd(student, block) {
  await student.visit();
  await student.press(block);
  await student.saved();
}

/** Gives the open project's id, once it has been stored with its picture. */
async function storedId(student) {
  return until(async () => {
    const { entries, preferences } = await student.page.evaluate(readStorage);
    return entries[`picture/${preferences.project}`] && preferences.project;
  });
}

/** Restoring changes the storage, so this comes after that has been read. */
async function describePoints(student, dates) {
  const points = {};
  for (const [index, date] of dates.entries()) {
    await menu(student, "Restore points…");
    // The newest is first, and each restoring may add one.
    await student.click(student.find("menuitem", /^Before /).nth(-1 - index));
    await student.saved();
    points[date] = await describe(student);
  }
  return points;
}

async function freezeStorage(site) {
  site.draws = true;
  const profile = await site.profile();

  const park = await site.open({ profile, program: PARK });
  await rename(park, "Zoë's park");
  await drop(park, "statue.glb", "assets/models/robot/upper_body.glb", "statue(");
  await reloadAndAdd(park, "repeat");
  await drop(park, "bird.png", "assets/models/bird/picture.png", "bird.png");
  await reloadAndAdd(park, "iterative");
  const parkId = await storedId(park);

  const yard = await site.open({ profile, program: YARD });
  await rename(yard, "Spider yard");
  await drop(yard, "crate.glb", "tests/cases/models/crate/crate.glb", "crate(");
  await drop(yard, "robot.png", "assets/models/robot/picture.png", "robot.png");
  await reloadAndAdd(yard, "simultaneous");
  await yard.press("Light or dark");
  const yardId = await storedId(yard);

  const storage = await yard.page.evaluate(readStorage);
  writeJson("storage.json", storage);

  await yard.press("Share");
  const link = await yard.find("textbox", "Link").textContent();
  await yard.keys("Escape");
  writeFileSync(`${FOLDER}/link.txt`, new URL(link).hash.slice(1) + "\n");

  const projects = {};
  for (const [id, student] of [
    [parkId, park],
    [yardId, yard],
  ]) {
    const { points } = JSON.parse(storage.entries[`label/${id}`]);
    projects[id] = await describe(student);
    projects[id].points = await describePoints(student, points);
    assert.deepEqual(student.errors, []);
  }
  await profile.close();

  const viewer = await site.open({ query: new URL(link).hash });
  await viewer.press("See inside");
  writeJson("expected.json", { projects, link: await describe(viewer) });
}

// This fails if the folder is there, since a frozen release is never rewritten.
mkdirSync(FOLDER);
freezeExamples();
const site = await launch();
await freezeStorage(site).finally(() => site.close());
