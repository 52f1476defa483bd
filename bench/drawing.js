// Furnished places, really drawn in software at the lowest quality, against three.js drawing their exported glTF.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { watch } from "../tests/browser/viewer.js";
import { against, median, peer } from "./measure.js";

const PLACES = ["castle", "classroom", "street"];
const LOOKS = [
  "hair=puffs, top=hoodie",
  "hair=long, top=jacket, bottom=skirt",
  "headwear=hijab, glasses=round",
  "hair=curls, wheelchair=true",
  "age=adult, hair=side_part",
];
/** The two sides take turns, so that a busy moment falls on both. */
const [WARM_UP, TURNS, FRAMES_A_TURN] = [4, 5, 5];
/** Of the lowest quality. See `Quality` in crates/app/frame. */
const [SHARE_OF_PIXELS, SHADOW_SIDE] = [0.5, 512];

/** Five people turn on the spot. */
function furnished(place) {
  const cast = LOOKS.map((look, at) => `add p${at} = person(x=${at * 0.8 - 1.6}, ${look})\n`);
  const turns = LOOKS.map((_, at) => `        p${at}.yaw(360, seconds=4, ease=linear)\n`);
  const set = readFileSync(`assets/places/${place}.rwy`, "utf8");
  return `${set}${cast.join("")}forever:\n    simultaneous:\n${turns.join("")}`;
}

function exported(program) {
  const folder = mkdtempSync(join(tmpdir(), "runaway-drawing-"));
  const [source, result] = ["place.rwy", "place.glb"].map((name) => join(folder, name));
  try {
    writeFileSync(source, program);
    const options = ["export", source, "--until", "4", "--output", result];
    execFileSync(process.env.RUNAWAY_COMMAND, options, { stdio: "pipe" });
    return readFileSync(result);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs in the player. From now on it paints only when `window.draw` asks, each time 1/60 s later. */
async function takeFrames() {
  const gl = document.getElementById("canvas").getContext("webgl2");
  const waiting = [];
  await new Promise((taken) => {
    window.requestAnimationFrame = (paint) => taken(waiting.push(paint));
  });
  let clock = performance.now();
  const finish = () => {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  window.draw = (count) =>
    Array.from({ length: count }, () => {
      finish();
      const start = performance.now();
      clock += 1000 / 60;
      waiting.splice(0).forEach((paint) => paint(clock));
      finish();
      return { cost: performance.now() - start, calls: window.runaway.stats().draw_calls };
    });
}

/** Gives the player, and a way to have it draw so many frames. */
async function openOurs(site, program) {
  const profile = await site.profile({ deviceScaleFactor: 1 }, { quality: "fastest" });
  const viewer = await watch(site, program, { profile });
  await viewer.frame.locator("#play").click();
  await viewer.page.evaluate(takeFrames);
  return { viewer, draw: (count) => viewer.page.evaluate((all) => window.draw(all), count) };
}

async function openTheirs(site, program, shown) {
  site.files.set("/place.glb", exported(program));
  const three = await peer(site, "three-place.js");
  const pixels = [shown.width, shown.height].map((side) => Math.ceil(side * SHARE_OF_PIXELS));
  await three.call("load", "place.glb", pixels, SHADOW_SIDE);
  return { three, pixels, draw: (count) => three.call("draw", count) };
}

export async function* drawing(site) {
  site.draws = true;
  for (const place of PLACES) {
    const program = furnished(place);
    const ours = await openOurs(site, program);
    const shown = await ours.viewer.frame.locator("#canvas").boundingBox();
    const theirs = await openTheirs(site, program, shown);
    const sides = [ours, theirs];
    const logs = sides.map(() => []);
    for (const side of sides) await side.draw(WARM_UP);
    for (let turn = 0; turn < TURNS; turn++)
      for (const [index, side] of sides.entries())
        logs[index].push(...(await side.draw(FRAMES_A_TURN)));
    assert.ok(
      logs.flat().every(({ calls }) => calls > 10),
      "a frame was not drawn afresh",
    );
    const [own, other] = logs.map((log) => median(log.map(({ cost }) => cost)));
    yield [
      `A frame of the ${place} with five people, at ${theirs.pixels.join("×")}`,
      `${against(own, "three.js", other)}; ${logs.map((log) => log[0].calls).join(" and ")} draw calls`,
    ];
    await ours.viewer.page.context().close();
    await theirs.three.close();
  }
}
