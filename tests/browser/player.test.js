// The player of share links: its controls, by pointer, keyboard and touch, and what it shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { PNG } from "pngjs";
import { siteForTests } from "./fixture.js";
import { SITE, Student, until } from "./harness.js";
import { fragment, PHONE, Viewer, watch } from "./viewer.js";

const site = await siteForTests();

const WALK = "add ada = humanoid()\n\nada.move(forward, 4, seconds=40, ease=linear)\n";
const GAME = `add ada = humanoid(x=-0.6)
add ben = humanoid(x=0.6)
score = 0
held = ""
show_variable(score)
title("A day at the races")
simultaneous:
    ada.say("Press the keys, and see what happens.", seconds=600)
    ben.think("I wonder who will win this time.", seconds=600)
    forever:
        held = key_down("left") + " " + key_down("up") + " " + key_down("right")

on key("space"):
    score = score + 1

on click(ben):
    score = score + 100
`;

const time = async (viewer) => (await viewer.sample()).time;
const focused = (viewer) => viewer.frame.evaluate(() => document.activeElement.id);

test("the player's short catalogue has every message that its code names", () => {
  const keys = (path) => readFileSync(`${SITE}/assets/${path}`, "utf8").match(/^[a-z][\w-]+/gm);
  const code = Buffer.concat(["js", "wasm"].map((end) => readFileSync(`${SITE}/player.${end}`)));
  const named = keys("words/en.ftl").filter((key) => code.includes(key));
  assert.ok(named.length > 200);
  const kept = keys("player/fr.ftl");
  assert.deepEqual(
    named.filter((key) => !kept.includes(key)),
    [],
  );
});

test("a pointer plays, pauses, scrubs, mutes, fills the screen and sees inside", async () => {
  const viewer = await watch(site, WALK, { project: { name: "<b>Walk</b>" } });
  assert.equal(await viewer.page.title(), "<b>Walk</b>");
  assert.equal(await viewer.page.locator("b").count(), 0);
  await viewer.click(viewer.stage);
  await until(async () => (await time(viewer)) > 0);
  await viewer.press("Pause");
  const { frames } = await viewer.stats();
  await viewer.frames(5);
  assert.equal((await viewer.stats()).frames, frames, "nothing is painted while it is paused");

  const timeline = viewer.find("slider", "Timeline");
  await viewer.drag(await viewer.point(timeline, 0.9), await viewer.point(timeline, 0.5));
  assert.ok(Math.abs((await viewer.sample()).parts.ada.position[2] - 2) < 0.05);
  await viewer.press("Start again");
  assert.ok((await time(viewer)) < 10);
  await viewer.press("Sound", "Full screen");
  assert.equal(await viewer.button("Sound").getAttribute("aria-pressed"), "false");
  await viewer.press("Leave full screen");

  await viewer.button("See inside").click();
  const student = new Student(viewer.page);
  await viewer.page.locator("#editor").waitFor();
  await viewer.page.locator("#cover").waitFor({ state: "hidden" });
  assert.equal(await student.text(), WALK);
  await viewer.page.goBack();
  await viewer.button("See inside").waitFor();
  assert.deepEqual(viewer.errors, []);
});

test("the keyboard alone reaches every control, winds, and has the scene described", async () => {
  const viewer = await watch(site, WALK);
  const stops = [];
  for (let count = 0; count < 8; count++) {
    await viewer.keys("Tab");
    stops.push(await focused(viewer));
  }
  assert.equal(stops.join(" "), "stage play restart timeline sound more full inside");
  await viewer.keys(...Array(4).fill("Shift+Tab"), "ArrowRight", "ArrowRight");
  assert.equal(await time(viewer), 0.8);
  const timeline = viewer.find("slider", "Timeline");
  assert.equal(await timeline.getAttribute("aria-valuetext"), "0.8 s of 40 s");
  await viewer.keys("End", ...Array(3).fill("Shift+Tab"), "d");
  await viewer.sees("ada is 4 m towards the front");
  await viewer.keys("Escape", "Space");
  await viewer.button("Pause").waitFor();
  assert.equal(await focused(viewer), "stage");
});

test("a game has the keys, hears clicks on characters, and lets go at Escape", async () => {
  const viewer = await watch(site, GAME, { query: "&a11y" });
  assert.equal(await viewer.button("Key space").count(), 0, "there is no touch screen");
  await viewer.keys("Tab", "Tab", "Enter", "Space");
  await viewer.has("score", 1);
  await viewer.press("Sound");
  await viewer.keys("Space");
  await viewer.has("score", 2);
  await viewer.press("More options", "Close");
  await until(async () => (await focused(viewer)) === "stage");
  await viewer.page.keyboard.down("ArrowUp");
  await viewer.has("held", "false true false");
  await viewer.page.evaluate(() => dispatchEvent(new Event("blur")));
  await viewer.has("held", "false false false");

  const ben = viewer.find("img", "ben on the stage");
  await viewer.click(await viewer.point(ben, 0.5, 0.4));
  await viewer.has("score", 102);
  const before = await viewer.box(ben);
  const [sky, edge] = [
    await viewer.point(viewer.stage, 0.5, 0.1),
    await viewer.point(viewer.stage, 0.9, 0.5),
  ];
  await viewer.drag(await viewer.point(ben, 0.5, 0.4), edge);
  await viewer.has("score", 202);
  assert.deepEqual(await viewer.box(ben), before, "a click that slips is still a click");
  await viewer.drag(sky, edge);
  assert.notDeepEqual(await viewer.box(ben), before, "a drag looks round");
  await viewer.keys("Escape");
  assert.equal(await focused(viewer), "play");
  await viewer.button("Play").waitFor();
  await viewer.has("score", 202);
});

test("on a phone, each finger holds its own key, and can slide to the next", async () => {
  const viewer = await watch(site, GAME, PHONE);
  await viewer.tap(viewer.button("Play"));
  const key = (name) => viewer.point(viewer.button(`Key ${name}`));
  const [left, right, space] = [
    await key("left arrow"),
    await key("right arrow"),
    await key("space"),
  ];
  await viewer.touch("touchStart", left);
  await viewer.has("held", "true false false");
  await viewer.touch("touchStart", left, space);
  await viewer.touch("touchMove", right, space);
  await viewer.has("held", "false false true");
  await viewer.touch("touchEnd");
  await viewer.has("held", "false false false");
  await viewer.has("score", 1);
  await viewer.tap(viewer.find("slider", "Timeline"));
  assert.ok(Math.abs((await time(viewer)) - 5) < 0.3);
});

/** Runs in the page. Gives the pairs of things that cover one another, and all that stick out. */
function findClashes() {
  const all = document.querySelectorAll("#plates > :not(.value), button, input, #time");
  const shown = [...all].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const name = (one) => one.id || one.textContent;
  return shown.flatMap((one, index) => {
    const a = one.getBoundingClientRect();
    const covered = shown.slice(0, index).filter((other) => {
      const b = other.getBoundingClientRect();
      return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    });
    const isOut = a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1;
    return [
      ...covered.map((other) => `${name(one)} on ${name(other)}`),
      ...(isOut ? [name(one)] : []),
    ];
  });
}

test("at any size the picture is 16:9, and nothing covers anything else", async () => {
  const viewer = await watch(site, GAME, { hasTouch: true, locale: "fr" });
  await viewer.tap(viewer.page.locator("#play"));
  for (const size of [
    "1366x657",
    "768x1024",
    "390x780",
    "320x560",
    "780x390",
    "640x360",
    "358x201",
  ]) {
    const [width, height] = size.split("x").map(Number);
    await viewer.page.setViewportSize({ width, height });
    await viewer.frames(4);
    await viewer.shot(`player-${size}`);
    const picture = await viewer.box(viewer.stage);
    assert.ok(Math.abs(picture.width - (picture.height * 16) / 9) < 1, size);
    assert.ok(picture.width > width * 0.7, size);
    assert.deepEqual(await viewer.page.evaluate(findClashes), [], size);
    const plates = await viewer.page.locator("#plates > :not(.value)").count();
    assert.ok(plates === 4 || (height < 300 && plates >= 3), `${plates} captions at ${size}`);
    assert.equal(await viewer.page.getByRole("log").locator("p").count(), 3);
  }
});

test("axe-core finds no violations, in any language or theme", async () => {
  const found = [];
  for (const [options, play] of [
    [{ locale: "en" }, "Play"],
    [{ locale: "fr", colorScheme: "dark", ...PHONE }, "Lancer"],
    [{ locale: "es", forcedColors: "active", viewport: { width: 480, height: 270 } }, "Iniciar"],
  ]) {
    const viewer = await watch(site, GAME, { ...options, query: "&a11y" });
    const { page } = viewer;
    await page.evaluate(axe.source);
    const audit = async (state) => {
      await viewer.frames(3);
      await viewer.shot(`player-${options.locale}-${state}`);
      const { violations, passes } = await page.evaluate(() => window.axe.run());
      assert.ok(passes.some(({ id }) => id === "button-name"));
      found.push(...violations.map(({ id, nodes }) => `${state}: ${id}: ${nodes[0].html}`));
    };
    assert.equal(await page.locator("html").getAttribute("lang"), options.locale);
    await audit("stopped");
    await viewer.press(play);
    await audit("playing");
    await viewer.click(page.locator("#more"));
    await audit("options");
    await viewer.click(page.locator("#describe"));
    await audit("description");
    await page.evaluate(() => (location.hash = "project=AAAA"));
    await audit("damaged");
    await page.close();
  }
  assert.deepEqual(found, []);
});

test("what is wrong with a link is told, and another link takes its place", async () => {
  const viewer = await watch(site, WALK);
  const follow = (hash) => viewer.page.evaluate((wanted) => (location.hash = wanted), hash);
  const tells = (words) => viewer.page.getByRole("alert").getByText(words).waitFor();
  await viewer.press("Play");
  await follow(fragment(WALK).slice(0, -9));
  await tells("its end is missing");
  assert.ok(await viewer.button("Play").isDisabled());
  await follow(fragment("n = 0\nprint(1 / n)"));
  await viewer.press("Play");
  await tells("stopped with a mistake");

  site.refused.add("/assets/packs/prepared/spider.bin");
  await follow(fragment("add sid = spider()\nsid.yaw(90)"));
  await tells("would not send assets/packs/prepared/spider.bin");
  site.refused.clear();
  assert.equal((await viewer.playToEnd()).parts.sid.angles[0], 90);
  await follow("");
  await viewer.page.locator("#editor").waitFor();
  assert.deepEqual(viewer.errors, []);
});

test("the picture is drawn, and comes back after the graphics are lost", async () => {
  site.draws = true;
  const viewer = await watch(site, "add crate = box(colour=red)\ncrate.yaw(1, seconds=600)");
  const isRed = async () => {
    const { data } = PNG.sync.read(await viewer.stage.screenshot());
    return data.some(
      (red, at) => at % 4 === 0 && red > 100 && red > 2 * data[at + 1] && red > data[at + 2],
    );
  };
  await viewer.press("Play", "Pause");
  assert.ok(await isRed());
  await viewer.page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    (window.loser = gl.getExtension("WEBGL_lose_context")).loseContext();
  });
  await viewer.page.locator("#cover").waitFor();
  await viewer.page.evaluate(() => window.loser.restoreContext());
  await viewer.page.locator("#cover").waitFor({ state: "hidden" });
  assert.ok(await isRed());
  assert.deepEqual(viewer.errors, []);
});

test("the player says that it has stopped if its graphics cannot be set up", async () => {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    WebGL2RenderingContext.prototype.getProgramParameter = () => false;
  });
  const viewer = new Viewer(await profile.newPage());
  await viewer.page.goto(`${site.address}?test#${fragment(WALK)}`);
  await viewer.sees("Sorry, the player has stopped.");
});

test("the embed code makes a 16:9 frame that fits a narrow page", async () => {
  const author = await site.open({ program: WALK });
  await author.press("Share", "Copy for a web page");
  const code = await author.find("textbox", "Code for a web page").textContent();
  site.files.set("/narrow.html", `<div style="width: 320px">${code.replace("#", "?test#")}</div>`);
  await author.page.goto(`${site.address}narrow.html`);
  const { width, height } = await author.page.locator("iframe").boundingBox();
  assert.deepEqual([width, height], [320, 180]);
  const viewer = new Viewer(author.page, author.page.frames()[1]);
  await viewer.frame.locator("#cover").waitFor({ state: "hidden" });
  await viewer.press("Play");
  await until(async () => (await time(viewer)) > 0);
  await viewer.shot("player-embedded");
});
