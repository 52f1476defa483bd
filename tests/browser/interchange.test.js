// What the command line writes and reads, judged by Khronos's validator and by three.js.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { capture, NAMINGS } from "./capture.js";
import { COMMAND } from "./command-line.js";

const FOLDER = "target/interchange";
mkdirSync(FOLDER, { recursive: true });

function runaway(...words) {
  const { status, stdout, stderr } = spawnSync(COMMAND, words.map(String), {
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  assert.equal(status, 0, stderr || stdout.slice(0, 500));
  return stdout ? JSON.parse(stdout) : stderr;
}

function written(name, content) {
  writeFileSync(`${FOLDER}/${name}`, content);
  return `${FOLDER}/${name}`;
}

/** Gives a function from a time to where each of `nodes` then is. */
function player(root, clip) {
  const mixer = new AnimationMixer(root);
  const action =
    clip && Object.assign(mixer.clipAction(clip), { clampWhenFinished: true }).setLoop(LoopOnce);
  return (time) => {
    action?.reset().play();
    mixer.setTime(time);
    root.updateMatrixWorld(true);
  };
}

const where = (node) => node.getWorldPosition(new Vector3());
const samples = (file, times, ...options) =>
  runaway(
    "run",
    file,
    "--json",
    ...options,
    ...times.flatMap((time) => ["--at", time]),
  ).samples.slice(0, -1);

async function exportsTruly(file, ...options) {
  const { duration, left_out: leftOut } = runaway(
    "export",
    file,
    "-o",
    `${FOLDER}/run.glb`,
    "--json",
    ...options,
  );
  const bytes = new Uint8Array(readFileSync(`${FOLDER}/run.glb`));
  const { issues } = await validator.validateBytes(bytes);
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity < 2),
    [],
  );
  const { scene, animations, parser } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const nodes = new Map(
    (await parser.getDependencies("node")).map((node, index) => [
      parser.json.nodes[index].name,
      node,
    ]),
  );
  assert.ok(Math.abs(animations[0].duration - duration) < 1e-4);
  const goTo = player(scene, animations[0]);
  for (const { time, parts } of samples(
    file,
    Array.from({ length: 20 }, (_, step) => (duration * (step + 0.37)) / 20),
    ...options,
  )) {
    goTo(time);
    for (const [name, { position }] of Object.entries(parts)) {
      const miss = where(nodes.get(name)).distanceTo(new Vector3(...position));
      assert.ok(miss < 0.002, `${name} is ${miss} m out at ${time} s`);
    }
  }
  return { leftOut, tracks: animations[0].tracks };
}

for (const example of readdirSync("assets/examples")) {
  test(`${example} exports as valid glTF, true to 2 mm`, () =>
    exportsTruly(
      `assets/examples/${example}`,
      "--until",
      31,
      "--press",
      "0.5:space",
      "--press",
      "1:left:1",
    ));
}

test("two whole turns survive in few keys, and what was left out is said", async () => {
  const { leftOut, tracks } = await exportsTruly(
    written("roll.rwy", 'add a = humanoid()\na.roll(720, ease=linear)\na.say("Hi")\n'),
  );
  // The other track is the face, which blinks and talks.
  const moves = tracks.filter(({ name }) => !name.endsWith("morphTargetInfluences"));
  assert.ok(moves.every(({ times }) => times.length < 12) && moves.length < 3);
  assert.deepEqual(leftOut, ["Bubbles, titles and the words on signs are left out."]);
});

test("a face, a change of clothes and a giant head are valid glTF, and three.js plays the face", async () => {
  const lines = ["add a = person()", "a.feel(scared)", "a.wear(top=blazer)", "a.head.size(2)"];
  const { tracks } = await exportsTruly(written("face.rwy", lines.join("\n")));
  const face = tracks.find(({ name }) => name.endsWith("morphTargetInfluences"));
  // It is the fourth of the shape keys.
  const scared = (time) => face.createInterpolant().evaluate(time)[3];
  assert.deepEqual([0, 0.5].map(scared), [0, 1]);
});

test("an exported walk comes back in as a model, from glTF and from VRML", () => {
  for (const ending of ["glb", "wrl"]) {
    runaway("export", "assets/examples/human-walk.rwy", "-o", `${FOLDER}/walk.${ending}`, "--json");
    const { triangles, errors } = runaway("model", "check", `${FOLDER}/walk.${ending}`, "--json");
    assert.deepEqual(
      [triangles, errors],
      [runaway("model", "check", "assets/models/humanoid", "--json").triangles, []],
    );
  }
});

const DIALECTS = [
  {},
  { order: "XYZ", unit: 1, rate: 120, rest: 0, naming: NAMINGS.terse, ending: "\r\n" },
  { order: "YZX", unit: 39.37, rate: 24, rest: 45, slides: true, naming: NAMINGS.joints },
];
for (const [index, dialect] of DIALECTS.entries()) {
  test(`motion capture in dialect ${index + 1} points each limb as three.js does, and travels`, () => {
    assert.match(
      runaway("convert", written("march.bvh", capture(dialect)), "-o", `${FOLDER}/march.rwy`),
      /left out: Jaw/,
    );
    const { skeleton, clip } = new BVHLoader().parse(capture(dialect));
    const [goTo, moments] = [
      player(skeleton.bones[0], clip),
      samples(`${FOLDER}/march.rwy`, [0.1, 0.45, 0.8, 1.3, 1.7, 2]),
    ];
    for (const { time, parts } of moments) {
      goTo(time);
      for (const side of ["Left", "Right"]) {
        const theirs = (dialect.naming ?? NAMINGS.plain)(side).map((name) =>
          where(skeleton.getBoneByName(name)),
        );
        const [arm, leg] = [`upper_body.${side}_arm`, `lower_body.${side}_leg`].map(
          (path) => `ada.${path.toLowerCase()}`,
        );
        const ours = [
          arm,
          `${arm}.forearm`,
          `${arm}.forearm.hand`,
          leg,
          `${leg}.shin`,
          `${leg}.shin.foot`,
        ].map((name) => new Vector3(...parts[name].position));
        for (const bone of [0, 1, 3, 4]) {
          const [one, other] = [ours, theirs].map((joints) =>
            joints[bone + 1].clone().sub(joints[bone]),
          );
          assert.ok(
            one.angleTo(other) < 0.1,
            `${side} bone ${bone} is ${one.angleTo(other)} radians out at ${time} s`,
          );
        }
      }
    }
    const [x, , z] = moments.at(-1).parts.ada.position;
    assert.ok(Math.abs(x) < 0.05 && z > 1 && z < 1.4, `${x} ${z}`);
  });
}
