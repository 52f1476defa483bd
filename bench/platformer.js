// Memory and GPU objects while the platform game is played by keys for ten minutes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { controls, open } from "./measure.js";
import { holdings, hurry } from "./steady.js";

/** As on a slow computer. */
const FRAMES_A_SECOND = 20;

/**
 * Runs in the page. It hops from each foothold to the next, and from the last back to the start,
 * for ever. A fall into the lava puts it at the start too.
 */
function playByKeys() {
  const [HOP_SECONDS, PATIENCE_SECONDS] = [1.3, 6];
  /** Each is an X, or the name of something that moves, and the least height to leap from. */
  const FOOTHOLDS = {
    meadow: [[2.5], [5], ["ferry"], [15], [19.4]],
    castle: [[2.3], ["lift"], [8.5, 3], [13], [17.5], [19], [15], [11], [7], [3], [-1]],
  };
  const held = new Set();
  const hold = (code, isDown) => {
    if (held.has(code) === isDown) return;
    held[isDown ? "add" : "delete"](code);
    const options = { code, key: code === "Space" ? " " : code, bubbles: true };
    document
      .getElementById("editor")
      .dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", options));
  };
  let [next, leapt, landed] = [0, undefined, 0];
  window.hops = 0;
  const decide = () => {
    const { time, scene, parts } = window.runaway.sample();
    const [x, y] = parts.ada.position;
    if (leapt === undefined && x < 0) next = 0;
    const footholds = FOOTHOLDS[scene.place];
    const [goal, leastHeight = 0] = footholds[next % footholds.length];
    const [goalX, goalY] = parts[goal]?.position ?? [goal, 0];
    const isInReach = Math.abs(goalX - x) < (parts[goal] ? 3.2 : 4.8) && goalY < y + 0.8;
    const isReady = (isInReach && y >= leastHeight - 0.01) || time > landed + PATIENCE_SECONDS;
    if (leapt === undefined && isReady) {
      leapt = time;
      window.hops++;
    }
    const isHopping = leapt !== undefined;
    hold("Space", isHopping && time < leapt + 0.2);
    hold("ArrowRight", isHopping && goalX > x + 0.3);
    hold("ArrowLeft", isHopping && goalX < x - 0.3);
    if (isHopping && time > leapt + HOP_SECONDS)
      [next, leapt, landed] = [next + 1, undefined, time];
    window.played = time;
    window.nextFrame(decide);
  };
  decide();
}

export async function* platformer(site) {
  const program = readFileSync("assets/examples/over-the-lava.rwy", "utf8");
  const [{ play }, student] = [await controls(site), await open(site, program)];
  await student.click(play);
  await student.page.evaluate(hurry, FRAMES_A_SECOND);
  await student.page.evaluate(playByKeys);
  for (const minutes of [1, 5, 10]) {
    while ((await student.page.evaluate(() => window.played)) < minutes * 60)
      await student.frames(50);
    const { scene, variables } = await student.sample();
    const hops = await student.page.evaluate(() => window.hops);
    assert.ok(variables.coins > 0 && hops > 5 * minutes, "the game is not being played");
    yield [
      `The platform game after ${minutes} min, with ${hops} leaps and ${variables.coins} coins, in the ${scene.place}`,
      await holdings(student),
    ];
  }
}
