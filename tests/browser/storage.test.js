// Work is never lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { fileMenu, siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { Viewer } from "./viewer.js";

const site = await siteForTests();

const REPEAT = "repeat 3:\n    pass\n";

/** Everything in the page's database, after `change` has been made to each entry. */
async function stored(student, change = (key, value) => value) {
  const putAndRead = async (puts) => {
    const settled = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await settled(indexedDB.open("runaway")))
      .transaction("entries", "readwrite")
      .objectStore("entries");
    for (const [key, value] of puts) await settled(store.put(value, key));
    const [keys, values] = [await settled(store.getAllKeys()), await settled(store.getAll())];
    return keys.map((key, at) => [key, values[at]]);
  };
  const changed = (await student.page.evaluate(putAndRead, [])).filter(
    ([key, value]) => change(key, value) !== value,
  );
  return Object.fromEntries(
    await student.page.evaluate(
      putAndRead,
      changed.map(([key, value]) => [key, change(key, value)]),
    ),
  );
}

async function programs(student) {
  const files = Object.entries(await stored(student)).filter(([key]) => key.startsWith("file/"));
  return files.map(([, json]) => JSON.parse(json).program.join("\n") + "\n").sort();
}

test("when storage is full, a warning stays with a Download button, and older projects are intact", async () => {
  const student = await site.open({ program: "wait(1)\n" });
  await student.press("repeat");
  await student.saved();
  await fileMenu(student, "New project");
  await student.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await student.press("repeat");
  const warning = student.find("alert", /storage is full/);
  await student.sees("Not saved");
  await student.shot("storage-full");
  assert.deepEqual(
    JSON.parse((await student.download(() => student.press("Download"))).text).program,
    ["repeat 3:", "    pass"],
  );
  assert.equal(await warning.count(), 1);
  assert.deepEqual(await programs(student), [`wait(1)\n${REPEAT}`]);

  await student.page.evaluate(() => (IDBObjectStore.prototype.put = window.put));
  await student.saved();
  assert.deepEqual(
    [await warning.count(), await programs(student)],
    [0, [REPEAT, `wait(1)\n${REPEAT}`]],
  );
});

test("when storage is denied from the start, the editor still opens, and warns at the first edit", async () => {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    const deny = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get: deny });
  });
  const student = await site.open({ profile });
  await student.press("repeat");
  await student.find("alert", /not letting Runaway store anything/).waitFor({ state: "attached" });
  assert.deepEqual(student.errors, []);
});

test("a newest save that is cut short gives way to the last good one, and is kept", async () => {
  const student = await site.open();
  for (const block of ["repeat", "iterative"]) {
    await student.press(block);
    await student.saved();
  }
  const damaged = Object.entries(
    await stored(student, (key, value) => (key.startsWith("file/") ? value.slice(0, 50) : value)),
  ).find(([key]) => key.startsWith("file/"))[1];
  await student.visit();
  await student
    .find("alert", /was damaged, so this is the last good version/)
    .waitFor({ state: "attached" });
  assert.equal(await student.text(), REPEAT);
  assert.equal((await student.download(() => student.press("Download"))).text, damaged);
  assert.deepEqual(
    Object.entries(await stored(student))
      .filter(([key]) => key.startsWith("damaged/"))
      .map(([, value]) => value),
    [damaged],
  );
});

test("two tabs never overwrite each other, and a clash keeps both versions and says so", async () => {
  const profile = await site.profile();
  const [first, second] = [
    await site.open({ profile, program: "wait(1)\n" }),
    await site.open({ profile, program: "wait(2)\n" }),
  ];
  for (const student of [first, second]) {
    await student.press("repeat");
    await student.saved();
  }
  await first.visit();
  assert.equal(await first.text(), `wait(1)\n${REPEAT}`);

  await fileMenu(second, "My projects…");
  await second.click(
    second
      .find("button", "Open Program 0")
      .or(second.find("button", /^Open Program/).last())
      .last(),
  );
  await until(async () => (await second.text()) === (await first.text()));
  await first.press("iterative");
  await first.saved();
  await second.press("simultaneous");
  await second.find("alert", /also changed in another tab/).waitFor({ state: "attached" });
  await second.saved();
  // The selection is saved too, so each new block went into the empty loop.
  assert.deepEqual(await programs(first), [
    "wait(1)\nrepeat 3:\n    iterative:\n        pass\n",
    "wait(1)\nrepeat 3:\n    simultaneous:\n        pass\n",
    `wait(2)\n${REPEAT}`,
  ]);
});

test("three edits in an unnamed project are there after the tab is killed a second later", async () => {
  const profile = await site.profile();
  const student = await site.open({ profile });
  await student.press("repeat", "iterative", "simultaneous");
  const text = await student.text();
  await student.page.waitForTimeout(1000);
  const crashed = student.page.waitForEvent("crash");
  (await profile.newCDPSession(student.page)).send("Page.crash").catch(() => {});
  await crashed;
  assert.match(text, /repeat[^]*iterative[^]*simultaneous/);
  assert.equal(await (await site.open({ profile })).text(), text);
});

test("an edit that is still being saved is there after a reload", async () => {
  const student = await site.open({ program: "wait(1)\n" });
  await student.press("repeat");
  await student.saved();
  // As on a slow disk: this page's writes never get as far as being made.
  await student.page.evaluate(() => (IDBObjectStore.prototype.get = () => ({})));
  await student.press("iterative", "simultaneous");
  await student.sees("Saving…");
  const text = await student.text();
  await student.visit();
  assert.match(text, /iterative[^]*simultaneous/);
  assert.equal(await student.text(), text);
  assert.deepEqual(await programs(student), [text]);
});

test("when the browser will not keep projects for good, it says so, and all can be saved and opened", async () => {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    navigator.storage.persist = async () => !(window.hasAsked = true);
  });
  const student = await site.open({ profile, program: "wait(1)\n" });
  const hasAsked = () => student.page.evaluate(() => Boolean(window.hasAsked));
  assert.equal(await hasAsked(), false);
  await student.press("repeat");
  await until(hasAsked);
  await fileMenu(student, "My projects…");
  await student.sees("has not promised to keep your projects");
  const zip = await student.download(() => student.press("Save all my projects"));
  await student.shot("save-all");

  const other = await site.open();
  await other.drop({ [zip.name]: zip.bytes });
  await other.saved();
  assert.deepEqual(await programs(other), [`wait(1)\n${REPEAT}`]);
});

test("a link that is opened in a running tab keeps its address", async () => {
  const author = await site.open({ program: "wait(5)\n" });
  await author.press("Share");
  const { hash } = new URL(await author.find("textbox", "Link").textContent());
  const student = await site.open({ program: "wait(1)\n" });
  await student.page.evaluate((wanted) => (location.hash = wanted), hash);
  await student.page.getByRole("button", { name: "See inside" }).waitFor();
  assert.ok(!student.page.url().includes("open="));
  assert.equal(new URL(student.page.url()).hash, hash);
  await student.visit();
  assert.equal(await student.text(), "wait(5)\n");
});

test("a project is listed with a picture, and its name stays text", async () => {
  site.draws = true;
  const student = await site.open();
  await student.press("Spider", "Untitled project");
  await student.enter("<b>Web</b>");
  const isPicture = ([key, value]) => key.startsWith("picture/") && value.startsWith("data:image/");
  await until(async () => Object.entries(await stored(student)).some(isPicture));
  await fileMenu(student, "My projects…");
  await student.button("Open <b>Web</b>").waitFor({ state: "attached" });
  await student.shot("projects");
  assert.equal(await student.page.locator("b").count(), 0);
});

test("a file is saved, and another is picked", async () => {
  const student = await site.open({ program: "wait(1)\n" });
  const saved = await student.download(() => fileMenu(student, "Save to a file"));
  assert.match(saved.name, /^Program \d+\.runaway$/);
  assert.deepEqual(JSON.parse(saved.text).program, ["wait(1)"]);

  const [chooser] = await Promise.all([
    student.page.waitForEvent("filechooser"),
    fileMenu(student, "Open a file…"),
  ]);
  await chooser.setFiles("tests/formats/format-1.runaway");
  await until(async () => (await student.sample()).parts["pole.top"]);
  assert.equal(
    await student.text(),
    JSON.parse(readFileSync("tests/formats/format-1.runaway", "utf8")).program.join("\n") + "\n",
  );
});

test("a share link opens as a copy in a player, in an iframe too", async () => {
  const program = 'add ada = humanoid()\n\nada.say("<img src=x>", seconds=600)\n';
  const author = await site.open({ program });
  await author.press("Share");
  const link = (await author.find("textbox", "Link").textContent()).replace("#", "?a11y&test#");
  await author.page.close();

  site.files.set(
    "/blog.html",
    `<body style="margin:0"><iframe src="${link}" width="640" height="480" style="border:0"></iframe>`,
  );
  const page = await (await site.profile()).newPage();
  await page.goto(`${site.address}blog.html`);
  const frame = page.frames()[1];
  await frame.locator("#cover").waitFor({ state: "hidden" });
  const viewer = new Viewer(page, frame);
  await viewer.press("Play");
  await frame.getByRole("log").getByText("ada says: <img src=x>").waitFor({ state: "attached" });
  await viewer.shot("player-in-iframe");
  assert.deepEqual(
    [await viewer.button("File").count(), await frame.locator("img").count()],
    [0, 0],
  );
  await viewer.press("See inside", "Commands", "repeat");
  assert.equal(await frame.evaluate(() => window.runaway.text()), program + REPEAT);
});

test("when the graphics are lost during a run, the editor comes back by itself with the work intact", async () => {
  site.draws = true;
  const student = await site.open({ program: "add ada = humanoid()\n\nada.yaw(1, seconds=600)\n" });
  await student.press("repeat", "Play");
  const text = await student.text();
  await student.page.evaluate(() =>
    (window.loser = document
      .getElementById("editor")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")).loseContext(),
  );
  await student.page.getByText(/The graphics stopped/).waitFor();
  await student.page.evaluate(() => window.loser.restoreContext());
  await student.page.locator("#cover").waitFor({ state: "hidden" });
  await student.press("Pause");
  const { data } = PNG.sync.read(
    await student.page.screenshot({
      scale: "css",
      clip: await student.box(student.find("img", "ada on the stage")),
    }),
  );
  assert.ok(
    data.filter((red, at) => at % 4 === 0 && red > 180 && data[at + 1] < 130).length > 500,
    "the orange shirt is drawn",
  );
  assert.equal(await student.text(), text);
  await student.press("Undo");
  assert.doesNotMatch(await student.text(), /repeat/);
  assert.deepEqual(student.errors, []);
});

test("after a panic, a plain page offers the project and a reload", async () => {
  const student = await site.open({ program: "wait(1)\n" });
  await student.press("repeat");
  await student.saved();
  // A driver that gives no shaders makes the renderer panic when a character first needs one.
  await student.page.evaluate(() => (WebGL2RenderingContext.prototype.createShader = () => null));
  await student.press("Spider");
  const file = await student.download(() =>
    student.page.getByRole("button", { name: "Download my project" }).click(),
  );
  const rescued = JSON.parse(file.text).program.join("\n") + "\n";
  assert.equal(rescued, `add sid = spider()\n\nwait(1)\n${REPEAT}`);
  await student.shot("crashed");
  await Promise.all([
    student.page.waitForEvent("load"),
    student.page.getByRole("button", { name: "Reload" }).click(),
  ]);
  await student.page.locator("#cover").waitFor({ state: "hidden" });
  assert.equal(await student.text(), rescued);
});
