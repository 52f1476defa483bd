// Recording with Chromium's stand-in for a microphone, and making dropped files small.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { PNG } from "pngjs";
import { fileMenu, keptOffline, siteForTests, whileUnreachable } from "./fixture.js";
import { FLAGS, launch, until } from "./harness.js";

/** A sound like a sung vowel that comes and goes, since a steady one is taken for noise. */
function song(seconds, rate = 48_000) {
  const header = Buffer.from("RIFF....WAVEfmt ....................data....", "latin1");
  const data = Buffer.alloc(2 * seconds * rate);
  const numbers = { 4: 36 + data.length, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate };
  for (const [at, number] of Object.entries({ ...numbers, 32: 0x100002, 40: data.length }))
    header.writeUInt32LE(number, Number(at));
  for (let index = 0; index < data.length / 2; index++) {
    const time = index / rate;
    const saw = ((220 * time + 3 * Math.sin(5 * time)) % 1) - 0.5;
    data.writeInt16LE(Math.round(16_000 * saw * Math.sin(8 * time) ** 2), 2 * index);
  }
  return Buffer.concat([header, data]);
}

const folder = mkdtempSync(join(tmpdir(), "runaway-voices-"));
writeFileSync(join(folder, "song.wav"), song(5));
const DEVICE = [
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-audio-capture=${join(folder, "song.wav")}`,
];
const site = await siteForTests({ flags: [...DEVICE, "--use-fake-ui-for-media-stream"] });
after(() => rmSync(folder, { recursive: true }));

/** Runs in the page. It notes the microphone's tracks, and the sounds that are started. */
function watch() {
  Object.assign(globalThis, { tracks: [], heard: [] });
  const { getUserMedia } = MediaDevices.prototype;
  MediaDevices.prototype.getUserMedia = async function (wanted) {
    const stream = await getUserMedia.call(this, wanted);
    globalThis.tracks.push(...stream.getTracks());
    return stream;
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...times) {
    const peak = this.buffer
      .getChannelData(0)
      .reduce((most, next) => Math.max(most, Math.abs(next)), 0);
    globalThis.heard.push({ seconds: this.buffer.duration, peak });
    start.apply(this, times);
  };
}

async function open(program, options) {
  const profile = await site.profile(options);
  await profile.addInitScript(watch);
  return site.open({ program, profile });
}

const tracks = (student) =>
  student.page.evaluate(() => globalThis.tracks.map(({ readyState }) => readyState));
const nextSound = (student) => until(() => student.page.evaluate(() => globalThis.heard.shift()));

async function record(student) {
  await student.keys("v");
  await student.press("Record");
  await student.sees(/Recording: ([2-9]|\d\d)\.\d s of/);
  assert.deepEqual(await tracks(student), ["live"]);
}

/** The project's own files, by name. */
async function media(student) {
  const { text } = await student.download(() => student.keys("Control+s"));
  const files = Object.entries(JSON.parse(text).media);
  return Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes, "base64")]));
}

function probe(bytes) {
  writeFileSync(join(folder, "probed"), bytes);
  const options = ["-v", "error", "-show_streams", "-of", "json", join(folder, "probed")];
  return JSON.parse(execFileSync("ffprobe", options)).streams[0];
}

test("a voice is recorded, heard, kept, and still plays after a reload", async () => {
  const student = await open("wait(0.1)\n", { viewport: { width: 1366, height: 657 } });
  assert.ok(!site.served.has("/js/media/microphone.js"));
  await record(student);
  await student.shot("voice-recording");
  await student.press("Stop recording");
  assert.deepEqual(await tracks(student), ["ended"]);
  await student.press("Higher");
  const take = await nextSound(student);
  assert.ok(take.seconds > 1.5 && take.peak > 0.2, JSON.stringify(take));
  await student.shot("voice-take");
  await student.page.evaluate(axe.source);
  assert.deepEqual((await student.page.evaluate(() => window.axe.run())).violations, []);
  await student.press("Keep");
  assert.match(await student.text(), /play_sound\("voice 1.wav"\)/);

  await student.saved();
  await student.visit();
  const stream = probe((await media(student))["voice 1.wav"]);
  assert.deepEqual([stream.codec_name, stream.sample_rate], ["adpcm_ima_wav", "16000"]);
  await student.press("Play");
  const kept = await nextSound(student);
  assert.ok(Math.abs(kept.seconds - take.seconds) < 0.01 && kept.peak > 0.2, JSON.stringify(kept));
  assert.deepEqual(student.errors, []);
});

test("a person who speaks a recording is seen and heard in a video, after a reload", async () => {
  site.draws = true;
  const student = await open(
    'add ada = person(top_colour="#0000ff")\nadd camera = camera(y=1.1, z=2, pitch=0)\nwait(0.2)\n',
  );
  await record(student);
  await student.press("Stop recording");
  // A short take makes a short video.
  const end = student.find("slider", /end/i);
  await student.drag(end, await student.point(student.find("slider", /start/i), 0.5, 0.5));
  await student.keys("Shift+ArrowRight");
  await student.press("Keep");
  assert.match(await student.text(), /wait\(0.2\)\nada.speak\("voice 1.wav"/);
  await student.saved();
  await student.visit();
  await fileMenu(student, "Export a video or a picture…");
  const { bytes } = await student.download(() => student.press("Export"));

  writeFileSync(join(folder, "film"), bytes);
  const decode = (options) =>
    execFileSync("ffmpeg", ["-v", "error", "-i", join(folder, "film"), ...options.split(" "), "-"]);
  const [red, green, blue] = decode(
    "-vf crop=16:16,scale=1:1 -frames 1 -pix_fmt rgb24 -f rawvideo",
  );
  assert.ok(blue > 2 * Math.max(red, green), `the top is ${[red, green, blue]}`);
  const sound = new Int8Array(decode("-ac 1 -ar 8000 -f s8"));
  const heard = sound.findIndex((sample) => Math.abs(sample) > 10) / 8000;
  assert.ok(heard >= 0.19 && heard < 0.6, `heard at ${heard} s`);
  assert.deepEqual(student.errors, []);
});

test("closing the recorder lets the microphone go, and the take is there next time", async () => {
  const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
  const student = await open("add ada = humanoid()\n", phone);
  await student.drop({ "a song with a very long name indeed, to be cut.wav": song(1) });
  await student.sees(/was made smaller/);
  await record(student);
  await student.tap(student.button("Close"));
  assert.deepEqual(await tracks(student), ["ended"]);
  await student.keys("v");
  await student.sees(/s long\. Drag/);
  await student.shot("voice-phone");
  await student.tap(student.button("Keep"));
  assert.match(await student.text(), /ada.speak\("voice 1.wav", ""\)/);
});

test("a voice can be recorded with the network off", async () => {
  const student = await open("wait(1)\n", { serviceWorkers: "allow" });
  await keptOffline(student);
  await whileUnreachable(site, async () => {
    await student.visit();
    await record(student);
  });
});

test("a microphone that the user or the site refuses is explained", async () => {
  const strict = await launch([...FLAGS, ...DEVICE, "--use-fake-ui-for-media-stream=deny"]);
  try {
    for (const advice of [/allow the microphone, and try/, /a tab of its own/]) {
      const student = await strict.open({ program: "wait(1)\n" });
      await student.keys("v");
      await student.press("Record");
      await student.sees(advice);
      await student.shot("voice-refused");
      assert.deepEqual(student.errors, []);
      await strict.tidy({ name: "refused" });
      strict.headers.set("permissions-policy", "microphone=()");
    }
  } finally {
    await strict.close();
  }
});

/** Runs in the page. Gives a wide, grainy JPEG in base 64. */
function photograph() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 3000, height: 1500 });
  const pixels = new ImageData(canvas.width, canvas.height);
  for (let at = 0; at < pixels.data.length; at++)
    pixels.data[at] = at % 4 === 3 ? 255 : 100 + (Math.imul(at, at) >>> 27);
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas.toDataURL("image/jpeg", 0.95).split(",")[1];
}

test("photographs and sounds are made small, and stay upright and see-through", async () => {
  const student = await open("wait(1)\n");
  const wide = Buffer.from(await student.page.evaluate(photograph), "base64");
  const turnedRight = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000";
  const photo = Buffer.concat([
    wide.subarray(0, 2),
    Buffer.from(turnedRight, "hex"),
    wide.subarray(2),
  ]);
  await student.drop({ "photo.jpeg": photo });
  await student.sees(/photo.jpeg was made smaller: \d\.\d MB to/);

  const cloud = new PNG({ width: 600, height: 600 });
  for (let at = cloud.data.length / 2; at < cloud.data.length; at++)
    cloud.data[at] = at % 4 === 3 ? 255 : Math.imul(at, at * 7919) >>> 24;
  await student.drop({ "cloud.png": PNG.sync.write(cloud), "song.wav": song(3) });
  await student.sees(/2 files were made smaller/);

  const files = await media(student);
  assert.deepEqual(Object.keys(files), ["cloud.webp", "photo.jpeg", "song.wav"]);
  const [see, upright, sound] = Object.values(files).map(probe);
  assert.deepEqual([upright.width, upright.height, see.pix_fmt], [1024, 2048, "yuva420p"]);
  assert.deepEqual([sound.codec_name, sound.sample_rate], ["adpcm_ima_wav", "32000"]);
  assert.ok(files["photo.jpeg"].length < photo.length / 3);
  assert.deepEqual(student.errors, []);
});
