// Exported videos and pictures, played back and looked at.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BlobFile } from "../../web/js/film/blob-file.js";
import { probeVideo } from "./ffprobe.js";
import { fileMenu, siteForTests } from "./fixture.js";

const LIBRARY = "/js/vendor/mediabunny.js";

const site = await siteForTests();

const openExport = (student) => fileMenu(student, "Export a video or a picture…");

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

/** Runs in the page, which then has no H.264 encoder. */
function withoutAvc() {
  const ask = VideoEncoder.isConfigSupported;
  VideoEncoder.isConfigSupported = async (config) =>
    config.codec.startsWith("avc") ? { supported: false } : ask(config);
}

for (const [kind, ending] of [
  ["MP4 where it can be", /\.(mp4|webm)$/],
  ["WebM", /\.webm$/],
]) {
  test(`a video has its frames and its sound at their simulated times, as ${kind}`, async () => {
    site.draws = true;
    site.served.clear();
    const student = await site.open({ program: FLASHING });
    if (kind === "WebM") await student.page.evaluate(withoutAvc);
    await openExport(student);
    await student.shot("export-dialog");
    assert.ok(!site.served.has(LIBRARY), "the library is not fetched until it is needed");
    const file = await exported(student);
    assert.ok(site.served.has(LIBRARY));
    assert.match(file.name, ending);
    const { size, seconds, colours, heard } = await watch(
      student,
      file,
      [0.48, 0.24, 0.28],
      [640, 400],
    );
    assert.deepEqual(size, [1280, 720]);
    assert.deepEqual(
      colours.map(([red, , blue]) => (red > blue ? "red" : "blue")),
      ["blue", "red", "blue"],
    );
    // The run ends at 0.5 s, and its last note rings on.
    assert.ok(Math.abs(seconds - 0.63) < 0.03, `${seconds} s long`);
    assert.ok(Math.abs(heard - 0.25) < 0.02, `heard at ${heard} s`);
    assert.deepEqual(student.errors, []);
  });
}

/** A page of the site with no editor in it, for trying the page's modules by themselves. */
async function blankPage(options) {
  site.files.set("/blank.html", "<!doctype html>");
  const page = await (await site.profile(options)).newPage();
  await page.goto(`${site.address}blank.html`);
  return page;
}

/** Runs in the page. A tone on the left sounds from 1.01 s to 21 s, across two joins of segments. */
async function renderTone() {
  const { Soundtrack } = await import("./js/film/soundtrack.js");
  const buffer = new AudioBuffer({ length: 30 * 44_100, sampleRate: 44_100 });
  const wave = buffer
    .getChannelData(0)
    .map((_, at) => 0.9 * Math.sin((2 * Math.PI * 441 * at) / 44_100));
  buffer.copyToChannel(wave, 0);

  const soundtrack = new Soundtrack(30);
  const segments = [];
  for (let frame = 1; frame <= 22 * 30; frame++) {
    const secondsIn = frame / 30 - 1.01001;
    const voice = { id: "tone", buffer, secondsIn, playbackRate: 1, gain: 1, pan: -1 };
    const isSounding = secondsIn > 0 && frame <= 21 * 30;
    segments.push(soundtrack.add(isSounding ? [{ ...voice, isFresh: secondsIn < 1 / 30 }] : []));
  }
  const rendered = (await Promise.all([...segments, soundtrack.finish()])).filter(Boolean);
  const samples = (channel) => rendered.flatMap((segment) => [...segment.getChannelData(channel)]);
  const peak = (numbers) => numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
  const left = samples(0);
  const steady = left.slice(3 * 48_000, 21 * 48_000);
  // Each sample of a pure tone follows from its two neighbours, and a click breaks that.
  const ratio = 2 * Math.cos((2 * Math.PI * 441) / 48_000);
  const kinks = steady.slice(2).map((next, at) => next - ratio * steady[at + 1] + steady[at]);
  const levels = Array.from({ length: steady.length / 480 }, (_, at) =>
    peak(steady.slice(480 * at, 480 * (at + 1))),
  );
  return {
    seconds: rendered.map((segment) => segment.duration),
    begins: left.findIndex((sample) => Math.abs(sample) > 0.01) / 48_000,
    ends: left.findLastIndex((sample) => Math.abs(sample) > 0.01) / 48_000,
    kink: peak(kinks),
    quietest: Math.min(...levels),
    loudest: Math.max(...levels),
    right: peak(samples(1)),
  };
}

test("a long sound is rendered in segments that join with no click or change of level", async () => {
  const tone = await (await blankPage()).evaluate(renderTone);
  const report = JSON.stringify(tone);
  assert.deepEqual(tone.seconds, [10, 10, 2]);
  assert.ok(Math.abs(tone.begins - 1.01) < 0.001 && tone.ends > 21 && tone.ends < 21.15, report);
  assert.ok(tone.kink < 0.002 && tone.right < 0.001, report);
  assert.ok(tone.quietest > 0.5 && tone.loudest < 1 && tone.loudest - tone.quietest < 0.01, report);
});

/** Runs in the page. Films six small frames with a sound, and calls `midway` after three. */
async function filmSix() {
  await (await import("./js/words.js")).loadWords("en");
  const film = await (await import("./js/film/film.js")).startFilm(320, 180, 30);
  for (let frame = 0; frame < 6; frame++) {
    if (frame === 3) await window.midway?.();
    film.addPicture(new Uint8Array(320 * 180 * 4).fill(40 * frame));
    film.addSound(Float64Array.of(0, 0, 1, frame / 30, 0, 1, 1, 0));
  }
  const caveats = film.caveats().join(" ");
  const bytes = [...new Uint8Array(await (await film.finish()).arrayBuffer())];
  return { ending: film.ending, caveats, bytes };
}

/** `imitate` runs in the page first. */
async function filmedAfter(imitate) {
  const page = await blankPage();
  await page.evaluate(imitate);
  const film = await page.evaluate(filmSix);
  const bytes = Buffer.from(film.bytes);
  return { ...film, bytes, ...probeVideo(`${imitate.name}.${film.ending}`, bytes) };
}

test("with no AudioEncoder, a video is silent, and says so", async () => {
  const withoutSound = () => delete window.AudioEncoder;
  const { frames, sound, caveats } = await filmedAfter(withoutSound);
  assert.deepEqual([frames, sound], [6, undefined]);
  assert.match(caveats, /it is silent/);
});

test("Opus in an MP4 is told of", async () => {
  const withoutAac = () => {
    const ask = AudioEncoder.isConfigSupported;
    AudioEncoder.isConfigSupported = async (config) =>
      config.codec === "opus" ? ask(config) : { supported: false };
  };
  const { ending, sound, caveats } = await filmedAfter(withoutAac);
  assert.deepEqual([ending, sound], ["mp4", "opus"]);
  assert.match(caveats, /Its sound is Opus/);
});

test("a video survives the loss of its encoder, as in a hidden tab", async () => {
  const reclaiming = () => {
    window.VideoEncoder = class extends VideoEncoder {
      constructor(callbacks) {
        super(callbacks);
        this.reclaim = async () => {
          await this.flush();
          this.close();
          const message = "Codec reclaimed due to inactivity.";
          callbacks.error(new DOMException(message, "QuotaExceededError"));
        };
      }
      encode(frame, options) {
        if (frame.timestamp > 60_000) window.idle(this);
        super.encode(frame, options);
      }
    };
    const third = new Promise((resolve) => (window.idle = resolve));
    window.midway = async () => (await third).reclaim();
  };
  assert.equal((await filmedAfter(reclaiming)).frames, 6);
});

test("a WebM's header keeps to RFC 8794", async () => {
  const { bytes, frames, caveats } = await filmedAfter(withoutAvc);
  assert.deepEqual([frames, caveats], [6, ""]);
  let at = 0;
  const readNumber = () => {
    const length = Math.clz32(bytes[at]) - 23;
    assert.ok(length <= 4, "no id or size in the header is longer than four bytes");
    const marked = bytes.readUIntBE(at, length);
    at += length;
    return { marked, value: marked - 2 ** (7 * length) };
  };
  assert.equal(readNumber().marked, 0x1a45dfa3);
  const end = readNumber().value + at;
  const fields = new Map();
  while (at < end) {
    const id = readNumber().marked;
    const size = readNumber().value;
    fields.set(id, bytes.toString("latin1", at, at + size));
    at += size;
  }
  assert.deepEqual([at, fields.get(0x4282)], [end, "webm"]);
});

/**
 * Runs in the page. Firefox's encoder writes the first byte of each H.264 parameter set twice, and
 * leaves out the record's reserved bits. This films one frame with an encoder that gives `record`.
 */
async function filmWithRecord(record) {
  window.VideoEncoder = class extends EventTarget {
    static isConfigSupported = async () => ({ supported: true });
    constructor({ output }) {
      super();
      this.output = output;
    }
    configure({ codec, width, height }) {
      const description = Uint8Array.from(record);
      this.decoderConfig = { codec, codedWidth: width, codedHeight: height, description };
    }
    encode({ timestamp, duration }) {
      const data = Uint8Array.of(0, 0, 0, 2, 0x65, 0x88);
      const chunk = new EncodedVideoChunk({
        type: "key",
        timestamp,
        duration: duration ?? 0,
        data,
      });
      this.output(chunk, { decoderConfig: this.decoderConfig });
    }
    async flush() {}
    close() {}
  };
  const { startFilm } = await import("./js/film/film.js");
  const film = await startFilm(1280, 720, 30);
  film.addPicture(new Uint8Array(1280 * 720 * 4));
  film.addSound(new Float64Array());
  return [...new Uint8Array(await (await film.finish()).arrayBuffer())];
}

test("Firefox's H.264 parameter sets are mended, and sound ones are left alone", async () => {
  const sequence = "6742c020d9005005ba10000003001001e84800f1832480";
  const faulty = `0142c0200301001867${sequence}0100056868cb8cb2`;
  const sound = `0142c020ffe10017${sequence}01000468cb8cb2`;
  const page = await blankPage({ userAgent: "Mozilla/5.0 Gecko/20100101 Firefox/140.0" });
  for (const record of [faulty, sound]) {
    const file = Buffer.from(await page.evaluate(filmWithRecord, [...Buffer.from(record, "hex")]));
    const box = file.indexOf("avcC") - 4;
    assert.equal(file.toString("hex", box + 8, box + file.readUInt32BE(box)), sound);
  }
});

test("a video's file can be written over, and past its end", async () => {
  const file = new BlobFile();
  for (const [text, position] of [
    ["abc", 0],
    ["def", 3],
    ["XY", 2],
    ["!", 7],
  ])
    file.write({ data: Buffer.from(text), position });
  assert.equal(await file.blob.text(), "abXYef\0!");
});

test("pictures of the stage and the blocks, and a GIF", async () => {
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
  await student.shot("export-done");
});
