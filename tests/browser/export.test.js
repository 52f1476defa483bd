// The Export dialog, and bringing motion in.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { PNG } from "pngjs";
import { capture, NAMINGS } from "./capture.js";
import { launch, until } from "./harness.js";

let site;
before(async () => (site = await launch()));
afterEach((context) => site.tidy(context));
after(() => site.close());

async function openExport(student) {
  await student.press("File");
  await student.choose("Export a video or a picture…");
}

/** Presses each of `choices` and then Export. The file is also kept, for people to look at. */
async function exported(student, ...choices) {
  await student.press(...choices);
  const file = await student.download(() => student.press("Export"));
  await student.sees(`${file.name} is in your downloads.`);
  mkdirSync("target/exports", { recursive: true });
  writeFileSync(`target/exports/${file.name}`, file.bytes);
  return file;
}

/** Plays a video back: its size and length, the colour at `point` at each of `times`, and when its sound first is loud. */
async function watch(student, { bytes }, times, point) {
  const look = async ([encoded, moments, [x, y]]) => {
    const data = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const video = Object.assign(document.createElement("video"), {
      src: URL.createObjectURL(new Blob([data])),
    });
    await new Promise((onloadeddata, onerror) => Object.assign(video, { onloadeddata, onerror }));
    const [pixel, colours] = [new OffscreenCanvas(1, 1).getContext("2d"), []];
    for (const currentTime of moments) {
      await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime }));
      pixel.drawImage(video, -x, -y);
      colours.push([...pixel.getImageData(0, 0, 1, 1).data]);
    }
    const sound = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(data.buffer);
    return {
      size: [video.videoWidth, video.videoHeight],
      seconds: video.duration,
      colours,
      heard: sound.getChannelData(0).findIndex((sample) => Math.abs(sample) > 0.03) / 48_000,
    };
  };
  // The editor's own policy would not let it play.
  const player = await student.page.context().newPage();
  return player
    .evaluate(look, [bytes.toString("base64"), times, point])
    .finally(() => player.close());
}

const FLASHING =
  "add b = box(size=2, colour=red)\nadd camera = camera(y=1, z=6, pitch=0)\nwait(0.25)\nb.colour(blue, seconds=0)\nplay_note(72, seconds=0.25)\n";

test("a video has its frames and its sound at their simulated times, as MP4 or else as WebM", async () => {
  site.draws = true;
  const student = await site.open({ program: FLASHING });
  await openExport(student);
  await student.shot("export-dialog");
  for (const ending of [/\.(mp4|webm)$/, /\.webm$/]) {
    const file = await exported(student);
    assert.match(file.name, ending);
    const { size, seconds, colours, heard } = await watch(
      student,
      file,
      [0.48, 0.24, 0.28],
      [640, 400],
    );
    assert.deepEqual(
      [size, colours.map(([red, , blue]) => (red > blue ? "red" : "blue"))],
      [
        [1280, 720],
        ["blue", "red", "blue"],
      ],
    );
    assert.ok(
      Math.abs(seconds - 0.5) < 0.03 && Math.abs(heard - 0.25) < 0.02,
      `${seconds} s long, heard at ${heard} s`,
    );
    await student.page.evaluate(() => {
      const ask = VideoEncoder.isConfigSupported;
      VideoEncoder.isConfigSupported = (config) =>
        config.codec.startsWith("avc") ? { supported: false } : ask(config);
    });
  }
});

test("an endless program asks how long, can be cancelled, and exports as it was played", async () => {
  site.draws = true;
  const student = await site.open({
    program: 'add ada = humanoid()\n\non key("space"):\n    ada.move(up, 2, seconds=0)\n',
  });
  await student.press("Play");
  await student.keys("Space");
  await until(async () => (await student.sample()).parts.ada.position[1] >= 2);
  await student.press("Pause");
  const height = (await student.sample()).parts.ada.position[1];
  await student.press("Stop");
  await openExport(student);
  await student.sees("How many seconds do you want?");
  await student.click(student.find("spinbutton", "Length"));
  await student.enter("60");
  await student.press("Export");
  await student.sees("Exporting…");
  await student.press("Cancel");
  const rows = (await exported(student, "For other programs", "Table (.csv)")).text
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));
  assert.deepEqual(
    [rows.length, ...[0, 1, 1801].map((row) => rows[row].slice(0, 3))],
    [1802, ["time", "ada.x", "ada.y"], ["0", "0", "0"], ["60", "0", String(height)]],
  );
});

test("pictures of the stage and the blocks, a GIF, and files for other programs", async () => {
  site.draws = true;
  const student = await site.open({
    program:
      'add ada = humanoid()\n\nsimultaneous:\n    ada.say("שלום עולם! مرحبا بالعالم 你好，世界", seconds=0.2)\n    ada.yaw(30, seconds=0.2)\n',
  });
  const share = ({ data }, isWanted) =>
    data.filter((_, at) => at % 4 === 0 && isWanted(...data.subarray(at, at + 3))).length /
    (data.length / 4);
  const isWhite = (...channels) => channels.every((channel) => channel === 255);
  await student.click(await student.point(student.find("slider", "Timeline"), 0.5, 0.1));
  await openExport(student);
  const stage = PNG.sync.read((await exported(student, "Picture of the stage")).bytes);
  assert.deepEqual([stage.width, stage.height, share(stage, isWhite) > 0.01], [1920, 1080, true]);
  const blocks = PNG.sync.read((await exported(student, "Picture of the blocks")).bytes);
  assert.ok(share(blocks, (...colour) => String(colour) === "37,99,235") > 0.03);
  const gif = (await exported(student, "GIF")).bytes.toString("latin1");
  assert.deepEqual(
    [
      gif.slice(0, 6),
      gif.includes("NETSCAPE2.0"),
      gif.split("\0\x21\xf9\x04").length - 1,
      gif.at(-1),
    ],
    ["GIF89a", true, 4, ";"],
  );
  assert.match(
    (await exported(student, "For other programs", "3D animation (.glb)")).text,
    /^glTF/,
  );
  await student.sees("Bubbles, titles and the words on signs are left out.");
  await student.shot("export-done");
  assert.match(
    (await exported(student, "VRML world (.wrl)", "Play once")).text,
    /TimeSensor { cycleInterval 0.2 loop FALSE/,
  );
});

test("motion capture is dropped, matched by hand and performed, and a damaged file gives its line", async () => {
  const student = await site.open({ program: "add ada = humanoid(x=3, yaw=90)\n" });
  await student.drop({ "march.bvh": capture().replace("OFFSET 20", "OFFSET twenty") });
  await student.sees(/Line \d+: “twenty/);
  await student.drop({ "march.bvh": capture({ naming: NAMINGS.unknown }) });
  await student.press("left_leg: none");
  await student.choose("d4");
  await student.shot("motion-matching");
  await student.press("Add it to the program");
  assert.match(
    await student.text(),
    /\nmarch\(ada\)\n\ndef march\(who: humanoid\):[^]+who.lower_body.left_leg.curve\(pitch/,
  );
  const { time, parts } = await student.playToEnd();
  assert.ok(
    Math.abs(time - 2) < 0.01 && parts.ada.position[0] > 4 && Math.abs(parts.ada.position[2]) < 0.1,
    JSON.stringify(parts.ada),
  );
});

test("the animation inside a glTF file is offered as a move, and VRML loads as a character", async () => {
  const student = await site.open();
  const numbers = Buffer.from(
    new Float32Array([
      0,
      0,
      0,
      0.2,
      0,
      0,
      0,
      0.8,
      0,
      0,
      1,
      0,
      0,
      0,
      1,
      0,
      0,
      0.5,
      Math.sqrt(0.75),
      0,
      0,
      0,
      0,
      0,
      2,
    ]).buffer,
  );
  const lists = [
    ["VEC3", 3, 0],
    ["SCALAR", 2, 36],
    ["VEC4", 2, 44],
    ["VEC3", 2, 76],
  ];
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: "mast", mesh: 0, children: [1] },
      { name: "flag", mesh: 0, translation: [0, 0.8, 0] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    animations: [
      {
        name: "Tip over",
        samplers: [2, 3].map((output) => ({ input: 1, output })),
        channels: [
          [1, "rotation"],
          [0, "translation"],
        ].map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      },
    ],
    accessors: lists.map(([type, count, byteOffset]) => ({
      bufferView: 0,
      type,
      count,
      byteOffset,
      componentType: 5126,
    })),
    bufferViews: [{ buffer: 0, byteLength: numbers.length }],
    buffers: [
      {
        byteLength: numbers.length,
        uri: `data:application/octet-stream;base64,${numbers.toString("base64")}`,
      },
    ],
  };
  await student.drop({ "signal.gltf": JSON.stringify(gltf) });
  await student.click(await student.command(/^tip_over/));
  const { parts } = await student.playToEnd();
  assert.deepEqual(
    [parts["signal.mast.flag"].angles.map(Math.round), Math.round(parts.signal.position[2])],
    [[0, 0, 60], 2],
  );

  const leg =
    "DEF Left Transform { translation 0.3 0 0 children DEF Leg Shape { geometry Cylinder { radius 0.1 height 1 } } }";
  await student.drop({
    "stool.wrl": `#VRML V2.0 utf8\n${leg}\nDEF Right Transform { translation -0.3 0 0 children USE Leg }\nFog { }`,
  });
  await until(async () => (await student.sample()).parts["stool.Right"]);
});
