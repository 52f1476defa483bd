// Long programs: a frame's cost against a short one's, and opening against Blockly.

import assert from "node:assert/strict";
import { against, mean, megabytes, ms, open, peer, record, settle, times } from "./measure.js";

const COMMANDS = 49;
const LOOP = `repeat 2:\n${Array.from({ length: COMMANDS }, (_, index) => `    ada.yaw(${10 + index})\n`).join("")}`;
const program = (count) => `add ada = humanoid()\n${LOOP.repeat(count / (COMMANDS + 1))}`;

/** Drops the program on an open editor, and gives the time until the frame that shows it is over. */
async function opening(site, count) {
  const student = await open(site, "add ben = humanoid()");
  const cost = await student.page.evaluate(async (text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "long.rwy"));
    const start = performance.now();
    document
      .getElementById("editor")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    while (!window.runaway.sample().parts.ada) await new Promise(window.nextFrame);
    await new Promise(window.nextFrame);
    return performance.now() - start;
  }, program(count));
  await settle(student);
  const { memory_bytes } = await student.stats();
  await student.page.close();
  return { cost, memory_bytes };
}

/** The mean cost of a frame in each kind of work. */
async function working(site, count, { number, edge }) {
  const student = await open(site, program(count));
  const { mouse } = student.page;
  const each = async (step) => {
    for (let index = 0; index < 120; index++)
      await step(Math.abs(((index + 15) % 60) - 30) - 15, index).then(() => student.frames(1));
  };
  const holding = async (from, step) => {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await each(step);
    await mouse.up();
    await settle(student);
  };
  const works = {
    scrolling: () =>
      mouse
        .move(edge.x, edge.y)
        .then(() => each((_, index) => mouse.wheel(0, index < 55 ? 40 : -40))),
    "editing a value": () =>
      holding(number, (swing) => mouse.move(number.x + 80 + 4 * swing, number.y)),
    dragging: () => holding(edge, (swing) => mouse.move(edge.x + 20, edge.y + 200 + 10 * swing)),
  };
  const costs = {};
  for (const [name, work] of Object.entries(works)) {
    const before = await student.text();
    costs[name] = mean(await record(student, work), "cost");
    await settle(student);
    assert.equal(
      (await student.text()) === before,
      name === "scrolling",
      `${name} did not do its work`,
    );
  }
  await student.page.close();
  return costs;
}

export async function* blocks(site) {
  const finder = await open(site, program(100), async (student) => {
    const number = await student.point(student.button("degrees: 11°"));
    return {
      number,
      edge: await student.edge(student.find("treeitem", /^ada yaw.* 12°/, "Program").first()),
    };
  });
  await finder.page.close();
  const [short, long] = [
    await working(site, 100, finder.found),
    await working(site, 10_000, finder.found),
  ];
  for (const name in short)
    yield [
      `A frame of ${name} in 10,000 blocks`,
      `${ms(long[name])}, ${times(long[name], short[name])} that in 100`,
    ];

  const [few, many] = [await opening(site, 1000), await opening(site, 10_000)];
  yield [
    "Ten times the blocks",
    `${times(many.cost, few.cost)} the time to open, ${times(many.memory_bytes, few.memory_bytes)} the memory (${megabytes(many.memory_bytes)})`,
  ];
  const blockly = await peer(site, "blockly.js", ["blockly/blockly.min.js"]);
  yield [
    "Opening 10,000 blocks",
    against(many.cost, "Blockly", await blockly.call("open", 10_000 / (COMMANDS + 1), COMMANDS)),
  ];
  await blockly.close();
}
