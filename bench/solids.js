// Walkers with physics, among few solid pieces and among many.

import { controls, ms, open, record, sum, times } from "./measure.js";

/** The pieces stand 3 m apart, so more of them make a larger world, and not a tighter one. */
function world(pieces) {
  const side = Math.ceil(Math.sqrt(pieces));
  const along = (index) => `3 * (${index}) - ${1.5 * side}`;
  return `add ada = humanoid(physics=true, x=1.5, z=1.5)
add piece = wall(x=${-1.5 * side}, z=${-1.5 * side}, width=1.5, solid=true)
for i in range(1, ${pieces}):
    local other = piece.copy()
    other.move_to(${along(`i % ${side}`)}, 0, ${along(`i // ${side}`)}, seconds=0)
    other.yaw(random(0, 180), seconds=0)
for i in range(49):
    local walker = ada.copy()
    walker.move_to(3 * (i % 7) - 10.5 + ${1.5 * (side % 2)}, 0, 3 * (i // 7) - 10.5 + ${1.5 * (side % 2)}, seconds=0)
simultaneous for who in [ada] + ada.copies:
    who.auto_walk(true)
    forever:
        who.yaw(random(-120, 120), seconds=0.2)
        who.move(forward, 3, seconds=random_decimal(1.5, 2.5), ease=linear)
`;
}

export async function* solids(site) {
  const cost = {};
  for (const pieces of [200, 2000]) {
    const student = await open(site, world(pieces));
    await student.click((await controls(site)).play);
    await student.frames(60);
    const time = () =>
      student.page.evaluate(() => [window.runaway.sample().time, window.log.length]);
    let start, end;
    const frames = await record(student, async () => {
      start = await time();
      await student.frames(240);
      end = await time();
    });
    cost[pieces] = sum(frames.slice(start[1], end[1]), "simulate_ms") / ((end[0] - start[0]) * 60);
    await student.page.close();
  }
  yield [
    "50 walkers with physics, among 2,000 solid pieces and among 200",
    `${ms(cost[2000])} and ${ms(cost[200])} a tick: ${times(cost[2000], cost[200])}`,
  ];
}
