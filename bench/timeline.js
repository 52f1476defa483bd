// Seeking, live editing and the size of history, in the real page with real pointer events.

import { readFileSync } from "node:fs";
import { until } from "../tests/browser/harness.js";

const MOVES = readFileSync("assets/models/humanoid/moves.rwy", "utf8");
const CAST = Array.from({ length: 10 }, (_, index) => `p${index}`);

/** Ten characters who walk in circles. A step takes half a second. */
const walkers = (script) =>
  `${CAST.map((name, index) => `add ${name} = humanoid(x=${index})\n`).join("")}p0.yaw(10, seconds=0)\n` +
  `simultaneous for who in [${CAST.join(", ")}]:\n${script}\n${MOVES}`;
const circling = (seconds) => walkers(`    simultaneous:\n        walk(who, ${seconds * 2})\n        who.yaw(${seconds * 20}, seconds=${seconds}, ease=linear)`);

/** Opens `program` with its functions unfolded, which is the most that the editor ever traces. */
async function open(site, program) {
  const profile = await site.profile({ deviceScaleFactor: 1 });
  // Each frame's CPU time, and the scene that it left on show.
  await profile.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (paint) =>
      request((time) => {
        const start = performance.now();
        paint(time);
        window.log?.push({ cost: performance.now() - start, scene: JSON.stringify(window.runaway.sample()) });
      });
  });
  return site.open({ program, profile });
}

async function settle(student) {
  await until(async () => {
    const { frames } = await student.stats();
    await student.frames(20);
    return (await student.stats()).frames === frames;
  });
}

/** The CPU time of every frame from `act` until the one that shows a new scene. */
async function costToShow(student, act) {
  const before = JSON.stringify(await student.sample());
  await student.page.evaluate(() => (window.log = []));
  await act();
  const log = await until(() => student.page.evaluate((old) => window.log.some(({ scene }) => scene !== old) && window.log.map(({ cost, scene }) => [cost, scene !== old]), before));
  await student.page.evaluate(() => (window.log = undefined));
  return log.slice(0, log.findIndex(([, isNew]) => isNew) + 1).reduce((sum, [cost]) => sum + cost, 0);
}

function spread(costs) {
  costs.sort((a, b) => a - b);
  return `median ${costs[costs.length >> 1].toFixed(1)} ms, worst ${costs.at(-1).toFixed(1)} ms, of ${costs.length}`;
}

/** The same page without the accessibility mirror, as most students have it. */
async function withoutMirror(student) {
  await student.visit(student.page.url().replace("a11y&", ""));
  await settle(student);
}

export async function* timeline(site) {
  const long = await open(site, circling(600));
  const strip = await long.box(long.find("slider", "Timeline"));
  const at = (share) => [strip.x + 8 + (strip.width - 16) * share, strip.y + 6];
  await withoutMirror(long);
  await long.page.mouse.click(...at(1.005));
  await settle(long);
  if ((await long.sample()).time < 600) throw new Error("the run was not worked out to its end");
  const seeks = [];
  for (let seek = 1; seek <= 40; seek++) {
    // Steps of the golden ratio fall evenly, both forwards and backwards.
    await long.page.mouse.move(...at((seek * 0.618034) % 1));
    await long.page.mouse.down();
    await settle(long);
    seeks.push(await costToShow(long, () => long.page.mouse.up()));
  }
  yield ["A seek in 10 minutes of 10 walkers", spread(seeks)];
  await long.page.close();

  const short = await open(site, circling(60));
  const number = await short.point(short.button("degrees: 10°"));
  await withoutMirror(short);
  await short.page.mouse.click(...at(1.005));
  await settle(short);
  if ((await short.sample()).time < 60) throw new Error("the run is not at its end");
  const edits = [];
  await short.page.mouse.move(number.x, number.y);
  await short.page.mouse.down();
  for (let edit = 1; edit <= 15; edit++) {
    await settle(short);
    edits.push(await costToShow(short, () => short.page.mouse.move(number.x + 10 * edit, number.y)));
  }
  await short.page.mouse.up();
  yield ["An edit at the end of 60 s of 10 walkers", spread(edits)];
  await short.page.close();

  const endless = await open(site, walkers("    forever:\n        walk(who, 4)\n        who.yaw(90, seconds=0.2)"));
  await withoutMirror(endless);
  const before = (await endless.stats()).memory_bytes;
  while ((await endless.sample()).time < 3600) {
    await endless.page.mouse.click(...at(1.005));
    await settle(endless);
  }
  const [{ time }, { memory_bytes, history_bytes }] = [await endless.sample(), await endless.stats()];
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  yield [`History after ${Math.round(time / 60)} minutes of 10 endless walkers`, `${megabytes(history_bytes)}; wasm memory grew from ${megabytes(before)} to ${megabytes(memory_bytes)}`];
}
