// Takes the docs' pictures of a live class. `cargo xtask pictures` runs it.

import { serveClass } from "../tests/browser/class-server.js";
import { launch, Student, until } from "../tests/browser/harness.js";

const EXAMPLES = {
  "Brave Newt": "hedge-maze",
  "Calm Fox": "storm-at-night",
  "Jolly Crab": "penalty-kick",
  "Kind Lynx": "spider-surprise",
  "Amber Otter": "the-lost-ball",
};
const LESSONS = ["Red Finch", "Sunny Seal", "Tiny Yak"];

const [site, server] = await Promise.all([launch(), serveClass()]);
site.draws = true;

/** @param {string} query */
async function open(query) {
  const screen = { viewport: { width: 1366, height: 657 }, deviceScaleFactor: 1 };
  const page = await (await site.profile(screen)).newPage();
  return new Student(page).visit(`${server.address}?a11y&test&seed=1${query}`);
}

/**
 * @param {string} code
 * @param {string} name
 * @param {string} path
 */
async function join(code, name, path) {
  const student = await open(`&join=${code}&open=assets/${path}`);
  await student.box(student.find("textbox", "Nickname"));
  await student.enter(name);
  await student.box(student.button("Hand in"));
  return student;
}

try {
  const tutor = await open("");
  await tutor.press("Class", "I am the tutor");
  await tutor.enter("Year 8, Tuesday");
  const code = await until(() => tutor.page.evaluate("window.runaway.class()?.code"));
  for (const [index, name] of LESSONS.entries()) {
    const student = await join(code, name, "lessons/01-first-move.lesson");
    if (index > 0) await student.press("move forward 1 m");
    if (index > 1) await student.press("Hand in");
  }
  let last = tutor;
  for (const [name, example] of Object.entries(EXAMPLES)) {
    last = await join(code, name, `examples/${example}.rwy`);
    await last.click(await last.point(last.find("slider", "Timeline"), 0.3, 0.5));
  }
  await last.press("Ask for help");
  await tutor.box(tutor.button("Open at this moment"));
  await tutor.find("status", /asks for help/).waitFor({ state: "detached" });
  await tutor.page.screenshot({ path: "docs/pictures/wall.jpg", quality: 80 });
  await tutor.press("Open at this moment");
  await last.press("Follow Tutor");
  await last.frames(30);
  await last.page.screenshot({ path: "docs/pictures/helped.jpg", quality: 80 });
} finally {
  await Promise.all([site.close(), server.close()]);
}
