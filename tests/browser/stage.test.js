// The stage's pixels and its sound.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";

const site = await siteForTests();

/** The red, green and blue at a point of the stage, given by shares of its sides. */
async function pixel(student, across, down) {
  await student.frames(3);
  const point = await student.point(student.find("img", "Stage"), across, down);
  const clip = { ...point, width: 1, height: 1 };
  const picture = await student.page.screenshot({ scale: "css", clip });
  return [...PNG.sync.read(picture).data.subarray(0, 3)];
}

function wav(seconds) {
  const count = 8000 * seconds;
  const bytes = Buffer.alloc(44 + count, 128);
  bytes.write("RIFF....WAVEfmt ....................data", "latin1");
  for (const [at, number] of [
    [4, 36 + count],
    [16, 16],
    [20, 0x10001],
    [24, 8000],
    [28, 8000],
    [32, 0x80001],
    [40, count],
  ])
    bytes.writeUInt32LE(number, at);
  return bytes;
}

/** A profile whose pages note each sound that they start and stop. */
async function listening() {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    const { start, stop } = AudioBufferSourceNode.prototype;
    const { connect } = AudioNode.prototype;
    globalThis.heard = [];
    Object.assign(AudioBufferSourceNode.prototype, {
      connect(next) {
        this.note = { seconds: this.buffer.duration, gain: next.gain.value };
        return connect.call(this, next);
      },
      start(when, offset) {
        globalThis.heard.push(Object.assign(this.note, { when, offset }));
        start.call(this, when, offset);
      },
      stop(when) {
        this.note.isStopped = true;
        stop.call(this, when);
      },
    });
  });
  return profile;
}

test("sounds start at their times, are quieter far away, stop on Pause, and a student's own files are kept", async () => {
  const program =
    "add near = box()\nadd far = box(z=-60)\nadd camera = camera()\nnear.make_sound(thud)\nfar.make_sound(thud)\nwait(0.1)\nplay_note(60, seconds=0.2)\n";
  const student = await site.open({ program, profile: await listening() });
  const heard = () => student.page.evaluate(() => globalThis.heard.splice(0));
  await student.playToEnd();
  const [near, far, note, ...others] = await heard();
  assert.ok(
    near.gain === 1 &&
      far.gain < 0.15 &&
      note.seconds > 0.3 &&
      note.when >= near.when &&
      !others.length,
    JSON.stringify([near, far, note]),
  );

  await student.press("Stop");
  await student.drop({
    "song.wav": wav(20),
    "bird.png": readFileSync("assets/models/bird/picture.png"),
    "noise.mp3": "not a sound",
  });
  await student.sees(/cannot open noise.mp3/);
  assert.match(await student.text(), /scene\(sky="bird.png"\)[^]*play_sound\("song.wav"\)/);
  await student.saved();
  await student.visit();
  await student.page.evaluate(() =>
    document.dispatchEvent(
      new ClipboardEvent("paste", {
        clipboardData: ((data) => (data.setData("text/plain", "wait(30)"), data))(
          new DataTransfer(),
        ),
        bubbles: true,
      }),
    ),
  );
  await student.press("Play");
  await until(async () => (await student.sample()).time > 1.5);
  await student.press("Pause");
  await student.shot("own-sky");
  assert.equal((await heard()).find(({ seconds }) => seconds === 20)?.isStopped, true);
  const { time } = await student.sample();
  await student.press("Play");
  const [resumed] = await until(async () => ((all) => all.length && all)(await heard()));
  assert.ok(
    resumed.seconds === 20 && Math.abs(resumed.offset - (time - 0.3)) < 0.35,
    JSON.stringify([resumed, time]),
  );
});

test("lightning brightens the night, unless less motion is asked for", async () => {
  site.draws = true;
  const brightness = async (reducedMotion) => {
    const student = await site.open({
      program: "add ada = humanoid()\nscene(sky=night)\nlightning()\nwait(0.12)\n",
      reducedMotion,
    });
    const before = await pixel(student, 0.2, 0.9);
    await student.playToEnd();
    return (await pixel(student, 0.2, 0.9))[1] - before[1];
  };
  assert.ok((await brightness("no-preference")) > 20);
  assert.equal(await brightness("reduce"), 0);
});

test("a glowing shape stays bright at night, and a fade covers the picture in its colour", async () => {
  site.draws = true;
  const student = await site.open({ program: "scene(sky=night, ground=none)\n" });
  const model = (finish) => JSON.stringify({ colour: "#40ff40", shapes: [{ ball: 1, finish }] });
  const green = async (finish) => {
    await student.drop({ [`${finish}/model.json`]: model(finish) });
    await until(async () => Object.keys((await student.sample()).parts).length);
    await student.press("Show everything");
    const seen = (await pixel(student, 0.5, 0.55))[1];
    await student.press("Undo");
    return seen;
  };
  const [plain, glowing] = [await green("plain"), await green("glow")];
  assert.ok(plain > 40 && plain < 190 && glowing > 235, `${plain} and ${glowing}`);

  await student.drop({ "fade.rwy": 'add b = box()\nfade_out(colour="#ff8000", seconds=0.1)\n' });
  await until(async () => (await student.sample()).parts.b);
  await student.playToEnd();
  assert.deepEqual(await pixel(student, 0.5, 0.5), [255, 128, 0]);
});

test("the stage fills the real screen", async () => {
  const student = await site.open({ program: "add ada = humanoid()\n" });
  const isFull = () => student.page.evaluate(() => Boolean(document.fullscreenElement));
  await student.press("Full screen");
  await until(isFull);
  await student.press("Leave full screen");
  await until(async () => !(await isFull()));
});

test("the sky is as dark as the program says", async () => {
  site.draws = true;
  const student = await site.open({ program: "add ada = humanoid()\nscene(sky=night)\n" });
  const blue = async () => (await pixel(student, 0.3, 0.03))[2];
  assert.ok((await blue()) < 100);
  await student.drop({ "day.rwy": "add ada = humanoid()\n" });
  await until(async () => (await blue()) > 200);
});

test("a paused scene shows the path, dark behind the character and white ahead", async () => {
  site.draws = true;
  const student = await site.open({
    program: "add ada = humanoid(x=-1.5)\nada.move(left, 3, seconds=4, ease=linear)\n",
    // A lower quality blurs each dot into its rim.
    profile: await site.profile({ deviceScaleFactor: 1 }, { quality: "best" }),
  });
  await student.press("Play room");
  await student.click(await student.point(student.find("slider", "Timeline"), 0.5, 0.1));
  const [feet, stage] = [
    await student.point(student.find("img", "ada on the stage"), 0.5, 1),
    await student.box(student.find("img", "Stage")),
  ];
  /** How many pixels of the ground from `x` on are violet, and how many white. */
  const colours = async (x) => {
    const { data } = PNG.sync.read(
      await student.page.screenshot({
        clip: { x, y: feet.y - 50, width: stage.width / 4, height: 90 },
      }),
    );
    const count = (is) =>
      data.filter((_, at) => at % 4 === 0 && is(...data.subarray(at, at + 3))).length;
    return {
      dark: count((red, green, blue) => blue > 200 && red < 140 && green < 110),
      white: count((...levels) => Math.min(...levels) > 235),
    };
  };
  await student.shot("time-path");
  const [behind, ahead] = [
    await colours(feet.x - 40 - stage.width / 4),
    await colours(feet.x + 40),
  ];
  assert.ok(
    behind.dark > 50 && behind.dark > behind.white && ahead.white > 50 && ahead.white > ahead.dark,
    JSON.stringify([behind, ahead]),
  );
  await student.press("Stop");
  assert.deepEqual(await colours(feet.x + 40).then(({ white }) => white), 0);
});

test("panels that are kept on the GPU during a run look as they do when they are painted afresh", async () => {
  site.draws = true;
  // With the accessibility mirror on, nothing is kept.
  const student = await site.open({ program: "add ada = humanoid()\nwait(600)\n" });
  const play = await student.point(student.button("Play"));
  const clips = [];
  for (const name of ["Character Model Tree", "Commands"])
    clips.push(await student.box(student.find("region", name)));
  const look = async () => {
    await student.click(play);
    await student.frames(20);
    const uploaded = await student.page.evaluate(async () => {
      const gl = WebGL2RenderingContext.prototype;
      const [real, sizes] = [gl.bufferData, []];
      gl.bufferData = function (...given) {
        sizes.push(given[1].byteLength ?? 0);
        return real.apply(this, given);
      };
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      return sizes.reduce((all, size) => all + size, 0);
    });
    const pictures = [];
    for (const clip of clips) pictures.push(await student.page.screenshot({ clip }));
    return { uploaded, pictures };
  };
  const afresh = await look();
  await student.visit(student.page.url().replace("a11y&", ""));
  const kept = await look();
  assert.ok(kept.uploaded < afresh.uploaded / 3, `${kept.uploaded} of ${afresh.uploaded} bytes`);
  assert.ok(kept.pictures.every((picture, index) => picture.equals(afresh.pictures[index])));
  assert.deepEqual(student.errors, []);
});
