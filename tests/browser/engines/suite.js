// What a student does first, in an engine other than Chromium's. The tests share one browser,
// since it is slow to start.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { probeVideo } from "../ffprobe.js";
import { Student, until } from "../harness.js";
import { tellMainStory } from "../main-story.js";
import { serveSite, SITE } from "../server.js";
import { ENGINES, startEngine } from "./drivers.js";
import { Page } from "./page.js";

async function serveWithProbe() {
  const site = await serveSite();
  const page = readFileSync(join(SITE, "index.html"), "utf8");
  const tag = '<script type="module" src="probe.js"></script>';
  site.files.set("/index.html", page.replace("<script", `${tag}<script`));
  site.files.set("/probe.js", readFileSync(new URL("probe.js", import.meta.url)));
  return site;
}

/** Runs in the page. WebKitGTK's driver turns a finger into a mouse, so this makes its events. */
function dispatchTouch({ type, x, y }) {
  const target = document.getElementById("editor");
  const place = { clientX: x, clientY: y };
  const options = { bubbles: true, cancelable: true };
  const pointerType = { start: "pointerdown", move: "pointermove", end: "pointerup" }[type];
  const finger = { pointerType: "touch", isPrimary: true, button: type === "move" ? -1 : 0 };
  target.dispatchEvent(new PointerEvent(pointerType, { ...options, ...place, ...finger }));
  const touch = { identifier: 1, target, pageX: x, pageY: y, force: 1, ...place };
  const list = (all) => Object.assign(all, { item: (index) => all[index] });
  const event = new TouchEvent(`touch${type}`, options);
  Object.defineProperties(event, {
    touches: { value: list(type === "end" ? [] : [touch]) },
    changedTouches: { value: list([touch]) },
  });
  target.dispatchEvent(event);
}

export function testEngine(name) {
  if (!ENGINES[name].server) return test(name, { skip: "it is tested only on Linux" });
  let site;
  let engine;
  let student;
  const probe = (field) => student.page.evaluate((key) => window.probe[key], field);

  before(async () => {
    site = await serveWithProbe();
    engine = await startEngine(ENGINES[name]);
    student = new Student(new Page(engine.driver));
  });
  afterEach(async () => assert.deepEqual(await probe("errors"), []));
  after(async () => {
    site.server.close().closeAllConnections();
    await engine?.close();
  });

  async function open(program) {
    const file = `program-${site.files.size}.rwy`;
    site.files.set(`/${file}`, program);
    await student.visit(`${site.address}?a11y&test&open=${file}`);
  }

  /** For a failure that is met only now and then, and so cannot be looked at afterwards. */
  function whatThePageSays() {
    return student.page.evaluate(() => {
      const shown = document.querySelectorAll("[role=dialog], [role=dialog] *, [role=alert]");
      const words = [...shown].map((element) => element.ariaLabel ?? element.textContent);
      return [...words, ...window.probe.logged].join("\n");
    });
  }

  async function touch(type, { x, y }) {
    if (name === "WebKit") {
      await student.page.evaluate(dispatchTouch, { type, x, y });
    } else {
      const finger = new Pointer("finger", Pointer.Type.TOUCH);
      const move = finger.move({ x: Math.round(x), y: Math.round(y), duration: 0 });
      const steps = { start: [move, finger.press()], move: [move], end: [finger.release()] }[type];
      const actions = engine.driver.actions({ async: true });
      await actions.insert(finger, ...steps).perform();
    }
    await student.frames(2);
  }

  test(`${name}: two characters, four kinds of block, and Play, all by dragging`, async () => {
    await student.visit(`${site.address}?a11y&test`);
    await tellMainStory(student);
    const warnings = await student.find("alert", /7 days/).count();
    assert.equal(warnings, name === "WebKit" ? 1 : 0);
  });

  test(`${name}: a first note that comes long after the press is heard`, async () => {
    await open("wait(1.5)\nforever:\n    play_note(69)\n");
    await student.press("Play");
    await until(() => student.page.evaluate(() => window.probe.level?.() > 0.05), "a sound");
    assert.equal(await probe("isMadeAtPress"), true);
  });

  test(`${name}: text is typed, and is there after a reload at once`, async () => {
    await open("wait(1)\n");
    await student.press("Text");
    await student.click(await student.point(student.find("region", "Text"), 0.6, 0.8));
    await student.page.keyboard.type('print("Hi there", 25)');
    const typed = 'wait(1)\nprint("Hi there", 25)\n';
    await until(async () => (await student.text()) === typed, "the text arrives");
    await student.visit();
    assert.equal(await student.text(), typed);
  });

  test(`${name}: a file is picked and opened`, async () => {
    const path = join(engine.folder, "Picked.rwy");
    writeFileSync(path, "wait(7)\n");
    await student.press("File");
    await student.choose("Open a file…");
    assert.deepEqual(await probe("pickers"), [{ isInDocument: true }]);
    await engine.driver.findElement({ css: "input[type=file]" }).sendKeys(path);
    await until(async () => (await student.text()) === "wait(7)\n", "the file opens");
  });

  test(`${name}: a video has all of its frames, and sound`, async () => {
    await open("add b = box(colour=red)\nplay_note(72, seconds=0.1)\nwait(0.2)\n");
    await student.press("File");
    await student.choose("Export a video or a picture…");
    await student.page.evaluate(() => (window.probe.draws = true));
    await student.press("Export");
    const file = await until(async () => (await probe("downloads"))[0], "a download").catch(
      async (error) => assert.fail(`${error.message}\n${await whatThePageSays()}`),
    );
    const bytes = Buffer.from(file.address.split("base64,")[1], "base64");
    const { size, frames, sound, lastSoundSeconds } = probeVideo(`${name} ${file.name}`, bytes);
    assert.deepEqual(size, [1280, 720]);
    assert.equal(frames, 9);
    assert.match(sound, /^(aac|opus)$/);
    assert.ok(Math.abs(lastSoundSeconds - 0.3) < 0.05, `its sound ends at ${lastSoundSeconds} s`);
  });

  test(`${name}: a finger drags a block and taps Play`, async () => {
    await open("");
    const from = await student.point(student.button("repeat"));
    const to = await student.point(student.button("empty program"));
    await touch("start", from);
    for (const point of [{ ...from, y: from.y + 30 }, to]) await touch("move", point);
    await touch("end", to);
    await until(async () => (await student.text()) === "repeat 3:\n    pass\n", "the block lands");

    const play = await student.point(student.button("Play"));
    for (const type of ["start", "end"]) await touch(type, play);
    await student.sees("The program has finished.");
  });
}
