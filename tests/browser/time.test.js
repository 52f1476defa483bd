// What a tutor does with time: scrubbing, stepping, asking why, editing while paused, and posing by hand.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { launch, until } from "./harness.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

const CHASE = `add ada = humanoid(x=-1)
add sid = spider(x=2, yaw=-90)
steps = 0
simultaneous:
    ada.upper_body.right_arm.roll(-120, seconds=4, ease=linear)
    while sid.distance_to(ada) > 1.5:
        sid.move(forward, 0.55)
        steps += 1
if steps > 2:
    ada.say("Run away!")
else:
    ada.think("Far enough")
`;

const timeline = (student) => student.find("slider", "Timeline");
const line = (student, words) =>
  student.find("region", "Traversal Monitor").getByText(words).first();
const roll = async (student) =>
  (await student.sample()).parts["ada.upper_body.right_arm"].angles[2];

/** A point of the ruler. The bars keep 8 points from each end. */
async function ruler(student, share) {
  const { x, y, width } = await student.box(timeline(student));
  return { x: x + 8 + (width - 16) * share, y: y + 6 };
}

test("scrubbing shows each moment's pose, blocks, variables and monitor, and bars and lines lead to blocks", async () => {
  const student = await site.open({ program: CHASE });
  await student
    .find("img", "sid.move(forward, 0.55), from 2.00 s to 3.00 s")
    .waitFor({ state: "attached" });
  await student.drag(await ruler(student, 0.95), await ruler(student, 2.5 / 6));
  const middle = await student.sample();
  assert.ok(
    Math.abs(middle.time - 2.5) < 0.03 && Math.abs((await roll(student)) + 30 * middle.time) < 1e-9,
  );
  assert.equal(middle.variables.steps, 2);
  await student.sees(/^now ada\.upper_body\.right_arm\.roll.*6\d% done$/);
  await student.shot("time-scrubbed");

  await student.press("Variables");
  await student.sees("steps = 2");
  await student.sees("branch, at sid.move(forward, 0.55)");
  await student.click(await ruler(student, 0.1));
  await student.sees("steps = 0");
  await student.press("Variables");

  await student.click(await ruler(student, 2.5 / 6));
  await student.press("Everyone");
  await student.choose("Only ada");
  assert.equal(await line(student, /sid\.move/).count(), 0);
  await student.click(line(student, "2.00 s while: distance 1.9 > 1.5 is true"));
  assert.equal((await student.sample()).time, 2);

  await student.click(student.find("img", /^ada\.say.*from 4\.00 s to 6\.00 s$/));
  assert.equal(
    await student.block("ada say Run away! for 2 s").getAttribute("aria-selected"),
    "true",
  );
  await student.click(await student.edge(student.block("sid move forward 0.55 m in 1 s")));
  for (const time of [0, 1]) {
    await student.press("When it runs");
    await student.choose("Jump to when it ran");
    assert.equal((await student.sample()).time, time);
  }
  await student.click(await student.edge(student.block("ada think Far enough for 2 s")));
  await student.keys("j");
  await student.sees(/^That block does not run/);
  assert.equal((await student.sample()).time, 1);
  assert.deepEqual(student.errors, []);
});

test("a drag past either end of a zoomed timeline goes on to the rest of the run", async () => {
  const student = await site.open({ program: CHASE });
  await student.click(await ruler(student, 0.5));
  await student.press("Zoom in on the timeline", "Zoom in on the timeline");
  for (const [share, time] of [
    [1.05, 6],
    [-0.05, 0],
  ]) {
    await student.carry(await ruler(student, 0.5), await ruler(student, share));
    await until(async () => (await student.sample()).time === time);
    await student.page.mouse.up();
    await student.click(await ruler(student, 0.5));
    const middle = (await student.sample()).time;
    assert.ok(
      Math.abs(middle - time) > 0.2 && Math.abs(middle - time) < 2,
      `still zoomed, about ${middle} s`,
    );
  }
});

test("a breakpoint pauses, Back steps over an if and un-does it, and Step does it again", async () => {
  const student = await site.open({
    program: "n = 1\nwait(0.5)\nif n < 2:\n    n = 5\nprint(n)\nwait(0.2)\n",
  });
  const n = async () => (await student.sample()).variables.n;
  await student.click(await student.edge(student.block("print n")));
  await student.keys("b");
  await student.press("Play");
  await student.sees("next print(n), where you asked to pause");
  await student.sees("0.50 s if: n (1) < 2 is true, so its blocks run");
  assert.deepEqual([await n(), (await student.sample()).time], [5, 0.5]);
  await student.shot("time-breakpoint");

  await student.press("Back");
  await student.sees("next n = 5");
  assert.equal(await n(), 1);
  await student.press("Back");
  await student.sees("next if n < 2");
  assert.equal(await line(student, /is true/).count(), 0);
  await student.press("Back");
  await student.sees("next wait(0.5)");
  assert.equal((await student.sample()).time, 0);
  await student.press("Step");
  await student.sees("next if n < 2");
  await student.keys(".", ".");
  assert.equal(await n(), 5);

  await student.click(await student.edge(student.block("wait 0.2 s")));
  await student.keys("r");
  await student.sees("next wait(0.2)");
  await student.playToEnd();
});

test("changing a number while paused shows the same moment of the changed program", async () => {
  const student = await site.open({ program: CHASE });
  await student.click(await ruler(student, 0.5));
  const { time } = await student.sample();
  await student.click(student.button("degrees: −120°"));
  await student.enter("-160");
  assert.deepEqual([(await student.sample()).time, await roll(student)], [time, -40 * time]);

  // While the program has a hole in it, the last run stays on show.
  await student.press("if");
  await student.sees(/^This is the run from before your change/);
  assert.equal(await roll(student), -40 * time);
  await student.press("Undo", "Undo");
  assert.deepEqual([(await student.sample()).time, await roll(student)], [time, -30 * time]);
  await student.press("1×");
  await student.choose("4×");
  assert.equal((await student.playToEnd()).time, 6);

  await student.press("Loop what is in view", "Play");
  await until(async () => (await student.sample()).time > 3);
  await until(async () => (await student.sample()).time < 3);
});

test("the paused moment outlasts edits that end the run before it, and Escape takes back a number's drag", async () => {
  const student = await site.open({
    program: "add ada = humanoid()\nada.move(left, 2, seconds=10)\n",
  });
  const time = async () => (await student.sample()).time;
  await student.click(await ruler(student, 0.6));
  await student.keys("ArrowRight");
  const paused = await time();
  assert.ok(paused > 6.1 && paused < 7);
  await student.click(student.button("seconds: 10 s"));
  await student.enter("1");
  assert.equal(await time(), 1);
  await student.press("if", "Undo", "Undo");
  assert.equal(await time(), paused);

  const [text, number] = [
    await student.text(),
    await student.point(student.button("seconds: 10 s")),
  ];
  await student.carry(number, { x: number.x - 400, y: number.y });
  assert.equal(await time(), 5);
  await student.keys("Escape");
  await student.page.mouse.up();
  assert.deepEqual([await student.text(), await time()], [text, paused]);
  await student.press("Play", "Pause");
  assert.ok((await time()) > paused);
});

test("the frame that takes a seek or an edit already shows its result", async () => {
  const student = await site.open({ program: CHASE });
  // eframe runs one frame inside its handler of a release, and this looks just after that.
  await student.page.evaluate(() =>
    document.addEventListener("pointerup", () => (window.released = window.runaway.sample())),
  );
  await student.click(await ruler(student, 0.5));
  assert.deepEqual(await student.page.evaluate(() => window.released), await student.sample());

  const number = await student.point(student.button("degrees: −120°"));
  await student.page.evaluate(() => {
    const look = () => {
      const { time, parts } = window.runaway.sample();
      (window.seen ??= new Set()).add(
        `${window.runaway.text().match(/roll\((-\d+)/)[1]} ${Math.round((parts["ada.upper_body.right_arm"].angles[2] * 4) / time)}`,
      );
      requestAnimationFrame(look);
    };
    look();
  });
  await student.carry(number, { x: number.x + 40, y: number.y });
  const seen = await student.page.evaluate(() => [...window.seen].map((both) => both.split(" ")));
  assert.ok(seen.length > 2 && seen.every(([written, shown]) => written === shown), String(seen));
  // Holding the number still paints nothing.
  await until(
    async () =>
      (await student.stats()).frames ===
      (await student.frames(8).then(() => student.stats())).frames,
  );
});

test("a paused scene shows the path, dark behind the character and white ahead", async () => {
  site.draws = true;
  const student = await site.open({
    program: "add ada = humanoid(x=-1.5)\nada.move(left, 3, seconds=4, ease=linear)\n",
    deviceScaleFactor: 1,
  });
  await student.click(await ruler(student, 0.5));
  const [feet, stage] = [
    await student.point(student.find("img", "ada on the stage"), 0.5, 1),
    await student.box(student.find("img", "Stage")),
  ];
  /** How many pixels of the ground from `x` on are violet, and how many white. */
  const colours = async (x) => {
    const { data } = PNG.sync.read(
      await student.page.screenshot({
        clip: { x, y: feet.y - 50, width: stage.width / 4, height: 90 },
      }),
    );
    const count = (is) =>
      data.filter((_, at) => at % 4 === 0 && is(...data.subarray(at, at + 3))).length;
    return {
      dark: count((red, green, blue) => blue > 200 && red < 140 && green < 110),
      white: count((...levels) => Math.min(...levels) > 235),
    };
  };
  await student.shot("time-path");
  const [behind, ahead] = [
    await colours(feet.x - 40 - stage.width / 4),
    await colours(feet.x + 40),
  ];
  assert.ok(
    behind.dark > 50 && behind.dark > behind.white && ahead.white > 50 && ahead.white > ahead.dark,
    JSON.stringify([behind, ahead]),
  );
  await student.press("Stop");
  assert.deepEqual(await colours(feet.x + 40).then(({ white }) => white), 0);
});

test("recorded keys play again, new keys in the past start a new future, and a lost character is found", async () => {
  const student = await site.open({
    program:
      'add ada = humanoid()\nn = 0\non key("a"):\n    n += 1\non key("b"):\n    n += 100\n    ada.move(left, 500, seconds=0)\n',
  });
  const n = async () => (await student.sample()).variables.n;
  const seconds = (least) => until(async () => (await student.sample()).time > least);
  await student.press("Play");
  await seconds(3);
  await student.keys("a", "a");
  await student.press("Pause");
  const played = await student.sample();
  assert.equal(played.variables.n, 2);
  await student.click(student.find("img", /^Key a, pressed at \d+\.\d\d s$/).first());
  assert.ok((await student.sample()).time < played.time && (await n()) > 0);

  await student.keys("6", "Home");
  assert.equal(await n(), undefined);
  await student.press("Play");
  await seconds(played.time);
  assert.equal(await n(), 2);

  await student.press("Pause");
  await student.keys("6", "Home");
  await student.press("Play");
  await student.keys("b");
  await seconds(played.time);
  assert.equal(await n(), 100);
  await student.sees(/ada has left the view\./);
  await student.press("Find ada");
  await student.button("Find ada").waitFor({ state: "detached" });
});

test("pointing at a command shows its ghost without changing the scene", async () => {
  const student = await site.open({
    program: "add ada = humanoid()\nada.upper_body.right_arm.roll(-100)\nada.move(left, 1.5)\n",
  });
  const [before, ghost] = [await student.sample(), student.find("img", "A ghost of the move")];
  const pointAt = async (point, name) => {
    await student.page.mouse.move(point.x, point.y);
    const box = await student.box(ghost);
    await student.page.waitForTimeout(900);
    await student.shot(name);
    await student.page.mouse.move(700, 650);
    await ghost.waitFor({ state: "detached" });
    return box;
  };
  const arc = await pointAt(
    await student.edge(student.block("ada…right_arm roll by −100° in 1 s")),
    "ghost-arm",
  );
  const path = await pointAt(
    await student.edge(student.block("ada move left 1.5 m in 1 s")),
    "ghost-path",
  );
  await pointAt(await student.point(await student.command("walk steps 2")), "ghost-walk");
  assert.ok(arc.y + arc.height < path.y && arc.x < path.x && path.width > 100);
  assert.deepEqual(await student.sample(), before);
});

test("the ghost of one branch leaves out the others", async () => {
  const student = await site.open({ program: CHASE });
  const point = await student.edge(student.block(/^ada…right_arm roll/));
  await student.page.mouse.move(point.x, point.y);
  await student.box(student.find("img", "A ghost of the move").first());
  assert.equal(await student.find("img", "A ghost of the move").count(), 1);
});

test("an arm posed by hand becomes blocks that make the same pose, and poses in a row are key poses", async () => {
  const student = await site.open({
    program: "add ada = humanoid()\nada.upper_body.head.yaw(30, seconds=0.1)\n",
  });
  const angles = async (part) => (await student.sample()).parts[`ada.upper_body.${part}`].angles;
  const rings = () =>
    student.page
      .locator("#mirror")
      .getByRole("slider", { name: /ring$/ })
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
  const hand = await student.point(student.find("img", "ada on the stage"), 0.2, 0.58);
  assert.deepEqual(await rings(), []);
  await student.press("Pose by hand");
  assert.deepEqual(await angles("head"), [30, 0, 0]);

  await student.drag(hand, { x: hand.x - 25, y: hand.y - 80 });
  assert.ok((await angles("right_arm"))[2] < -15 && (await angles("right_arm.forearm"))[1] < -15);
  await student.shot("pose-pulled");

  await student.click(
    await student.scrollTo(
      student.find("treeitem", "ada.upper_body.right_arm.forearm"),
      student.find("region", "Character Model Tree"),
    ),
  );
  assert.deepEqual(await rings(), ["pitch ring"]);
  await student.click(
    await student.scrollTo(
      student.find("treeitem", "ada.upper_body.head"),
      student.find("region", "Character Model Tree"),
    ),
  );
  const knob = await student.point(student.find("slider", "roll ring"));
  await student.drag(knob, { x: knob.x + 150, y: knob.y + 60 });
  assert.deepEqual(await angles("head"), [30, 0, -45]);
  await student.shot("pose-rings");
  await student.press("Undo");
  assert.deepEqual(
    [await angles("head"), (await angles("right_arm"))[2] < -15],
    [[30, 0, 0], true],
  );
  await student.drag(knob, { x: knob.x + 150, y: knob.y + 60 });

  const first = await student.sample();
  await student.press("Add to the program");
  assert.match(
    await student.text(),
    /\nsimultaneous:\n {4}ada\.upper_body\.head\.roll_to\(-45\)\n( {4}ada\.upper_body\.right_arm.*_to\(-?\d+\)\n)+$/,
  );
  assert.deepEqual((await student.sample()).parts, first.parts);

  const again = await student.point(student.find("slider", "roll ring"));
  await student.drag(again, { x: again.x - 90, y: again.y - 25 });
  const second = await student.sample();
  await student.press("Make it a function…");
  await student.enter("shrug");
  assert.match(
    await student.text(),
    /\nshrug\(ada, 1\)\n\ndef shrug\(who: humanoid, seconds\):\n[^]*who\.lower_body\.reset\(seconds=seconds\)/,
  );
  await student.shot("pose-function");

  const near = (found, wanted) =>
    Object.entries(wanted.parts).forEach(([name, part]) =>
      part.angles.forEach((degrees, axis) =>
        assert.ok(Math.abs(degrees - found.parts[name].angles[axis]) < 1e-9, name),
      ),
    );
  near(await student.playToEnd(), second);
  await student.click(await student.edge(student.block(/^shrug ada/)));
  await student.keys("j");
  near(await student.sample(), first);
});

test("a starter file can lock posing by hand", async () => {
  const tutor = await site.open({ program: "add ada = humanoid()\n" });
  await tutor.press("File");
  const { text } = await tutor.download(() =>
    tutor.choose("Save as a starter, with posing locked"),
  );
  site.files.set("/starter.runaway", text);
  const student = await site.open({ query: "&open=starter.runaway" });
  assert.equal(await student.find("button", "Pose by hand").count(), 0);
  await student.keys("p");
  await student.sees("Posing by hand is switched off in this project.");
});
