// Seeking, live editing and the size of history, with real pointer events.

import { until } from "../tests/browser/harness.js";
import {
  MOVES,
  controls,
  median,
  megabytes,
  ms,
  open,
  record,
  settle,
  sum,
  times,
} from "./measure.js";

const CAST = Array.from({ length: 10 }, (_, index) => `p${index}`);

/** The block that is edited. */
const TURN = "p0.yaw(10, seconds=0)\n";

/** Ten characters who walk in circles. A step takes half a second. Their functions are unfolded, so all is traced. */
const walkers = (script, { first = "", last = "" } = {}) =>
  `${CAST.map((name, index) => `add ${name} = humanoid(x=${index})\n`).join("")}${first}` +
  `simultaneous for who in [${CAST.join(", ")}]:\n${script}\n${last}${MOVES}`;
const circling = (seconds, others) =>
  walkers(
    `    simultaneous:\n        walk(who, ${seconds * 2})\n        who.yaw(${seconds * 20}, seconds=${seconds}, ease=linear)`,
    others,
  );
export const endless = walkers(
  "    forever:\n        walk(who, 4)\n        who.yaw(90, seconds=0.2)",
);

/** The CPU time of every frame from `act` until the one that shows a new scene. */
async function costToShow(student, act) {
  await student.page.evaluate(() => {
    const before = JSON.stringify(window.runaway.sample());
    window.note = () => ({ isNew: JSON.stringify(window.runaway.sample()) !== before });
  });
  const frames = await record(student, () =>
    act().then(() =>
      until(() => student.page.evaluate(() => window.log.some(({ isNew }) => isNew))),
    ),
  );
  return sum(frames.slice(0, frames.findIndex(({ isNew }) => isNew) + 1), "cost");
}

const spread = (costs) =>
  `median ${ms(median(costs))}, worst ${ms(Math.max(...costs))}, of ${costs.length}`;

export async function* timeline(site) {
  const { strip, stop } = await controls(site);
  const at = (share) => ({ x: strip.x + 8 + (strip.width - 16) * share, y: strip.y + 6 });
  const goToEnd = (student) => student.click(at(1.005)).then(() => settle(student));
  /** Stop has the run worked out afresh. */
  const workOut = async (student, seconds) => {
    await goToEnd(student);
    const frames = await record(student, () => student.click(stop).then(() => settle(student)));
    await goToEnd(student);
    if ((await student.sample()).time < seconds)
      throw new Error("the run was not worked out to its end");
    return { cost: sum(frames, "simulate_ms"), ...(await student.stats()) };
  };

  const findTurn = (student) => student.point(student.button("degrees: 10°"));
  /** Drags the number, with the end of the run on show. */
  const edit = async (student) => {
    const [number, costs] = [student.found, []];
    await goToEnd(student);
    await student.page.mouse.move(number.x, number.y);
    await student.page.mouse.down();
    for (let step = 1; step <= 15; step++) {
      await settle(student);
      costs.push(
        await costToShow(student, () => student.page.mouse.move(number.x + 10 * step, number.y)),
      );
    }
    await student.page.mouse.up();
    return spread(costs);
  };

  const long = await open(site, circling(600, { last: TURN }), findTurn);
  const [tenMinutes, seeks] = [await workOut(long, 600), []];
  for (let seek = 1; seek <= 40; seek++) {
    // Steps of the golden ratio fall evenly, both forwards and backwards.
    const { x, y } = at((seek * 0.618034) % 1);
    await long.page.mouse.move(x, y);
    await long.page.mouse.down();
    await settle(long);
    seeks.push(await costToShow(long, () => long.page.mouse.up()));
  }
  yield ["A seek in 10 minutes of 10 walkers", spread(seeks)];
  yield ["An edit to their last block, at the end of that", await edit(long)];
  await long.page.close();

  const short = await open(site, circling(60, { first: TURN }), findTurn);
  const oneMinute = await workOut(short, 60);
  yield ["An edit to their first block, at the end of 60 s", await edit(short)];
  await short.page.close();
  yield [
    "Ten times the run time",
    `${times(tenMinutes.cost, oneMinute.cost)} the time to work it out, ${times(tenMinutes.memory_bytes, oneMinute.memory_bytes)} the memory`,
  ];

  const student = await open(site, endless);
  while ((await student.sample()).time < 3600) await goToEnd(student);
  const [{ time }, { memory_bytes, history_bytes }] = [
    await student.sample(),
    await student.stats(),
  ];
  yield [
    `History after ${Math.round(time / 60)} minutes of 10 endless walkers`,
    `${megabytes(history_bytes)}, in ${megabytes(memory_bytes)} of wasm memory`,
  ];
}
