// Crowds: against three.js and GSAP, and touching each other.

import {
  MOVES,
  against,
  controls,
  mean,
  megabytes,
  ms,
  open,
  peer,
  play,
  record,
  sum,
  times,
} from "./measure.js";

const JOINTS = ["upper_body", "upper_body.head", "lower_body"].concat(
  ["left", "right"].flatMap((side) => [
    ...["", ".forearm", ".forearm.hand"].map((below) => `upper_body.${side}_arm${below}`),
    ...["", ".shin", ".shin.foot"].map((below) => `lower_body.${side}_leg${below}`),
  ]),
);

const cast = (count, place) =>
  `add ada = humanoid()\ncrowd = [ada]\nfor i in range(1, ${count}):\n    local other = ada.copy()\n    other.move_to(${place}, seconds=0)\n    append(crowd, other)\n`;

export const swaying = (
  count,
) => `${cast(count, "i % 32, 0, floor(i / 32)")}simultaneous for who in crowd:
    wait(random(0, 0.99))
    forever:
        sway(who, 20)
        sway(who, -20)
def sway(who: humanoid, degrees):
    simultaneous:
${JOINTS.map((joint) => `        who.${joint}.pitch(${joint.endsWith("forearm") ? "-" : ""}degrees)`).join("\n")}`;

export async function* crowd(site) {
  const [ours, theirs] = [{}, {}];
  for (const count of [1000, 100]) {
    const student = await open(site, swaying(count));
    ours[count] = await play(site, student);
    await student.page.close();
    const three = await peer(site, "three.js", ["gsap/dist/gsap.min.js"]);
    theirs[count] = await three.call("crowd", count, 300);
    await three.close();
  }
  yield [
    "1,000 humanoids: scripts, tweens, kinematics and instances",
    against(mean(ours[1000], "simulate_ms"), "three.js + GSAP", mean(theirs[1000], "simulate_ms")),
  ];
  yield [
    "100 humanoids: the whole frame",
    against(mean(ours[100], "cost"), "three.js + GSAP", mean(theirs[100], "cost")),
  ];
  yield [
    "Of that frame",
    ["simulate", "draw", "editor"]
      .map((part) => `${part} ${ms(mean(ours[100], `${part}_ms`))}`)
      .join(", "),
  ];
  const [few, many] = [ours[100].at(-1), ours[1000].at(-1)];
  yield [
    "Ten times the characters",
    `${times(mean(ours[1000], "simulate_ms"), mean(ours[100], "simulate_ms"))} the simulating, ${times(mean(ours[1000], "cost"), mean(ours[100], "cost"))} the frame, ` +
      `${times(many.memory_bytes, few.memory_bytes)} the memory (${megabytes(many.memory_bytes)}), ${many.draw_calls} draw calls against ${few.draw_calls}`,
  ];
}

const TESTS = {
  "with any(humanoid)": "if who.touching(any(humanoid)):\n                bumps += 1",
  "one pair at a time":
    "for other in crowd:\n                if who.touching(other) and other != who:\n                    bumps += 1",
};

export async function* touching(site) {
  let withAny;
  for (const [how, test] of Object.entries(TESTS)) {
    const program = `${cast(200, "random(-4.5, 4.5), 0, random(-4.5, 4.5)")}bumps = 0
simultaneous for who in crowd:
    simultaneous:
        forever:
            who.yaw(random(150, 210), seconds=random(0.1, 0.3))
            walk(who, 2)
        forever:
            ${test}
${MOVES}`;
    const student = await open(site, program);
    await student.click((await controls(site)).play);
    await student.frames(60);
    let ticks;
    const frames = await record(student, async () => {
      const time = () =>
        student.page.evaluate(() => [window.runaway.sample().time, window.log.length]);
      const [from, first] = await time();
      await student.frames(240);
      const [to, last] = await time();
      ticks = { count: (to - from) * 60, first, last };
    });
    const cost = sum(frames.slice(ticks.first, ticks.last), "simulate_ms") / ticks.count;
    withAny ??= cost;
    yield [
      `200 walkers that test touching at each tick, ${how}`,
      `${ms(cost)} a tick, ${times(cost, withAny)} that with any`,
    ];
    await student.page.close();
  }
}
