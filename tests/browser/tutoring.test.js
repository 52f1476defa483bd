// Marking a class's work in the page, and making a lesson there.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileMenu, siteForTests } from "./fixture.js";
import { handIns } from "./hand-ins.js";
import { Student, until } from "./harness.js";

const site = await siteForTests();

test("30 hand-ins are marked over many frames, with broken and endless ones among them", async () => {
  const tutor = await site.open();
  await fileMenu(tutor, "Mark work…");
  await tutor.sees("Drop a folder");
  // What is on show at each frame. The benchmark measures how long those take.
  await tutor.page.evaluate(() => {
    window.seen = [];
    const look = () => {
      window.seen.push(/Marked (\d+) of/.exec(document.getElementById("mirror").innerHTML)?.[1]);
      requestAnimationFrame(look);
    };
    look();
  });
  await tutor.drop(handIns(await readFile("assets/lessons/05-repeat.lesson", "utf8")));
  await tutor.sees("10 of 30 passed.");
  await until(() => tutor.button("Save the marks (CSV)").isEnabled());
  const seen = (await tutor.page.evaluate(() => window.seen)).filter(Boolean);
  const longest = Math.max(...seen.map((count) => seen.filter((own) => own === count).length));
  assert.ok(new Set(seen).size > 20 && longest > 5, `an endless one takes many frames: ${seen}`);
  await tutor.shot("marks");

  const { text } = await tutor.download(() => tutor.press("Save the marks (CSV)"));
  const count = (words) => text.split("\n").filter((row) => row.includes(words)).length;
  assert.deepEqual(
    ['"Passed"', '"Cannot be read"', "too busy", "mistake to fix", "stopped with"].map(count),
    [10, 2, 2, 2, 2],
  );
  await tutor.click(tutor.button(/^Student 03, .*missed at 2/));
  await until(async () => (await tutor.sample()).time > 2);
  assert.match(await tutor.text(), /yaw\(-90\)/);
  await tutor.shot("marks-cell");
  assert.deepEqual(tutor.errors, []);
});

test("a tutor makes a lesson with no JSON, and another user passes it from its link", async () => {
  const profile = await site.profile({ permissions: ["clipboard-read", "clipboard-write"] });
  const tutor = await site.open({ profile, program: "add ada = humanoid()\n" });
  const build = async (user) => {
    await user.press("repeat");
    await user.click(await user.command("move forward 1 m"));
  };
  const write = async (name, words) => {
    await tutor.click(tutor.find("textbox", name));
    await tutor.keys("ControlOrMeta+a");
    await tutor.page.keyboard.type(words);
    await tutor.frames(3);
  };
  await fileMenu(tutor, "Make a lesson…");
  await tutor.press("2. Solution");
  await build(tutor);
  await tutor.press("3. Checks and steps", "Where ada ends", "A loop that repeats");
  await write("Hint of check 2", "Use a loop.");
  await tutor.shot("maker-checks");
  await tutor.press("Steps");
  await write("The lesson’s title", "Long walk");
  await write("Step 1", "Walk Ada to the ghost.");
  await tutor.shot("maker-steps");
  await tutor.press("Try and share");
  await tutor.sees("Your solution passes");
  await tutor.press("Copy link");
  const link = await until(() => tutor.page.evaluate(() => navigator.clipboard.readText()));

  const page = await (await site.profile()).newPage();
  const student = await new Student(page).visit(link.replace("?inside", "?inside&a11y&test"));
  await student.sees("Long walk · Step 1 of 1");
  await student.press("Check");
  await student.sees("Not yet. ada should end");
  await build(student);
  await student.press("Check");
  await student.sees("You did it!");
  assert.deepEqual([...tutor.errors, ...student.errors], []);
});
