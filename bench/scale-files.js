// Ten times as much in a file must take about ten times as long, to read or to write.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, megabytes, ms, times } from "./measure.js";

const COMMAND = process.env.RUNAWAY_COMMAND ?? "target/release/runaway";
const RUNS = 7;
const COPIES = "add ada = humanoid()\nadd b = ball(z=2)\nforever:\n    ada.copy()\n";

/** A glTF file of boxes in rows, named as Blender names copies. */
function cubes(count) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [
    corner >> 2,
    (corner >> 1) & 1,
    corner & 1,
  ]);
  const faces = [..."013032467475045051237276026064157173"].map(Number);
  const buffer = Buffer.concat(
    [new Float32Array(corners), new Uint16Array(faces)].map((list) => Buffer.from(list.buffer)),
  );
  const nodes = Array.from({ length: count }, (_, index) => ({
    name: index ? `Cube.${String(index).padStart(3, "0")}` : "Cube",
    mesh: 0,
    translation: [2 * (index % 32), 0, 2 * (index >> 5)],
  }));
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: 8 },
      { bufferView: 0, byteOffset: 96, componentType: 5123, type: "SCALAR", count: 36 },
    ],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [
      {
        byteLength: buffer.length,
        uri: `data:application/octet-stream;base64,${buffer.toString("base64")}`,
      },
    ],
  });
}

/** The whole of the process, in milliseconds. */
function cost(...call) {
  const once = () => {
    const start = performance.now();
    execFileSync(COMMAND, call, { stdio: "ignore" });
    return performance.now() - start;
  };
  return median(Array.from({ length: RUNS }, once));
}

const growth = ([less, more]) => `${ms(more)}, against ${ms(less)}: ${times(more, less)}`;

export async function* files() {
  const folder = mkdtempSync(join(tmpdir(), "runaway-bench-"));
  const [model, program, film] = ["a.gltf", "a.rwy", "a.glb"].map((name) => join(folder, name));
  try {
    const reading = [100, 1000].map((count) => {
      writeFileSync(model, cubes(count));
      return cost("model", "check", model);
    });
    yield ["Reading 1,000 cubes, against 100", growth(reading)];

    writeFileSync(program, COPIES);
    const writing = ["6", "60"].map((until) =>
      cost("export", program, "-o", film, "--until", until),
    );
    const size = megabytes(statSync(film).size);
    yield [`Exporting a copy a tick for 60 s (${size}), against 6 s`, growth(writing)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
