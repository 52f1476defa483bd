// The main story, which is told in every browser.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

async function stagePixels(student) {
  return PNG.sync.read(
    await student.page.screenshot({
      scale: "css",
      clip: await student.box(student.find("img", "Stage")),
    }),
  ).data;
}

const changedPixels = (before, now) =>
  before.filter((level, at) => at % 4 === 0 && Math.abs(level - now[at]) > 24).length;

/** Two characters, four kinds of block, and Play, all by dragging. */
export async function tellMainStory(student) {
  const stage = student.find("img", "Stage");
  const empty = await stagePixels(student);

  await student.drag(student.button("Humanoid"), await student.point(stage, 0.3, 0.75));
  await student.find("treeitem", "ada.upper_body").waitFor({ state: "attached" });
  const models = await student.page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.ok(
    models.some((url) => url.endsWith("packs/humanoid.bin")) &&
      !models.some((url) => url.endsWith("packs/spider.bin")),
  );
  await student.press("Add a character");
  await student.drag(student.button("Spider"), await student.point(stage, 0.8, 0.75));
  await student.press("Code sid");
  await student.find("treeitem", "sid.left_leg_1").waitFor({ state: "attached" });
  const setUp = await student.sample();
  assert.ok(setUp.parts.ada.position[0] < -0.5 && setUp.parts.sid.position[0] > 1);
  assert.ok(changedPixels(empty, await stagePixels(student)) > 3000);

  await student.drag(student.button("simultaneous"), student.button("empty program"));
  await student.drag(student.button("while"), student.button("inside simultaneous block"));
  await student.click(student.button("test: choose a test"));
  await student.choose("sid distance to ada > 1.5");
  await student.drag(
    await student.command("face ada"),
    student.button("inside while sid distance to ada > 1.5 block"),
  );
  await student.drag(
    await student.command("move forward 1 m"),
    await student.edge(student.block("sid face ada in 1 s"), 0.95),
  );

  await student.drag(
    student.button("iterative"),
    await student.edge(student.block("simultaneous block"), 0.95),
  );
  await student.click(
    await student.scrollTo(
      student.find("treeitem", "ada.upper_body"),
      student.find("region", "Character Model Tree"),
    ),
  );
  await student.click(
    await student.scrollTo(
      student.find("treeitem", "ada.upper_body.right_arm"),
      student.find("region", "Character Model Tree"),
    ),
  );
  await student.drag(
    await student.command("roll −45°, lift outward"),
    student.button("inside iterative block"),
  );
  await student.click(
    await student.slot(student.block("ada…right_arm roll by −45° in 1 s"), "degrees: −45°"),
  );
  await student.enter("-140");

  await student.drag(
    student.button("if"),
    await student.point(student.find("region", "Program"), 0.3, 0.8),
  );
  await student.click(student.button("test: choose a test"));
  await student.choose("ada distance to sid < 2");
  await student.drag(
    await student.command("yaw 45°, swing forward"),
    student.button("inside if ada distance to sid < 2 block"),
  );

  assert.equal(
    (await student.text()).split("\n\n")[1],
    `simultaneous:
    iterative:
        ada.upper_body.right_arm.roll(-140)
    while sid.distance_to(ada) > 1.5:
        sid.face(ada)
        sid.move(forward, 1)
if ada.distance_to(sid) < 2:
    ada.upper_body.right_arm.yaw(45)
`,
  );
  const before = await stagePixels(student);
  await student.press("Play");
  await student.sees(/% done/);
  await student.shot("story-playing");
  await student.sees("The program has finished.");
  const { parts } = await student.sample();
  assert.deepEqual(parts["ada.upper_body.right_arm"].angles, [45, 0, -140]);
  assert.ok(
    Math.hypot(...parts.sid.position.map((metres, axis) => metres - parts.ada.position[axis])) <=
      1.5,
  );
  assert.ok(changedPixels(before, await stagePixels(student)) > 3000);

  await student.press("Stop");
  assert.deepEqual((await student.sample()).parts, setUp.parts);
  assert.deepEqual(student.errors, []);
}
