// Dropped glTF files, as they are drawn and stored.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { COMMAND } from "./command-line.js";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";

const site = await siteForTests();

const parts = async (student) => (await student.sample()).parts;
const partArrives = (student, name) => until(async () => (await parts(student))[name]);

/** A red post of two bones, `size` times 1.6 m tall, as a .gltf, its buffer and its texture. */
function post(size = 1) {
  const corners = [0, 0.8, 1.6].flatMap((y) => [-0.15, 0.15].map((x) => [x * size, y * size, 0]));
  const lists = [
    ["VEC3", corners],
    ["VEC2", corners.map(() => [0.5, 0.5])],
    ["VEC4", corners.map(() => [0, 1, 0, 0])],
    ["VEC4", [1, 1, 0.5, 0.5, 0, 0].map((share) => [share, 1 - share, 0, 0])],
    ["MAT4", [0, -0.8 * size].map((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1])],
  ];
  const pieces = lists.map(([, items]) => Buffer.from(new Float32Array(items.flat()).buffer));
  // The padding makes it large enough to be stored apart from the project.
  const buffer = Buffer.concat([...pieces, Buffer.alloc(40_000)]);
  const picture = new PNG({ width: 2, height: 2 });
  picture.data.fill(Buffer.from([255, 0, 0, 255]));
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 2] }],
    nodes: [
      { name: "Bone", children: [1] },
      { name: "Bone.001", translation: [0, 0.8 * size, 0] },
      { mesh: 0, skin: 0 },
    ],
    skins: [{ joints: [0, 1], inverseBindMatrices: 4 }],
    meshes: [
      {
        primitives: [
          {
            mode: 5,
            material: 0,
            attributes: { POSITION: 0, TEXCOORD_0: 1, JOINTS_0: 2, WEIGHTS_0: 3 },
          },
        ],
      },
    ],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "textures/red.png" }],
    accessors: lists.map(([shape, items], bufferView) => ({
      bufferView,
      type: shape,
      count: items.length,
      componentType: 5126,
    })),
    bufferViews: pieces.map(({ length }, index) => ({
      buffer: 0,
      byteLength: length,
      byteOffset: Buffer.concat(pieces.slice(0, index)).length,
    })),
    buffers: [{ uri: "post.bin", byteLength: buffer.length }],
  };
  return {
    "Post.gltf": JSON.stringify(gltf),
    "post.bin": buffer,
    "red.png": PNG.sync.write(picture),
  };
}

/** The width and the height, in pixels, of all that is bright red on the stage. */
async function redSize(student) {
  await student.page.mouse.move(0, 0);
  await student.frames(4);
  const { data, width } = PNG.sync.read(
    await student.page.screenshot({
      scale: "css",
      clip: await student.box(student.find("img", "Stage")),
    }),
  );
  const red = Array.from({ length: data.length / 4 }, (_, at) => at).filter(
    (at) => data[4 * at] > 140 && data[4 * at + 1] < 90 && data[4 * at + 2] < 90,
  );
  const spread = (places) =>
    places.reduce((most, own) => Math.max(most, own), 0) -
    places.reduce((least, own) => Math.min(least, own), Infinity);
  return red.length
    ? [spread(red.map((at) => at % width)), spread(red.map((at) => Math.floor(at / width)))]
    : [0, 0];
}

test("a dropped model is drawn, bends, survives a reload and is downloaded whole", async () => {
  site.draws = true;
  const student = await site.open();
  const fetched = [];
  student.page.on("request", (request) => fetched.push(request.url()));
  await student.press("Humanoid", "Undo");
  assert.ok(!fetched.some((url) => url.endsWith("codecs.wasm")));
  await student.drop(post());
  await partArrives(student, "post.Bone.Bone_001");
  const [narrow, tall] = await redSize(student);
  assert.ok(tall > 4 * narrow && narrow > 10, `${narrow} × ${tall}`);

  await student.click(student.find("treeitem", "post.Bone"));
  await student.click(student.find("treeitem", "post.Bone.Bone_001"));
  await student.click(await student.command(/^roll −45°/));
  await student.click(student.button("degrees: −45°", "Program"));
  await student.enter("-80");
  await student.saved();
  await student.visit();
  await student.playToEnd();
  const [wide, low] = await redSize(student);
  assert.ok(wide > 0.7 * low, `${wide} × ${low}`);

  await student.press("The model of post");
  await student.choose("Open the model maker");
  const { name, bytes } = await student.download(() => student.press("Download its folder"));
  mkdirSync("target/shots", { recursive: true });
  writeFileSync(`target/shots/${name}`, bytes);
  const report = JSON.parse(
    execFileSync(COMMAND, ["model", "check", `target/shots/${name}`, "--json"]),
  );
  assert.deepEqual(
    [name, report.parts, report.warnings],
    ["post.zip", ["Bone", "Bone.Bone_001"], []],
  );
  assert.deepEqual(student.errors, []);
});

test("a missing buffer is picked, and a missing texture is drawn once it is dropped", async () => {
  site.draws = true;
  const student = await site.open({ program: "add ada = humanoid(x=-1)\n" });
  const { "Post.gltf": gltf, "post.bin": buffer, "red.png": texture } = post(100);
  await student.drop({ "Post.gltf": gltf });
  await student.sees("Post.gltf: It needs post.bin, which is not in the model's folder.");
  const [chooser] = await Promise.all([
    student.page.waitForEvent("filechooser"),
    student.press("Choose the file…"),
  ]);
  await chooser.setFiles({ name: "post.bin", mimeType: "application/octet-stream", buffer });
  await partArrives(student, "post.Bone.Bone_001");
  await student.shot("model-warnings");
  const [, before] = await redSize(student);
  await student.drop({ "red.png": texture });
  await student.sees("That file is now part of post.");
  assert.ok((await redSize(student))[1] > before + 30);
  assert.match(await student.text(), /^add ada = humanoid\(x=-1\)\nadd post = post\(.*\)\n$/);
});
