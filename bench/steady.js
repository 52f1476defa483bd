// What must not grow: frames while idle, and memory and GPU objects over a long sitting. And whether `stats()` is true.

import { swaying } from "./crowd.js";
import { controls, megabytes, ms, open, play, record, settle, sum } from "./measure.js";
import { endless } from "./timeline.js";

export async function holdings(student) {
  const [{ memory_bytes, history_bytes }, objects] = [
    await student.stats(),
    await student.page.evaluate(() => window.objects),
  ];
  return `${megabytes(memory_bytes)} of wasm memory with ${megabytes(history_bytes)} of history, ${objects} GPU objects`;
}

/** From now on frames follow each other at once, and the page's clock says that so many come in a second. */
export function hurry(framesASecond) {
  const [now, channel, waiting] = [performance.now.bind(performance), new MessageChannel(), []];
  let [ahead, due] = [0, now()];
  performance.now = () => now() + ahead;
  channel.port1.onmessage = () => {
    due = Math.max(due + 1000 / framesASecond, performance.now());
    ahead = due - now();
    waiting.splice(0).forEach((paint) => paint(due));
  };
  window.nextFrame = (paint) => {
    if (waiting.push(paint) === 1) channel.port2.postMessage(0);
    return 0;
  };
}

export async function* steady(site) {
  const [buttons, student] = [await controls(site), await open(site, endless)];
  const { frames } = await student.stats();
  await student.frames(180);
  yield ["Frames painted in 3 s with nothing changing", (await student.stats()).frames - frames];

  await student.page.evaluate(hurry, 60);
  await student.click(buttons.play);
  for (const minutes of [1, 10]) {
    while ((await student.sample()).time < minutes * 60) await student.frames(300);
    yield [`10 walkers after ${minutes} min of playing`, await holdings(student)];
  }
  for (let round = 1; round <= 200; round++) {
    for (const { x, y } of [buttons.stop, buttons.play]) {
      await student.page.mouse.click(x, y);
      await student.frames(3);
    }
    if (round === 1 || round === 200)
      yield [`After Stop and Play ${round} times`, await holdings(student)];
  }
}

export async function* trace(site) {
  const student = await open(site, swaying(100));
  await play(site, student, 1);
  const browser = student.page.context().browser();
  await browser.startTracing(student.page, { categories: ["devtools.timeline"] });
  const frames = await record(student, () => student.frames(300));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  // The harness's own callbacks, which only count frames, are far shorter.
  const traced = traceEvents.filter(({ name, dur }) => name === "FireAnimationFrame" && dur > 300);
  const own =
    ["simulate_ms", "draw_ms", "editor_ms"].reduce((all, part) => all + sum(frames, part), 0) /
    frames.length;
  yield [
    "A frame of 100 humanoids by stats(), and by Chromium's trace",
    `${ms(own)} and ${ms(sum(traced, "dur") / traced.length / 1000)}`,
  ];
  await student.click((await controls(site)).stop);
  await settle(student);
}
