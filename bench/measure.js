// What the benchmarks share: pages that time their own frames, and ways to put figures into words.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { until } from "../tests/browser/harness.js";

export const MOVES = readFileSync("assets/models/humanoid/moves.rwy", "utf8");

/** In bench/node_modules, by the names that bench/peers/scratch-project.js knows them by. */
export const SCRATCH_LIBRARIES = {
  "scratch-vm": "scratch-vm/dist/web/scratch-vm.js",
  TurboWarp: "@turbowarp/packager/dist/scaffolding/scaffolding-min.js",
};

/** Runs in the page before its own scripts. While `window.log` is a list, each painted frame is added to it. */
function instrument() {
  const gl = WebGL2RenderingContext.prototype;
  window.objects = 0;
  for (const kind of [
    "Buffer",
    "Texture",
    "Framebuffer",
    "Renderbuffer",
    "VertexArray",
    "Program",
    "Shader",
  ]) {
    for (const [name, step] of [
      [`create${kind}`, 1],
      [`delete${kind}`, -1],
    ]) {
      const real = gl[name];
      gl[name] = function (...given) {
        window.objects += step;
        return real.apply(this, given);
      };
    }
  }
  // eframe also runs the editor inside the handlers of presses and releases. Their time counts towards the next frame.
  let [painted, handling] = [undefined, 0];
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (kind, hear, ...options) {
    const timed = (event) => {
      const start = performance.now();
      hear(event);
      handling += performance.now() - start;
    };
    listen.call(
      this,
      kind,
      /^(pointer|mouse)/.test(kind) && typeof hear === "function" ? timed : hear,
      ...options,
    );
  };
  window.nextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (paint) =>
    window.nextFrame((time) => {
      const start = performance.now();
      paint(time);
      const cost = performance.now() - start + handling;
      const stats = window.log && window.runaway?.stats();
      if (stats && stats.frames !== painted)
        window.log.push({ cost, ...stats, ...window.note?.() });
      [painted, handling] = [stats?.frames, 0];
    });
}

export async function profile(site) {
  const made = await site.profile({ deviceScaleFactor: 1 }, { quality: "best" });
  await made.addInitScript(instrument);
  return made;
}

/** Opens `program` as most students have it, without the accessibility mirror. `find` may use the mirror first. */
export async function open(site, program, find) {
  const student = await site.open({ program, profile: await profile(site), mirror: Boolean(find) });
  if (find) {
    student.found = await find(student);
    await student.visit(student.page.url().replace("a11y&", ""));
  }
  await settle(student);
  return student;
}

let places;

/** Where the controls are, which is the same for every program. */
export async function controls(site) {
  if (!places) {
    const student = await open(site, "add ada = humanoid()\nada.yaw(90)", async (own) => ({
      play: await own.point(own.button("Play")),
      stop: await own.point(own.button("Stop")),
      strip: await own.box(own.find("slider", "Timeline")),
    }));
    places = student.found;
    await student.page.close();
  }
  return places;
}

const THREE_ADDONS = [
  "loaders/GLTFLoader.js",
  "utils/BufferGeometryUtils.js",
  "utils/SkeletonUtils.js",
];
const PEER_PAGE = `<!doctype html><meta charset="utf-8">
<script type="importmap">{ "imports": { "three": "./three.module.js" } }</script><body>`;

/** A page that runs `script` of bench/peers/, after the files of `libraries`. */
export async function peer(site, script, libraries = []) {
  for (const file of ["three.module.js", "three.core.js"])
    site.files.set(`/${file}`, readFileSync(`node_modules/three/build/${file}`));
  for (const file of THREE_ADDONS)
    site.files.set(`/addons/${file}`, readFileSync(`node_modules/three/examples/jsm/${file}`));
  site.files.set("/peer.html", PEER_PAGE);
  for (const file of readdirSync("bench/peers"))
    site.files.set(`/${file}`, readFileSync(`bench/peers/${file}`));
  const page = await (await profile(site)).newPage();
  await page.goto(`${site.address}peer.html`);
  for (const library of libraries)
    await page.addScriptTag({ path: `bench/node_modules/${library}` });
  return {
    call: (name, ...given) =>
      page.evaluate(
        async (all) => (await import(new URL(all[0], location.href)))[all[1]](...all[2]),
        [script, name, given],
      ),
    close: () => page.context().close(),
  };
}

/** Waits until no frames are being painted. */
export async function settle(student) {
  await until(async () => {
    const { frames } = await student.stats();
    await student.frames(8);
    return (await student.stats()).frames === frames;
  });
}

/** The frames that are painted during `act`. With RUNAWAY_PROFILE, a profile of them is written to that path. */
export async function record(student, act) {
  const profiler =
    process.env.RUNAWAY_PROFILE && (await student.page.context().newCDPSession(student.page));
  await profiler?.send("Profiler.enable");
  await profiler?.send("Profiler.setSamplingInterval", { interval: 200 });
  await profiler?.send("Profiler.start");
  await student.page.evaluate(() => (window.log = []));
  await act();
  const log = await student.page.evaluate(() => [window.log, (window.log = undefined)][0]);
  if (profiler)
    writeFileSync(
      `${process.env.RUNAWAY_PROFILE}-${++record.count}.cpuprofile`,
      JSON.stringify((await profiler.send("Profiler.stop")).profile),
    );
  return log;
}
record.count = 0;

/** Presses Play, and gives `count` frames once the browser has had time to optimise. */
export async function play(site, student, count = 300) {
  await student.click((await controls(site)).play);
  await student.frames(120);
  return record(student, () => student.frames(count));
}

export const sum = (frames, field) => frames.reduce((all, frame) => all + frame[field], 0);
export const mean = (frames, field) => sum(frames, field) / frames.length;
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export const ms = (time) => `${time.toFixed(time < 10 ? 2 : time < 100 ? 1 : 0)} ms`;
export const megabytes = (bytes, decimals = 1) => `${(bytes / 1e6).toFixed(decimals)} MB`;
export const times = (more, less) => `${(more / less).toFixed(more < 2 * less ? 2 : 1)}×`;
export const beside = (ours, name, theirs) =>
  `${name} takes ${ms(theirs)}, ${times(theirs, ours)} as long`;
export const against = (ours, name, theirs) => `${ms(ours)}; ${beside(ours, name, theirs)}`;
