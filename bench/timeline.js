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

/** Ten characters who walk in circles. A step takes half a second. Their functions are unfolded, so all is traced. */
const walkers = (script) =>
  `${CAST.map((name, index) => `add ${name} = humanoid(x=${index})\n`).join("")}p0.yaw(10, seconds=0)\n` +
  `simultaneous for who in [${CAST.join(", ")}]:\n${script}\n${MOVES}`;
const circling = (seconds) =>
  walkers(
    `    simultaneous:\n        walk(who, ${seconds * 2})\n        who.yaw(${seconds * 20}, seconds=${seconds}, ease=linear)`,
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

  const long = await open(site, circling(600));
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
  await long.page.close();

  const short = await open(site, circling(60), (student) =>
    student.point(student.button("degrees: 10°")),
  );
  const [oneMinute, number, edits] = [await workOut(short, 60), short.found, []];
  await short.page.mouse.move(number.x, number.y);
  await short.page.mouse.down();
  for (let edit = 1; edit <= 15; edit++) {
    await settle(short);
    edits.push(
      await costToShow(short, () => short.page.mouse.move(number.x + 10 * edit, number.y)),
    );
  }
  await short.page.mouse.up();
  yield ["An edit at the end of 60 s of 10 walkers", spread(edits)];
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
