// Takes the docs' pictures of a lesson, the marks and the lesson maker. `cargo xtask pictures` runs it.

import { readFile } from "node:fs/promises";
import { handIns } from "../tests/browser/hand-ins.js";
import { launch, until } from "../tests/browser/harness.js";

const site = await launch();
site.draws = true;

async function open(options) {
  const screen = { viewport: { width: 1366, height: 657 }, deviceScaleFactor: 1 };
  return site.open({ profile: await site.profile(screen, { quality: "best" }), ...options });
}

async function photograph(user, name) {
  await user.page.mouse.move(0, 0);
  await user.frames(10);
  await user.page.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 80 });
  await user.page.context().close();
}

try {
  const student = await open({ query: "&open=assets/lessons/05-repeat.lesson" });
  await student.press("repeat", "move forward 1 m", "yaw −90°, turn right", "Check");
  await student.press("Show me where");
  await until(async () => (await student.sample()).time > 2);
  await photograph(student, "lesson");

  const tutor = await open();
  await tutor.press("File");
  await tutor.choose("Mark work…");
  await tutor.sees("Drop a folder");
  await tutor.drop(handIns(await readFile("assets/lessons/05-repeat.lesson", "utf8")));
  await until(() => tutor.button("Save the marks (CSV)").isEnabled());
  await photograph(tutor, "marks");

  const maker = await open({ program: "add ada = humanoid()\n" });
  await maker.press("File");
  await maker.choose("Make a lesson…");
  await maker.press("2. Solution", "repeat", "move forward 1 m", "yaw 90°, turn left");
  await maker.press("3. Checks and steps", "The way that ada goes", "A loop that repeats");
  await photograph(maker, "lesson-maker");
} finally {
  await site.close();
}
