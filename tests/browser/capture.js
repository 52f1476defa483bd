// Writes a BVH file of someone marching in a curve and waving, in any of the dialects that such files come in.

import { Euler, MathUtils, Quaternion } from "three";

export const NAMINGS = {
  plain: (side) =>
    ["Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot"].map((bone) => `${side}${bone}`),
  terse: (side) =>
    ["Shldr", "ForeArm", "Hand", "Thigh", "Shin", "Foot"].map(
      (bone) => `${side[0].toLowerCase()}${bone}`,
    ),
  joints: (side) =>
    ["Shoulder", "Elbow", "Wrist", "Hip", "Knee", "Ankle"].map((joint) => `${side}${joint}`),
};

/** It lasts two seconds, and travels 1.5 leg lengths forward. `rest` is how many degrees the arms are raised in its rest pose. */
export function capture({
  order = "ZXY",
  unit = 100,
  rate = 30,
  rest = 90,
  naming = NAMINGS.plain,
  ending = "\n",
  slides = false,
} = {}) {
  const turn = (x, y, z) =>
    new Quaternion().setFromEuler(new Euler(...[x, y, z].map(MathUtils.degToRad), "YZX"));
  const joint = (name, offset, at, ...children) => ({ name, offset, at, children });
  const limbs = ["Left", "Right"].map((side, index) => {
    const [[arm, forearm, hand, thigh, shin, foot], sign] = [naming(side), 1 - 2 * index];
    const [raised, swing] = [
      turn(0, 0, sign * rest),
      (time) => sign * Math.sin(2 * Math.PI * time),
    ];
    const along = (metres) => [
      sign * metres * Math.sin(MathUtils.degToRad(rest)),
      -metres * Math.cos(MathUtils.degToRad(rest)),
      0,
    ];
    const lowered = raised.clone().invert();
    const elbow = (time) =>
      raised
        .clone()
        .multiply(turn(-50 + 30 * swing(time), 0, 0))
        .multiply(lowered);
    const ankle = joint(foot, [0, -0.4, 0], () => turn(0, 0, 0), joint("", [0, -0.05, 0.15]));
    return [
      joint(
        arm,
        [sign * 0.2, 0.4, 0],
        (time) => turn(40 * swing(time), 0, sign * (20 + index * 60 * time)).multiply(lowered),
        joint(
          forearm,
          along(0.3),
          elbow,
          joint(hand, along(0.25), () => turn(0, 0, 0), joint("", along(0.1))),
        ),
      ),
      joint(
        thigh,
        [sign * 0.1, 0, 0],
        (time) => turn(-20 + 35 * swing(time), 0, 0),
        joint(shin, [0, -0.4, 0], (time) => turn(40 - 35 * swing(time), 0, 0), ankle),
      ),
    ];
  });
  const head = joint(
    "Head",
    [0, 0.5, 0],
    () => turn(0, 0, 0),
    joint("Jaw", [0, 0.05, 0.05], (time) => turn(9 * time, 0, 0), joint("", [0, 0, 0.05])),
  );
  const root = joint(
    "Hips",
    [0, 0, 0],
    (time) => turn(0, 20 * time, 0),
    joint("Chest", [0, 0.1, 0], () => turn(0, 0, 0), head, limbs[0][0], limbs[1][0]),
    limbs[0][1],
    limbs[1][1],
  );
  const describe = (own) => {
    const channels = [
      ...(own === root || slides ? ["X", "Y", "Z"].map((axis) => `${axis}position`) : []),
      ...[...order].map((axis) => `${axis}rotation`),
    ];
    const heading = own.name ? `${own === root ? "ROOT" : "JOINT"} ${own.name}` : "End Site";
    return [
      heading,
      "{",
      `OFFSET ${own.offset.map((metres) => (metres * unit).toFixed(5)).join(" ")}`,
      ...(own.name ? [`CHANNELS ${channels.length} ${channels.join(" ")}`] : []),
      ...own.children.flatMap(describe),
      "}",
    ];
  };
  const angles = (own, time) => {
    const euler = own.at && new Euler().setFromQuaternion(own.at(time), order);
    return euler
      ? [
          ...(slides && own !== root ? [0, 0, 0] : []),
          ...[...order.toLowerCase()].map((axis) => MathUtils.radToDeg(euler[axis])),
          ...own.children.flatMap((child) => angles(child, time)),
        ]
      : [];
  };
  const frames = Array.from({ length: 2 * rate + 1 }, (_, frame) =>
    [5 * unit, 0.85 * unit, (0.6 * unit * frame) / rate, ...angles(root, frame / rate)]
      .map((number) => number.toFixed(4))
      .join(" "),
  );
  return [
    "HIERARCHY",
    ...describe(root),
    "MOTION",
    `Frames: ${frames.length}`,
    `Frame Time: ${(1 / rate).toFixed(7)}`,
    ...frames,
    "",
  ].join(ending);
}
