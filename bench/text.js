// The Text tab: what a key costs in a long program against a short one, and the memory that it takes.

import assert from "node:assert/strict";
import { megabytes, ms, open, record, settle, sum, times } from "./measure.js";

const TYPED = "ada.upper_body.left_arm.roll(45)";
const CAST = "add ada = humanoid()\n";

const lines = (count) =>
  CAST + "ada.upper_body.left_arm.roll(10, seconds=0.25, ease=linear)\n".repeat(count);

/** As motion capture has it: a few very long lines. */
function curves(count) {
  const points = Array.from(
    { length: 7200 },
    (_, index) => `[${(index / 30).toFixed(3)}, ${(Math.sin(index) * 40).toFixed(1)}]`,
  );
  return CAST + `ada.upper_body.left_arm.curve(roll, [${points.join(", ")}])\n`.repeat(count);
}

/** Types a line at the end of the program. A key's cost is that of all the frames that it causes. */
async function typing(site, program, { tab, field }) {
  const student = await open(site, program);
  await student.click(tab);
  await settle(student);
  await student.click(field);
  await student.page.keyboard.press("Control+End");
  await settle(student);
  const keys = await record(student, async () => {
    for (const letter of TYPED)
      await student.page.keyboard.type(letter).then(() => student.frames(2));
  });
  const pause = await record(student, () =>
    student.page.waitForTimeout(1500).then(() => settle(student)),
  );
  assert.ok((await student.text()).endsWith(`${TYPED}\n`), "the line was not typed");
  const { memory_bytes } = await student.stats();
  await student.page.close();
  return { key: sum(keys, "cost") / TYPED.length, pause: sum(pause, "cost"), memory_bytes };
}

export async function* text(site) {
  const finder = await open(site, lines(100), async (student) => {
    const tab = await student.point(student.button("Text"));
    await student.click(tab);
    return { tab, field: await student.point(student.find("textbox", "Program text"), 0.5, 0.01) };
  });
  await finder.page.close();
  const short = await typing(site, lines(100), finder.found);
  yield ["A key in 100 lines", ms(short.key)];
  for (const [name, tenth, whole] of [
    ["short lines", lines(8400), lines(84_000)],
    ["curves", curves(4), curves(43)],
  ]) {
    const less = await typing(site, tenth, finder.found);
    const more = await typing(site, whole, finder.found);
    yield [
      `${megabytes(whole.length)} of ${name}`,
      `a key ${ms(more.key)}, ${times(more.key, short.key)} that; the pause after typing ${ms(more.pause)}, ${times(more.pause, less.pause)} a tenth's; ${megabytes(more.memory_bytes, 0)} of memory, ${times(more.memory_bytes, less.memory_bytes)} a tenth's`,
    ];
  }
}
