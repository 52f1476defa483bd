// Lessons and the gallery of examples.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { launch, until } from "./harness.js";

let site;
before(async () => (site = await launch()));
afterEach((context) => site.tidy(context));
after(() => site.close());

const offered = async (student) =>
  Promise.all(
    (
      await student
        .find("region", "Commands")
        .getByRole("button", { name: /^(move|yaw|pitch|roll|say|walk)/ })
        .all()
    ).map((one) => one.getAttribute("aria-label")),
  );

/** Waits until the lesson's ring is on `target`. */
function ringed(student, target) {
  return until(async () => {
    const [ring, box] = [
      await student.point(student.find("img", "The lesson points here").first()),
      await student.box(target),
    ];
    return Math.abs(ring.x - box.x) < 8 && Math.abs(ring.y - box.y - box.height / 2) < 2;
  }, `${target} is pointed at`);
}

test("a first visit finishes lesson one in three presses, and that is remembered", async () => {
  const student = await site.open();
  await student.shot("first-visit");
  await student.press("Start lesson 1");
  await ringed(student, student.button("move forward 1 m"));
  assert.deepEqual(await offered(student), [
    "move forward 1 m",
    "yaw 90°, turn left",
    "yaw −90°, turn right",
  ]);
  assert.equal(await student.button("repeat").count(), 0);
  await student.box(student.find("img", "A ghost of the move"));
  await student.shot("lesson-one");
  await student.press("move forward 1 m");
  await ringed(student, student.button("Play"));
  await student.press("Play");
  await student.sees("You did it!");
  assert.deepEqual((await student.sample()).parts.ada.position, [0, 0, 1]);
  await student.shot("lesson-passed");

  await student.saved();
  await student.visit();
  await student.sees("Your first move · Step 2 of 2");
  await student.press("Lessons");
  await student.box(student.button("1. Your first move (done)"));
  await student.shot("lessons");
  await student.press("2. Move one part");
  await ringed(student, student.find("treeitem", "ada.upper_body"));
  assert.deepEqual(student.errors, []);
});

test("lesson one is finished by keyboard alone", async () => {
  const student = await site.open();
  const focused = () =>
    student.page.evaluate(
      () =>
        document.getElementById(
          document.getElementById("editor").getAttribute("aria-activedescendant"),
        )?.ariaLabel,
    );
  const tabTo = (name) =>
    until(
      async () => (await focused()) === name || student.keys("Tab"),
      `${name} has the keyboard`,
    );
  await student.keys("3");
  await tabTo("Start lesson 1");
  await student.keys("Enter");
  await until(async () => (await focused()) === "move forward 1 m");
  await student.keys("Enter", "Control+Enter");
  await student.sees("You did it!");
  await tabTo("Next lesson");
  await student.keys("Enter");
  await student.sees("Move one part · Step 1 of 3");
});

test("a tutor's own lesson opens by dropping it, a wrong answer gets a hint, and leaving gives every block back", async () => {
  const { words, ...lesson } = JSON.parse(readFileSync("assets/lessons/01-first-move.lesson"));
  const student = await site.open();
  await student.drop({ "broken.lesson": `{\n"title": ${words}}` });
  await student.sees(/mistake on line 2/);
  await student.drop({ "mine.lesson": JSON.stringify({ ...lesson, title: "<b>Mine</b>" }) });
  await student.sees("<b>Mine</b> · Step 1 of 2");
  await student.press("yaw 90°, turn left", "Hint");
  await student.sees(lesson.hints[0]);
  await student.press("Next", "Play");
  await student.sees(`Not yet. ${lesson.checks[0].hint}`);
  await student.press("Leave the lesson");
  await student.box(student.button("repeat"));
  assert.match(await student.text(), /ada\.yaw\(90\)/);
});

test("a lesson's drawer has only the tabs that it needs", async () => {
  const student = await site.open({ query: "&open=assets/lessons/09-variables.lesson" });
  await student.press("More");
  await student.box(student.button("Events"));
  await student.shot("lesson-drawer");
  const counts = ["Events", "Sensing", "Variables", "Lists"].map((tab) =>
    student.find("button", tab, "Animator Tree").count(),
  );
  assert.deepEqual(await Promise.all(counts), [1, 0, 1, 0]);
});

test("every example has a picture in the gallery, and opens as a copy", async () => {
  const student = await site.open();
  await student.press("Examples");
  await until(() => site.served.has("/assets/pictures/wave.jpg"));
  await student.shot("examples");
  const pictures = readdirSync("assets/pictures");
  assert.deepEqual(
    readdirSync("assets/examples").filter(
      (file) => !pictures.includes(file.replace(/\w+$/, "jpg")),
    ),
    [],
  );
  await student.press("Karate kick");
  await until(async () => (await student.text()).includes("humanoid"));
});
