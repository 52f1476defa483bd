// What a model author does: dropping glTF files, rigging them, and swapping segments.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { launch, until } from "./harness.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

const segment = (path) => readFileSync(`assets/models/${path}.glb`);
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

const setting = (student, role, name) =>
  student.scrollTo(
    student.find(role, name, "Rig settings").first(),
    student.find("region", "Rig settings"),
  );

async function type(student, name, text) {
  await student.click(await setting(student, "spinbutton", name));
  await student.enter(text);
}

async function openRig(student, character) {
  await student.press(`The model of ${character}`);
  await student.choose("Open the rig editor");
}

test("a dropped model is rigged, animated, reloaded and downloaded whole", async () => {
  site.draws = true;
  const student = await site.open();
  const fetched = [];
  student.page.on("request", (request) => fetched.push(request.url()));
  await student.press("Humanoid", "Undo");
  assert.ok(!fetched.some((url) => url.endsWith("codecs.wasm")));
  await student.drop(post());
  await partArrives(student, "post.Bone.Bone");
  const [narrow, tall] = await redSize(student);
  assert.ok(tall > 4 * narrow && narrow > 10, `${narrow} × ${tall}`);

  await student.click(student.find("treeitem", "post.Bone"));
  await student.click(student.find("treeitem", "post.Bone.Bone"));
  await student.click(await student.command(/^roll −45°/));
  await student.click(student.find("treeitem", "post"));
  await openRig(student, "post");
  await student.sees("2 parts, with 4 triangles");
  await type(student, "Height", "2");
  await student.click(student.find("treeitem", "Bone.Bone"));
  await student.press("Rename Bone");
  await student.enter("top");
  await student.press("yaw: free");
  await student.choose("fixed");
  await student.press("roll: free");
  await student.choose("limited");
  await type(student, "Least roll", "-80");
  const roll = async () => (await parts(student))["post.Bone.top"].angles[2];
  await until(async () => (await roll()) < -60);
  await student.shot("rig-editor");
  await until(async () => (await roll()) > 30);
  await student.press("Done");
  assert.match(await student.text(), /^add post = post\(.*\)\n\npost.Bone.top.roll\(-45\)\n$/);
  await student.click(student.button("degrees: −45°", "Program"));
  await student.enter("-120");
  await student.saved();

  await student.visit();
  const { post: body, "post.Bone.top": top } = (await student.playToEnd()).parts;
  assert.deepEqual(top, { position: body.position.with(1, 1), angles: [0, 0, -80] });
  const [wide, low] = await redSize(student);
  assert.ok(wide > 0.7 * low, `${wide} × ${low}`);

  await openRig(student, "post");
  const { name, bytes } = await student.download(() => student.press("Download its folder"));
  mkdirSync("target/shots", { recursive: true });
  writeFileSync(`target/shots/${name}`, bytes);
  const report = JSON.parse(
    execFileSync(process.env.RUNAWAY_COMMAND, ["model", "check", `target/shots/${name}`, "--json"]),
  );
  assert.deepEqual([name, report.parts, report.warnings], ["post.zip", ["Bone", "Bone.top"], []]);
  await student.drop({ [name]: bytes });
  await partArrives(student, "post_2.Bone.top");

  // A copy of the project, and a file saved from it, have the model's large files too.
  await student.press("File");
  await student.choose("My projects…");
  await student.press(/^Duplicate/);
  await student.press(/^Open .*copy/i);
  await partArrives(student, "post_2.Bone.top");
  const { text } = await student.download(() => student.keys("Control+s"));
  assert.equal(JSON.parse(text).models.post["post.bin"], post()["post.bin"].toString("base64"));
  assert.deepEqual(student.errors, []);
});

test("a missing buffer is asked for, a missing texture and a huge size are warnings, and a broken file harms nothing", async () => {
  site.draws = true;
  const student = await site.open({ program: "add ada = humanoid(x=-1)\n" });
  const { "Post.gltf": gltf, "post.bin": buffer, "red.png": texture } = post(100);
  await student.drop({ "cut.glb": segment("spider/leg").subarray(0, 200) });
  await student.sees(/The model was not added\. cut\.glb: This is not a whole glTF file/);

  await student.drop({ "Post.gltf": gltf });
  await student.sees("Post.gltf: It needs post.bin, which is not in the model's folder.");
  const [chooser] = await Promise.all([
    student.page.waitForEvent("filechooser"),
    student.press("Choose the file…"),
  ]);
  await chooser.setFiles({ name: "post.bin", mimeType: "application/octet-stream", buffer });
  await student.sees(
    /post is here\. It was 160 m across, and has been made 1\.7 m.*textures\/red\.png is missing/,
  );
  assert.ok(Math.abs((await partArrives(student, "post.Bone.Bone")).position[1] - 0.85) < 1e-3);
  await student.shot("model-warnings");
  const [, before] = await redSize(student);
  await student.drop({ "red.png": texture });
  await student.sees("That file is now part of post.");
  assert.ok((await redSize(student))[1] > before + 30);
  assert.match(await student.text(), /^add ada = humanoid\(x=-1\)\nadd post = post\(.*\)\n$/);
});

test("dropped segments swap a character's parts, and a character changes into another with the same skeleton", async () => {
  const student = await site.open({
    program:
      "add ada = humanoid(x=-1)\nadd ben = humanoid(x=1)\nben.lower_body.left_leg.shin.pitch(30, seconds=0.1)\n",
  });
  const hips = async (who) => (await parts(student))[`${who}.lower_body`].position[1];
  const usual = await hips("ben");
  await student.drop(
    { "shin.glb": segment("humanoid/arm"), "head.glb": segment("robot/head") },
    await student.point(student.find("img", "ben on the stage")),
  );
  await student.sees(/^ben has new parts/);
  assert.ok(Math.abs((await hips("ben")) - (usual - 0.1)) < 0.01 && (await hips("ada")) === usual);
  await student.click(student.find("treeitem", "ada"));
  await student.press("The model of ada");
  assert.equal(await student.find("menuitem", /Spider|Dog/).count(), 0);
  await student.choose("Change into Scientist");
  assert.match(await student.text(), /^add ada = scientist\(x=-1\)\nadd ben = ben_humanoid\(x=1\)/);
  assert.equal((await student.playToEnd()).parts["ben.lower_body.left_leg.shin"].angles[1], 30);
  await student.shot("model-swapped");
});

test("loose segments are built into a biped that the humanoid's walk works on", async () => {
  const student = await site.open();
  const limb = segment("humanoid/leg");
  await student.drop({
    "torso.glb": segment("humanoid/upper_body"),
    "leg.glb": limb,
    "shin.glb": limb,
  });
  await partArrives(student, "model.torso");
  await openRig(student, "model");
  const place = async (part, ...metres) => {
    await student.click(student.find("treeitem", part));
    for (const [axis, own] of metres.entries())
      await type(student, `Place ${"xyz"[axis]}`, String(own));
  };
  await place("torso", 0, 0.75);
  await place("leg", 0.1, 0.72);
  await place("shin", 0.1, 0.36);
  await student.click(await setting(student, "button", "Joined to model"));
  await student.choose("leg");
  await student.click(student.find("treeitem", "leg"));
  await student.click(await setting(student, "button", "Mirror"));
  assert.deepEqual(
    (await parts(student))["model.leg_2.shin"].position.map((metres) => metres.toFixed(2)),
    ["-0.10", "0.36", "0.00"],
  );

  await student.click(student.find("treeitem", "model"));
  await student.press("Make it walk like a humanoid…");
  await student.button("left_leg.shin: leg.shin").waitFor({ state: "attached" });
  await student.shot("rig-mapping");
  await student.press("Use these", "Done");
  await student.click(await student.command("walk steps 2"));
  const end = (await student.playToEnd()).parts;
  assert.ok(
    end.model.position[2] > 1 && end["model.lower_body.right_leg.shin.foot"].position[0] < -0.09,
    JSON.stringify(end),
  );
});
