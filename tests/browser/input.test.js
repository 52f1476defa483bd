// A real finger, pen, keyboard and clipboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";

const site = await siteForTests();

const ADA = "add ada = humanoid()\n\n";

test("by touch, scrolling never drags, the page never zooms, and a broken drag changes nothing", async () => {
  const student = await site.open({
    program: ADA,
    hasTouch: true,
    isMobile: true,
    viewport: { width: 1024, height: 768 },
  });
  const slide = async (from, to) => {
    await student.touch("touchStart", from);
    for (const share of [0.2, 0.6, 1])
      await student.touch("touchMove", {
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      });
  };
  const command = student.button("yaw −90°, turn right");
  const start = await student.point(command, 0.2);
  assert.ok((await student.box(command)).height >= 44);
  const finger = await student.page.context().newCDPSession(student.page);
  await finger.send("Input.synthesizeScrollGesture", {
    ...start,
    yDistance: -70,
    gestureSourceType: "touch",
    preventFling: true,
    speed: 1500,
  });
  assert.ok((await student.point(command)).y < start.y - 20);

  const target = await student.point(student.button("empty program"));
  await slide(await student.point(command, 0.2), target);
  await student.touch("touchCancel");
  await slide(await student.point(command, 0.2), target);
  await student.touch("touchStart", target, { x: target.x + 40, y: target.y + 200 });
  await student.touch("touchMove", target, { x: target.x + 140, y: target.y + 400 });
  await student.touch("touchEnd");
  assert.equal(await student.text(), "add ada = humanoid()\n");
  assert.equal(await student.page.evaluate(() => visualViewport.scale), 1);

  await slide(await student.point(command, 0.2), target);
  await student.touch("touchEnd");
  await student.tap(student.button("degrees: −90°"));
  await student.shot("number-pad");
  for (const key of ["3", "0", "±", "OK"]) await student.tap(student.button(key));
  assert.equal(await student.text(), `${ADA}ada.yaw(-30)\n`);

  // The selector does not scroll, so a finger can go straight down from it.
  const chip = await student.point(student.button("repeat"));
  await slide(chip, { x: chip.x, y: chip.y + 300 });
  await student.touch("touchEnd");
  assert.match(await student.text(), /repeat 3:/);
});

test("a pen drags as a mouse does", async () => {
  const student = await site.open({ program: ADA });
  const pen = await student.page.context().newCDPSession(student.page);
  const [from, to] = [
    await student.point(student.button("repeat")),
    await student.point(student.button("empty program")),
  ];
  for (const [type, point] of [
    ["mousePressed", from],
    ["mouseMoved", { ...from, y: from.y + 30 }],
    ["mouseMoved", to],
    ["mouseReleased", to],
  ]) {
    await pen.send("Input.dispatchMouseEvent", {
      type,
      ...point,
      button: "left",
      buttons: type === "mouseReleased" ? 0 : 1,
      clickCount: 1,
      pointerType: "pen",
    });
    await student.frames(3);
  }
  assert.equal(await student.text(), `${ADA}repeat 3:\n    pass\n`);
});

test("with no mouse: add a character, build a loop, change a value, run and save", async () => {
  const student = await site.open();
  const tabTo = async (name) => {
    for (let stops = 0; (await student.focused()) !== name; stops++) {
      assert.ok(stops < 40, `Tab never reached ${name}`);
      await student.keys("Tab");
      assert.ok(await student.focused(), "every stop has a name");
    }
  };
  await tabTo("Humanoid");
  await student.keys("Enter");
  await student.find("treeitem", "ada.upper_body").waitFor({ state: "attached" });
  await student.keys("3");
  await tabTo("repeat");
  await student.keys("Enter", "1", "ArrowDown", "ArrowRight", "ArrowDown");
  assert.equal(await student.focused(), "ada.upper_body.head");
  await student.keys("2", "Enter", "4", "Enter");
  await student.enter("5");
  await student.keys("Tab", "Tab", "Tab", "Tab", "Tab");
  assert.equal(await student.focused(), "seconds: 1 s");
  await student.shot("keyboard-focus");
  await student.keys("Enter");
  await student.enter("0.1");
  const program = `${ADA}repeat 3:\n    ada.upper_body.head.pitch(5, seconds=0.1)\n`;
  assert.equal(await student.text(), program);
  await until(async () => (await student.focused()) === "seconds: 0.1 s");
  await student.keys("Alt+ArrowDown");
  assert.match(await student.text(), /pass\nada/);
  await student.keys("Alt+ArrowUp", "Control+Enter");
  await student.sees("The program has finished.");
  assert.deepEqual((await student.sample()).parts["ada.upper_body.head"].angles, [0, 15, 0]);
  const file = await student.download(() => student.keys("Control+s"));
  assert.equal(JSON.parse(file.text).program.join("\n") + "\n", program);
  await student.keys("4", "Delete");
  await until(async () => (await student.focused()) === "repeat 3 times block");
  await student.keys("Shift+?");
  await student.find("dialog", "Keyboard shortcuts").waitFor({ state: "attached" });
  await student.shot("shortcuts");
  await until(async () => (await student.focused()) === "Close");
  await student.keys("Escape");
  await until(async () => (await student.focused()) === "repeat 3 times block");
});

test("blocks are cut in one tab and pasted into another", async () => {
  const profile = await site.profile({ permissions: ["clipboard-read", "clipboard-write"] });
  const student = await site.open({ profile, program: `${ADA}ada.yaw(40)\nwait(9)\n` });
  await student.click(await student.edge(student.block(/^ada yaw/)));
  await student.keys("Control+x");
  assert.equal(await student.text(), `${ADA}wait(9)\n`);
  const other = await site.open({ profile, program: ADA });
  await other.keys("Control+v");
  assert.equal(await other.text(), `${ADA}ada.yaw(40)\n`);
});

test("text is typed into the Text tab, and Enter takes a completion", async () => {
  const student = await site.open({ program: ADA });
  await student.press("Text");
  await student.click(await student.point(student.find("region", "Text"), 0.6, 0.8));
  await student.page.keyboard.type("repeat 2:\nada.up");
  await student.find("menuitem", "upper_body").waitFor({ state: "attached" });
  await student.keys("Enter");
  await student.page.keyboard.type(".yaw(20)");
  const typed = "repeat 2:\n    ada.upper_body.yaw(20)\n";
  await until(async () => (await student.text()).endsWith(typed));
});

const GAME = "&seed=1&open=assets/examples/dodge-the-spiders.rwy";
const across = async (student) => (await student.sample()).parts.ada.position[0];

test("a held key steers a game, on a dark page that is zoomed to 200%", async () => {
  // That is half the points at twice the ratio.
  const viewport = { width: 683, height: 384 };
  const look = { viewport, deviceScaleFactor: 2, colorScheme: "dark" };
  const student = await site.open({ query: GAME, ...look });
  await student.press("Play");
  await student.page.keyboard.down("ArrowLeft");
  await until(async () => (await across(student)) < -1);
});

test("a held finger steers a game", async () => {
  const viewport = { width: 1024, height: 768 };
  const student = await site.open({ query: GAME, hasTouch: true, isMobile: true, viewport });
  await student.tap(student.button("Play"));
  await student.touch("touchStart", await student.point(student.button("Key right arrow")));
  await until(async () => (await across(student)) > 1);
  await student.shot("game-by-touch");
});
