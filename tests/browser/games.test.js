// Games and quizzes: built from blocks, and played in the editor and in the player.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";
import { PHONE, watch } from "./viewer.js";

const site = await siteForTests();

const example = (name) => readFileSync(`assets/examples/${name}.rwy`, "utf8");

const APPLES = `add ada = humanoid()
add ball = ball(x=1.25)

score = 0
ada.lives = 3
show_variable(score)
show_variable(ada.lives)
while ada.lives > 0:
    ball.move_to(random(-1, 1), 4, 0)
    ball.copy()
choose("Are you ready?", ["Yes", "No"])
restart()

on copy(ball) as it:
    it.move(down, 4, seconds=random_decimal(1, 2))
    ada.lives -= 1
    it.remove()

on touch(ada, ball) as it:
    score += 1
    it.remove()

on every(0.1):
    ada.move_towards(pointer, 1, seconds=0.1)
`;

test("the apples game is built and played by pointer alone", async () => {
  const profile = await site.profile({ viewport: { width: 1500, height: 1100 } });
  const student = await site.open({ query: "&seed=1", profile });
  /** Clicks a block of the palette, which goes after the selected one, or into it if it is empty. */
  const take = async (tab, name) => {
    await student.press(tab);
    await student.click(await student.command(name));
  };
  const pick = (name) => student.click(student.find("treeitem", name, "Character Model Tree"));
  const newest = (name) => student.find("button", name, "Program").last();
  /** Drags a number sideways. */
  const scrub = async (slot, across) => {
    const from = await student.point(slot);
    await student.drag(from, { x: from.x + across, y: from.y });
  };
  const fill = async (tab, name, slot) => {
    await student.press(tab);
    await student.drag(await student.command(name), slot);
  };

  await student.press("Humanoid", "Add a character", "Props", "Ball");
  const handle = await student.point(student.find("img", "Drag to lift"));
  await student.drag(handle, { x: handle.x, y: handle.y - 520 });
  assert.ok((await student.sample()).parts.ball.position[1] > 1.8);
  await student.press("Code ball");
  await pick("ada");
  await student.press("Data", "Make a variable", "OK", "Make a value for this character", "OK");
  await scrub(newest("value: 0"), 36);
  await take("Data", "show variable score");
  await take("Data", "show variable score");
  await student.click(newest("variable: score"));
  await student.choose("ada lives");
  await take("Control", "while choose a test");
  await student.press("test: choose a test");
  await student.choose("ada lives > 0");

  await pick("ball");
  await take("Move", /^move to x/);
  await scrub(newest("y: 0 m"), 320);
  await fill("Maths", "random 1 to 10", newest("x: 0 m"));
  await scrub(newest("first: 1"), -24);
  await scrub(newest("second: 10"), -108);
  await take("Control", "make a copy of ball");
  await student.press("Control");
  const loop = await student.box(student.block("make a copy of ball"));
  await student.drag(await student.command("restart"), { x: loop.x, y: loop.y + 120 });
  await student.press("Sense");
  const question = await student.scrollTo(
    student.find("button", /^ask Are you ready/, "Commands").last(),
    student.find("region", "Commands"),
  );
  await student.drag(await student.edge(question), await student.edge(student.block("restart"), 0));

  await take("Events", "on copy of ball as it");
  await take("Move", "move forward 1 m");
  await student.press("direction: forward");
  await student.choose("down");
  await scrub(newest("metres: 1 m"), 240);
  await fill("Maths", "random decimal 0 to 1", newest("seconds: 1 s"));
  await scrub(newest("second: 1"), 12);
  await scrub(newest("first: 0"), 12);
  await pick("ada");
  await take("Data", "decrease ada lives by 1");
  await pick("ball");
  await take("Control", "remove");

  await pick("ada");
  await take("Events", "on ada touching ball as it");
  await take("Data", "increase score by 1");
  await pick("ball");
  await take("Control", "remove");

  await pick("ada");
  await take("Events", "on every 1 s");
  await scrub(newest("seconds: 1 s"), -72);
  await take("Move", "move towards ball by 1 m");
  await student.click(newest(/^other: /));
  await student.choose("pointer");
  await scrub(newest("seconds: 1 s"), -72);
  assert.equal((await student.text()).replace(/, y=[\d.]+/, ""), APPLES);

  await student.press("Play");
  await until(async () => (await student.sample()).variables.score > 0);
  const away = await student.point(student.find("img", "Stage"), 0.5, 0.3);
  await student.page.mouse.move(away.x, away.y);
  await student.press("1×");
  await student.choose("4×");
  await student.press("Yes");
  await until(async () => (await student.sample()).parts.ada.values.lives === 3);
});

test("a quiz takes text from an input method, in the editor and in the player", async () => {
  const compose = async ({ page }) => {
    const devtools = await page.context().newCDPSession(page);
    const caret = { selectionStart: 2, selectionEnd: 2 };
    await devtools.send("Input.imeSetComposition", { text: "やま", ...caret });
    await devtools.send("Input.insertText", { text: "山田" });
  };
  const student = await site.open({ program: example("animal-quiz") });
  const viewer = await watch(site, example("animal-quiz"));
  for (const [person, label] of [
    [student, "Your answer"],
    [viewer, "Hello! What is your name?"],
  ]) {
    await person.page.bringToFront();
    await person.press("Play");
    await person.find("textbox", label).waitFor({ state: "attached" });
    await person.frames(5);
    await compose(person);
    await person.frames(3);
    await person.keys("Enter");
    await person.sees(/Which animal barks/);
    await person.page.keyboard.type("A Dog");
    await person.keys("Enter");
    await until(async () => (await person.sample()).variables.score === 1);
    assert.equal((await person.sample()).variables.name, "山田");
  }
});

test("on a phone, the player takes numbers, choices, buttons and a finger's path", async () => {
  const program = `add pip = bird()
age = ask_number("How old?")
pet = choose("Which?", ["<b>cat</b>", "dog"])
show_button("Plot")
forever:
    pip.move_towards(pointer, 0.1, seconds=0)
on button("Plot"):
    plot("age", age)
`;
  const viewer = await watch(site, program, PHONE);
  await viewer.tap(viewer.button("Play"));
  const field = viewer.find("textbox", "How old?");
  await field.fill("ten");
  await viewer.tap(viewer.button("OK"));
  await viewer.sees(/Type a number/);
  await field.fill("10.5");
  await viewer.tap(viewer.button("OK"));
  await until(async () => {
    if (await viewer.button("<b>cat</b>").count()) await viewer.tap(viewer.button("<b>cat</b>"));
    return (await viewer.sample()).variables.pet === "<b>cat</b>";
  });
  await viewer.tap(viewer.button("Plot"));
  await viewer.sees(/age 10.5/);
  await viewer.touch("touchStart", await viewer.point(viewer.stage, 0.5, 0.7));
  await viewer.touch("touchMove", await viewer.point(viewer.stage, 0.9, 0.7));
  await until(async () => (await viewer.sample()).parts.pip.position[0] > 0.3);
  await viewer.touch("touchEnd");

  await viewer.find("slider", "Timeline").press("Home");
  await field.waitFor();
  assert.equal((await viewer.sample()).parts.pip.position[0], 0);
});

test("in the player, keys that were meant for something else neither answer nor pause", async () => {
  const program = `name = ask("Who?")
wait(1)
again = choose("Over", ["Again"])
on key("space"):
    wait(0.1)
`;
  const viewer = await watch(site, program);
  const field = viewer.find("textbox", "Who?");
  await viewer.press("Play");
  await field.fill("Half");
  await until(async () => (await viewer.sample()).time > 0.3);
  await viewer.press("Start again");
  await until(async () => (await field.inputValue()) === "");
  await viewer.page.keyboard.type("Dan\n\n");
  await until(async () => {
    await viewer.page.keyboard.press("Space");
    return viewer.button("Again").count();
  });
  await viewer.page.keyboard.press("Space");
  assert.deepEqual((await viewer.sample()).variables, { name: "Dan" });
  await until(() => viewer.button("Again").evaluate((it) => it === document.activeElement));
});
