// Marking thirty hand-ins in the page: how long it takes, and the longest that any frame does.

import { readFileSync } from "node:fs";
import { handIns } from "../tests/browser/hand-ins.js";
import { ms, profile, record, sum } from "./measure.js";

export async function* marking(site) {
  const tutor = await site.open({ profile: await profile(site) });
  await tutor.press("File");
  await tutor.choose("Mark work…");
  await tutor.sees("Drop a folder");
  const files = handIns(readFileSync("assets/lessons/05-repeat.lesson", "utf8"));
  const start = performance.now();
  const frames = await record(tutor, async () => {
    await tutor.drop(files);
    await tutor.sees("10 of 30 passed.");
    await tutor.page.getByText(/^Marked \d+ of/).waitFor({ state: "detached" });
  });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const longest = Math.max(...frames.map(({ cost }) => cost));
  const mean = sum(frames, "cost") / frames.length;
  yield [
    "Marking 30 hand-ins",
    `${seconds} s, in ${frames.length} frames of ${ms(mean)}, and ${ms(longest)} at the longest`,
  ];
}
