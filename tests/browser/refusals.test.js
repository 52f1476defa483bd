// Browsers and hosts that lack something, imitated in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { afterEach, test } from "node:test";
import { siteForTests } from "./fixture.js";
import { SITE, Student, until } from "./harness.js";
import { Viewer } from "./viewer.js";

/** This computer, by a name that the browser does not trust as it does its own. */
const SCHOOL = "school.test";
const site = await siteForTests({ flags: [`--host-resolver-rules=MAP ${SCHOOL} 127.0.0.1`] });
const plainHttp = site.address.replace("127.0.0.1", SCHOOL);
site.others.add(plainHttp);
afterEach(() => site.files.clear());

async function coverSays(words) {
  const page = await (await site.profile()).newPage();
  await page.goto(site.address);
  await page.locator("#message").getByText(words).waitFor();
}

test("a browser that cannot parse the editor's script is told that it is too old", async () => {
  site.files.set("/js/host.js", "/(?<syntax of the future/");
  await coverSays("This browser is too old");
});

test("a file that the host will not send is named", async () => {
  site.files.set("/assets/words/en.ftl", "<!doctype html><title>Our school</title>");
  await coverSays("The site would not send assets/words/en.ftl.");
  site.files.clear();
  for (const file of ["assets/words/en.ftl", "runaway-web_bg.wasm"]) {
    site.refused.add(`/${file}`);
    await coverSays(`The site would not send ${file}.`);
    site.refused.clear();
  }
  site.refused.add("/assets/packs/spider.bin");
  const student = await site.open();
  await student.press("Spider");
  await student.sees("The site would not send assets/packs/spider.bin.");
});

test("IIS is told of every ending in the site that it may not know", () => {
  const known = ["", ".config", ".css", ".html", ".jpg", ".js", ".png", ".ttf", ".txt"];
  const config = readFileSync(join(SITE, "web.config"), "utf8");
  const endings = new Set(readdirSync(SITE, { recursive: true }).map((path) => extname(path)));
  const isTold = (ending) => config.includes(`<mimeMap fileExtension="${ending}"`);
  assert.deepEqual(
    [...endings].filter((ending) => !known.includes(ending) && !isTold(ending)),
    [],
  );
});

test("on plain http, blocks and links are copied, and video blames the address", async () => {
  const profile = await site.profile();
  site.files.set("/two.rwy", "wait(1)\nwait(2)\n");
  const student = new Student(await profile.newPage());
  await student.visit(`${plainHttp}?a11y&test&open=two.rwy`);
  assert.equal(await student.page.evaluate(() => isSecureContext), false);
  await student.click(await student.edge(student.block(/^wait 1/)));
  await student.keys("Control+x");
  assert.equal(await student.text(), "wait(2)\n");
  await student.keys("Control+v");
  assert.match(await student.text(), /wait\(1\)/);

  await student.press("Share", "Copy link");
  await student.sees("Copied.");
  const notes = await profile.newPage();
  await notes.setContent("<textarea></textarea>");
  await notes.getByRole("textbox").press("Control+v");
  const link = await student.find("textbox", "Link").textContent();
  assert.equal(await notes.getByRole("textbox").inputValue(), link);

  await student.press("Export a video or a picture…", "Export");
  await student.sees("address starts with https");
  assert.deepEqual(student.errors, []);
});

test("in another site's frame, the player leaves the focus alone, and See inside opens a tab", async () => {
  const author = await site.open({ program: "wait(4)\n" });
  await author.press("Share", "Copy for a web page");
  await author.shot("share-embed");
  const code = await author.find("textbox", "Code for a web page").textContent();
  const frameTag = code.replace("#", "?a11y&amp;test#");
  site.files.set("/blog.html", `<body style="margin:0">${frameTag}<input autofocus>`);
  const page = await (await site.profile()).newPage();
  await page.goto(`${plainHttp}blog.html`);
  const frame = page.frames()[1];
  await frame.getByRole("button", { name: "Play" }).waitFor({ state: "attached" });
  await page.keyboard.type("hello");
  assert.equal(await page.getByRole("textbox").inputValue(), "hello");
  assert.equal(await frame.evaluate(() => document.fullscreenEnabled), true);

  const viewer = new Viewer(page, frame);
  await viewer.press("Play");
  assert.equal(await frame.evaluate(() => document.activeElement.id), "play");
  const [tab] = await Promise.all([page.waitForEvent("popup"), viewer.press("See inside")]);
  const student = new Student(tab);
  await student.press("repeat");
  await student.saved();
  assert.equal(new URL(tab.url()).origin, new URL(site.address).origin);
  assert.equal(await student.text(), "wait(4)\nrepeat 3:\n    pass\n");
  assert.equal(await viewer.button("File").count(), 0);
});

test("code is not autocorrected, and its caret stays above an on-screen keyboard", async () => {
  const student = await site.open({ program: "wait(1)\n".repeat(60) });
  await student.press("Text");
  const caret = await student.point(student.find("region", "Text"), 0.6, 0.8);
  await student.click(caret);
  const field = student.page.locator("input:focus");
  assert.equal(await field.getAttribute("autocorrect"), "off");
  assert.equal(await field.getAttribute("spellcheck"), "false");

  const leaveRoom = (height) =>
    student.page.evaluate((value) => {
      Object.defineProperty(visualViewport, "height", { value, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
    }, height);
  assert.ok((await field.boundingBox()).y > 400);
  await leaveRoom(300);
  const { y } = await field.boundingBox();
  assert.ok(y > 200 && y < 280, `the caret is at ${y}`);
  await leaveRoom(768);
  assert.equal((await student.page.locator("#editor").boundingBox()).y, 0);
});

test("a letter of another alphabet reaches a game, and so does its key's place", async () => {
  const program =
    'heard = ""\non key("w"):\n    heard = heard + "w"\non key("ש"):\n    heard = heard + "ש"\n';
  const student = await site.open({ program });
  await student.press("Play");
  const keyboard = await student.page.context().newCDPSession(student.page);
  for (const [key, code, heard] of [
    ["'", "KeyW", "w"],
    ["ש", "KeyA", "wש"],
  ]) {
    for (const type of ["keyDown", "keyUp"]) {
      await keyboard.send("Input.dispatchKeyEvent", { type, key, code });
    }
    await until(async () => (await student.sample()).variables.heard === heard, heard);
  }
});
