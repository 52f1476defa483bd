// Other ways to hand a project on: a QR code, and a web page that has the player inside it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { COMMAND } from "./command-line.js";
import { siteForTests } from "./fixture.js";
import { SITE, until } from "./harness.js";
import { Viewer } from "./viewer.js";

const MARKUP = "</title></script><img src=x><!--";

const site = await siteForTests();
const folder = mkdtempSync(join(tmpdir(), "runaway-"));
after(() => rmSync(folder, { recursive: true }));

test("the QR code reads as the link, for a short one and for nearly the longest", async () => {
  site.draws = true;
  const noise = (line) => createHash("md5").update(String(line)).digest("hex");
  const long = Array.from({ length: 96 }, (_, line) => `print("${noise(line)}")\n`).join("");
  for (const [program, least] of [
    ["wait(1)\n", 100],
    [long, 2700],
  ]) {
    const author = await site.open({ program, deviceScaleFactor: 1 });
    await author.press("Share");
    const link = await author.find("textbox", "Link").textContent();
    assert.ok(link.length > least, `${link.length} letters`);
    const clip = await author.box(author.find("img", "QR code of the link"));
    const { data, width, height } = PNG.sync.read(await author.page.screenshot({ clip }));
    await author.shot(`share-qr-${least}`);
    assert.equal(jsQR(new Uint8ClampedArray(data), width, height)?.data, link);
    await author.page.close();
  }
});

/** From the disk, with the network off. */
async function openFile(path, options) {
  const profile = await site.profile({ offline: true, ...options });
  const viewer = new Viewer(await profile.newPage());
  viewer.requests = [];
  profile.on("request", (request) => viewer.requests.push(new URL(request.url()).protocol));
  await profile.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (...given) {
      window.heard.push(this.buffer.duration);
      start.apply(this, given);
    };
  });
  return viewer.visit(`${pathToFileURL(path)}?test`);
}

/** A quarter of a second of silence. */
function recording() {
  const header =
    "52494646f407000057415645666d74201000000001000100401f0000401f00000100080064617461d0070000";
  return Buffer.concat([Buffer.from(header, "hex"), Buffer.alloc(2000, 128)]);
}

function magenta() {
  const picture = new PNG({ width: 4, height: 4 });
  picture.data.fill(Buffer.of(255, 0, 255, 255));
  return PNG.sync.write(picture);
}

test("an exported page plays from a disk, with its models, pictures and sounds", async () => {
  const base64 = (bytes) => Buffer.from(bytes).toString("base64");
  const project = {
    format: 1,
    name: MARKUP,
    program: [
      "add kit = footballer()",
      "add thing = crate(x=2)",
      'sky("sky.png", seconds=0)',
      'play_sound("hush.wav")',
      `kit.say("${MARKUP}", seconds=2)`,
      "kit.yaw(random(10, 80), seconds=0.2)",
    ],
    models: { crate: { "crate.wrl": base64("#VRML V2.0 utf8\nShape { geometry Box {} }\n") } },
    media: { "sky.png": base64(magenta()), "hush.wav": base64(recording()) },
  };
  site.files.set("/film.runaway", JSON.stringify(project));
  const author = await site.open({ query: "&open=film.runaway" });
  const played = await author.playToEnd();
  await author.press("Share", "Save as a web page…");
  await author.shot("export-page");
  const { name, bytes } = await author.download(() => author.press("Export"));
  assert.match(name, /^[\w -]+\.html$/);
  const path = join(folder, name);
  writeFileSync(path, bytes);
  await author.page.close();

  site.draws = true;
  const viewer = await openFile(path);
  assert.equal(await viewer.page.title(), MARKUP);
  await viewer.press("Play");
  await viewer.sees(`kit says: ${MARKUP}`);
  await viewer.shot("exported-page");
  await viewer.sees("The program has finished.");
  assert.deepEqual(await viewer.sample(), played);
  assert.deepEqual(await viewer.page.evaluate(() => window.heard), [0.25]);
  const { data, width } = PNG.sync.read(await viewer.stage.screenshot());
  const [red, green, blue] = data.subarray(4 * (3 * width + 9));
  assert.ok(red > 1.5 * green && blue > 1.5 * green, `the sky is ${[red, green, blue]}`);

  await viewer.press("See inside");
  await viewer.sees("add thing = crate(x=2)");
  await viewer.shot("exported-page-inside");
  const saved = JSON.parse((await viewer.download(() => viewer.press("Save to a file"))).text);
  assert.deepEqual([saved.models, saved.media], [project.models, project.media]);
  assert.equal(await viewer.page.locator("img").count(), 0);
  assert.deepEqual(
    viewer.requests.filter((protocol) => protocol !== "blob:"),
    ["file:"],
  );
  assert.deepEqual(viewer.errors, []);
  const policy = String(bytes).match(/content="(default-src[^"]*)"/)[1];
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[^']+' 'wasm-unsafe-eval'; style/);
});

test("the command line writes one too, and a page that is cut short says so", async () => {
  const path = join(folder, "game.html");
  const options = ["assets/examples/penalty-kick.rwy", "--seed", "3", "--click", "1:football"];
  execFileSync(COMMAND, ["export", ...options, "-o", path, "--site", SITE], { stdio: "pipe" });
  const viewer = await openFile(path, { locale: "es" });
  await viewer.page.getByRole("slider").press("End");
  const end = await until(async () => (await viewer.sample()).time > 1 && viewer.sample());
  const run = execFileSync(COMMAND, ["run", ...options, "--json", "--until", String(end.time)]);
  // There, the clock stops once a game has nothing to do but wait for its player.
  assert.deepEqual(end, { ...JSON.parse(run).samples[0], time: end.time });
  assert.notDeepEqual(end.parts.football.position, [0, 0, 4]);
  await viewer.button("Ver el programa").waitFor();

  const whole = readFileSync(path);
  for (const missing of [200, whole.length / 2]) {
    writeFileSync(path, whole.subarray(0, -missing));
    await viewer.page.reload();
    await viewer.sees("Este archivo está dañado");
  }
});
