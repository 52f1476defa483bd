// Editing by mouse, finger and keyboard, at every size.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { launch, until } from "./harness.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

const ADA = "add ada = humanoid()\n\n";

test("a number field reads numbers as people type them, and otherwise keeps the old value and says why", async () => {
  const student = await site.open({ program: `${ADA}ada.yaw(7)\n` });
  const type = async (text) => {
    await student.click(student.button(/^degrees: /));
    await student.enter(text);
  };
  for (const [text, number] of [
    ["0,5", 0.5],
    ["90°", 90],
    [".5", 0.5],
    [" 2 ", 2],
  ]) {
    await type(text);
    assert.equal(await student.text(), `${ADA}ada.yaw(${number})\n`);
  }
  for (const [text, why] of [
    ["", /^Type a number/],
    ["-", /^Type a number/],
    ["1e999", /too big/],
  ]) {
    await type(text);
    await student.find("alert", why).waitFor({ state: "attached" });
    await student.keys("Escape");
    assert.equal(await student.text(), `${ADA}ada.yaw(2)\n`);
  }
});

test("a number is dragged or dialled in one step of undo, and a block is changed in place", async () => {
  const student = await site.open({ program: `${ADA}ada.upper_body.head.yaw(10)\n` });
  const line = async () => (await student.text()).slice(ADA.length).trim();
  const number = await student.point(student.button("degrees: 10°"));
  await student.drag(number, { x: number.x + 50, y: number.y });
  assert.equal(await line(), "ada.upper_body.head.yaw(60)");
  await student.press("Undo");
  assert.equal(await line(), "ada.upper_body.head.yaw(10)");

  await student.press("degrees: 10°");
  await student.click(await student.point(student.find("slider", "Angle dial"), 0.15, 0.5));
  await student.shot("dial");
  await student.keys("Escape");
  await student.press("by or to: by", "ease: gentle");
  await student.choose("bounce");
  assert.equal(await line(), "ada.upper_body.head.yaw_to(-90, ease=bounce)");
  await student.press("command: yaw");
  await student.choose("roll −90°");
  await student.press("who: ada…head");
  await student.shot("part-menu");
  await student.choose("left_arm");
  assert.equal(await line(), "ada.upper_body.left_arm.roll(-90, ease=bounce)");
});

test("several blocks are wrapped, sped up, mirrored, switched off, tried, and pasted into another tab", async () => {
  const profile = await site.profile({ permissions: ["clipboard-read", "clipboard-write"] });
  const student = await site.open({
    profile,
    program: `${ADA}ada.upper_body.left_arm.roll(40)\nada.move(left, 1)\nwait(9)\n`,
  });
  const act = async (name) => {
    await student.press("More actions");
    await student.choose(name);
  };
  await student.click(await student.edge(student.block(/left_arm/)));
  await student.page.keyboard.down("Shift");
  await student.click(await student.edge(student.block(/move left/)));
  await student.page.keyboard.up("Shift");
  await act("Mirror left and right");
  await act("Twice as fast");
  await student.press("Try");
  await until(async () => (await student.sample()).parts.ada.position[0] < -0.5);
  await student.press("Wrap in");
  await student.choose("repeat");
  await act("Switch off or on");
  await act("Add a comment");
  await student.enter("for later");
  const wrapped =
    "off repeat 3:  # for later\n    ada.upper_body.right_arm.roll(-40, seconds=0.5)\n    ada.move(right, 1, seconds=0.5)\n";
  assert.equal(await student.text(), `${ADA}${wrapped}wait(9)\n`);

  await student.keys("Control+x");
  assert.equal(await student.text(), `${ADA}wait(9)\n`);
  const other = await site.open({ profile, program: ADA });
  await other.keys("Control+v");
  assert.equal(await other.text(), ADA + wrapped);
});

test("a deleted character's twenty commands stay, marked, and three undos bring everything back", async () => {
  const program = `add ada = humanoid()\nadd ben = humanoid(x=1)\n\n${"ada.upper_body.head.yaw(5)\n".repeat(20)}`;
  const student = await site.open({ program });
  await student.press("Remove ada");
  assert.equal((await student.text()).match(/^ada\./gm).length, 20);
  assert.ok((await student.find("note", "Nothing here is called ada.").count()) > 1);
  await student.shot("character-gone");
  await student.press("Give to");
  await student.choose("All of ada's blocks to ben");
  assert.equal((await student.text()).match(/^ben\./gm).length, 20);
  await student.press("repeat", "Undo", "Undo", "Undo");
  assert.equal(await student.text(), program);
  assert.ok((await student.sample()).parts.ada);
});

test("with two humanoids the whole program stays in view, and each command says whose it is", async () => {
  const student = await site.open({
    program:
      "add ada = humanoid()\nadd ben = humanoid(x=1)\nada.lower_body.left_leg.shin.pitch(9)\nben.yaw(9)\n",
  });
  const rows = () =>
    student
      .find("region", "Program")
      .getByRole("treeitem")
      .evaluateAll((all) => all.map((row) => row.ariaLabel));
  const expected = ["ada…left_leg.shin pitch by 9° in 1 s", "ben yaw by 9° in 1 s"];
  assert.deepEqual(await rows(), expected);
  await student.click(student.find("treeitem", "ben"));
  await student.button("Rename ben").waitFor({ state: "attached" });
  assert.deepEqual(await rows(), expected);
});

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
  const focused = () =>
    student.page.evaluate(
      () =>
        document.getElementById(
          document.getElementById("editor").getAttribute("aria-activedescendant"),
        )?.ariaLabel,
    );
  const tabTo = async (name) => {
    for (let stops = 0; (await focused()) !== name; stops++) {
      assert.ok(stops < 40, `Tab never reached ${name}`);
      await student.keys("Tab");
      assert.ok(await focused(), "every stop has a name");
    }
  };
  await tabTo("Humanoid");
  await student.keys("Enter");
  await student.find("treeitem", "ada.upper_body").waitFor({ state: "attached" });
  await student.keys("3");
  await tabTo("repeat");
  await student.keys("Enter", "1", "ArrowDown", "ArrowRight", "ArrowDown");
  assert.equal(await focused(), "ada.upper_body.head");
  await student.keys("2", "Enter", "4", "Enter");
  await student.enter("5");
  await student.keys("Tab", "Tab", "Tab", "Tab", "Tab");
  assert.equal(await focused(), "seconds: 1 s");
  await student.shot("keyboard-focus");
  await student.keys("Enter");
  await student.enter("0.1");
  const program = `${ADA}repeat 3:\n    ada.upper_body.head.pitch(5, seconds=0.1)\n`;
  assert.equal(await student.text(), program);
  await until(async () => (await focused()) === "seconds: 0.1 s");
  await student.keys("Alt+ArrowDown");
  assert.match(await student.text(), /pass\nada/);
  await student.keys("Alt+ArrowUp", "Control+Enter");
  await student.sees("The program has finished.");
  assert.deepEqual((await student.sample()).parts["ada.upper_body.head"].angles, [0, 15, 0]);
  const file = await student.download(() => student.keys("Control+s"));
  assert.equal(JSON.parse(file.text).program.join("\n") + "\n", program);
  await student.keys("4", "Delete");
  await until(async () => (await focused()) === "repeat 3 times block");
  await student.keys("Shift+?");
  await student.find("dialog", "Keyboard shortcuts").waitFor({ state: "attached" });
  await student.shot("shortcuts");
  await until(async () => (await focused()) === "Close");
  await student.keys("Escape");
  await until(async () => (await focused()) === "repeat 3 times block");
});

// 200% zoom is half the points at twice the ratio.
for (const [width, height, deviceScaleFactor, colorScheme] of [
  [1366, 768, 1, "dark"],
  [1024, 768, 2, "light"],
  [768, 1024, 2, "dark"],
  [1920, 1080, 1, "light"],
  [683, 384, 2, "light"],
  [512, 384, 2, "dark"],
]) {
  test(`at ${width}×${height}, ratio ${deviceScaleFactor}, ${colorScheme}, the controls are on the page and work`, async () => {
    const student = await site.open({
      query: "&open=assets/examples/spider-surprise.rwy",
      viewport: { width, height },
      deviceScaleFactor,
      colorScheme,
    });
    for (const name of [
      "File",
      "Examples",
      "Undo",
      "Share",
      "Play",
      "Stop",
      "iterative",
      "repeat",
      "More",
      "Text",
      "Both",
      "move forward 1 m",
    ]) {
      const box = await student.box(student.button(name));
      assert.ok(
        box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
        name,
      );
    }
    await student.shot(`layout-${width}x${height}`);
    await student.press("Play");
    await until(async () => (await student.sample()).time > 0);
    assert.ok((await student.box(student.find("img", "Stage"))).height > 200);
  });
}
