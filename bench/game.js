// A game of 300 copies that each have a script, against the same game in 2D in TurboWarp.

import assert from "node:assert/strict";
import { SCRATCH_LIBRARIES, against, controls, open, peer, record, sum } from "./measure.js";

const COPIES = 300;
const [WARM_UP, TICKS] = [180, 300];
/** In metres. */
const [STEP, POND] = [0.05, 10];

/** `other` is what each fish asks whether it is touching. */
export const pond = (other = "shark") => `add shark = shark()
add fish = fish()

score = 0
fish.hide(seconds=0)
repeat ${COPIES}:
    fish.copy()
forever:
    shark.yaw(1, seconds=0)

on copy(fish) as it:
    it.move_to(random(-7, 7), 0, random(-7, 7), seconds=0)
    it.yaw(random(0, 359), seconds=0)
    it.show(seconds=0)
    forever:
        it.move(forward, ${STEP}, seconds=0)
        it.yaw(random(-10, 10), seconds=0)
        if it.distance_to(shark) > ${POND}:
            it.face(shark, seconds=0)
        if it.touching(${other}):
            score += 1
`;

const GAMES = [
  ["the shark", "shark", "shark"],
  ["any other fish", "any(fish)", "fish"],
];

/** Runs in the page. */
function look() {
  const { time, variables, parts } = window.runaway.sample();
  const copies = Object.keys(parts).filter((name) => /#\d+$/.test(name));
  const places = copies.map((name) => parts[name].position);
  return { time, score: variables.score, places, frame: window.log.length };
}

async function playPond(site, other) {
  const student = await open(site, pond(other));
  await student.click((await controls(site)).play);
  await student.frames(WARM_UP);
  let before, after;
  const log = await record(student, async () => {
    before = await student.page.evaluate(look);
    await student.frames(TICKS);
    after = await student.page.evaluate(look);
  });
  await student.page.close();
  const frames = log.slice(before.frame, after.frame);
  const ticks = (after.time - before.time) * 60;
  return {
    simulate_ms: sum(frames, "simulate_ms") / ticks,
    draw_ms: sum(frames, "draw_ms") / frames.length,
    hits: (after.score - before.score) / ticks / COPIES,
    places: [before.places, after.places],
  };
}

/** The copies come last, and each place is a list of metres from the shark. */
function check({ hits, places }) {
  const [before, after] = places.map((all) => all.slice(-COPIES));
  assert.equal(after.length, COPIES);
  assert.ok(hits > 0, "nothing was touched");
  for (const [index, place] of after.entries()) {
    assert.notDeepEqual(place, before[index], "a fish did not move");
    assert.ok(Math.hypot(...place) < POND + 1, "a fish left the pond");
  }
}

export async function* game(site) {
  const share = ({ hits }) => `${(hits * 100).toFixed(1)}%`;
  for (const [what, other, sprite] of GAMES) {
    const ours = await playPond(site, other);
    const turboWarp = await peer(site, "turbowarp-game.js", [SCRATCH_LIBRARIES.TurboWarp]);
    const rules = { copies: COPIES, step: STEP, pond: POND, sprite };
    const theirs = await turboWarp.call("play", rules, WARM_UP, TICKS);
    await turboWarp.close();
    [ours, theirs].forEach(check);
    yield [
      `A tick of ${COPIES} fish that move, turn and test touching ${what}`,
      against(ours.simulate_ms, "TurboWarp", theirs.simulate_ms),
    ];
    yield ["Of those tests, the hits", `${share(ours)}; in TurboWarp, ${share(theirs)}`];
    yield ["Drawing them, without draw calls", against(ours.draw_ms, "TurboWarp", theirs.draw_ms)];
  }
}
