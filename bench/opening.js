// From following a link until a character moves, on a slow line and a slow computer, against Scratch's own editor.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, TYPES } from "../tests/browser/server.js";
import { fragment } from "../tests/browser/viewer.js";
import { controls, median, megabytes } from "./measure.js";
import { SCRATCH_FILES, scratchFolder } from "./scratch-editor.js";

const RUNS = 3;
const LINE = {
  offline: false,
  latency: 40,
  downloadThroughput: 5e6 / 8,
  uploadThroughput: 1e6 / 8,
};
const SLOWDOWN = 4;
const PROGRAM = "add ada = humanoid()\n\nada.yaw(90, seconds=1)\n";

/** Serves `folder` and `files` with gzip. What it has once packed, it keeps. */
async function serveGzipped(folder, files) {
  const packed = new Map();
  const pack = async (path) => {
    const content = files[path] ?? (await readFile(join(folder, path)).catch(() => undefined));
    return packed.set(path, content && gzipSync(content)).get(path);
  };
  const host = { sent: 0, pack };
  const server = createServer(async (request, response) => {
    const whole = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const path = posix.normalize(whole).replace(/\/$/, "/index.html");
    const content = packed.get(path) ?? (await pack(path));
    if (!content) return response.writeHead(404).end();
    host.sent += content.length;
    response.writeHead(200, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      "content-encoding": "gzip",
      "content-length": content.length,
    });
    response.end(content);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}/`;
  return Object.assign(host, { address, close: () => server.close().closeAllConnections() });
}

/**
 * Runs in the page before its own scripts. It presses Play in the first frame that it can, and notes when the frame
 * that shows a move is over. `play` is where the editor's button is.
 */
function pressAndWatch({ kind, play }) {
  const ada = () => window.runaway?.sample()?.parts?.ada;
  const isUncovered = () => document.getElementById("cover")?.hidden;
  const ours = { isReady: () => isUncovered() && ada(), hasMoved: () => ada().angles[0] > 0 };
  const { isReady, press, hasMoved } = {
    editor: {
      ...ours,
      press() {
        const options = { clientX: play.x, clientY: play.y, bubbles: true, isPrimary: true };
        for (const name of ["mousemove", "pointerdown", "pointerup"])
          document.getElementById("editor").dispatchEvent(new PointerEvent(name, options));
      },
    },
    player: { ...ours, press: () => document.getElementById("play").click() },
    scratch: {
      isReady: () => window.isLoaded,
      press: () => document.querySelector('img[class*="green-flag_green-flag"]').click(),
      hasMoved: () => window.vm.runtime.getSpriteTargetByName("Cat").x > 0,
    },
  }[kind];
  const until = async (isTrue) => {
    while (!isTrue()) await new Promise(requestAnimationFrame);
  };
  window.moved = until(isReady)
    .then(press)
    .then(() => until(hasMoved))
    .then(() => new Promise((later) => setTimeout(later)))
    .then(() => performance.now());
}

/** One visit, in a profile that has nothing stored. */
async function visit(site, { host, path, ...watching }) {
  const profile = await site.profile({ deviceScaleFactor: 1 }, {});
  await profile.addInitScript(pressAndWatch, watching);
  const page = await profile.newPage();
  const session = await profile.newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", LINE);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  host.sent = 0;
  await page.goto(host.address + path, { waitUntil: "commit" });
  const deadline = setTimeout(() => profile.close(), 180_000);
  const seconds = (await page.evaluate(() => window.moved)) / 1000;
  const bytes = host.sent;
  clearTimeout(deadline);
  await profile.close();
  return { seconds, bytes };
}

/** The editor's visit and the player's. */
async function ourVisits(site) {
  const host = await serveGzipped(SITE, { "/turn.rwy": PROGRAM });
  await Promise.all(["/runaway-web_bg.wasm", "/player.wasm"].map(host.pack));
  site.others.add(host.address);
  return [
    { host, kind: "editor", path: "?test&open=turn.rwy", play: (await controls(site)).play },
    { host, kind: "player", path: `?test#${fragment(PROGRAM)}` },
  ];
}

async function scratchVisit(site) {
  const host = await serveGzipped(scratchFolder(), SCRATCH_FILES);
  await host.pack("/scratch-gui-standalone.js");
  site.others.add(host.address);
  return { host, kind: "scratch", path: "" };
}

export async function* opening(site) {
  const visits = [...(await ourVisits(site)), await scratchVisit(site)];
  const logs = visits.map(() => []);
  try {
    for (let run = 0; run < RUNS; run++)
      for (const [index, own] of visits.entries()) logs[index].push(await visit(site, own));
  } finally {
    for (const { host } of visits) host.close();
  }
  const [editor, player, scratch] = logs.map((log) => ({
    seconds: median(log.map(({ seconds }) => seconds)),
    bytes: median(log.map(({ bytes }) => bytes)),
  }));
  const cost = ({ seconds, bytes }) => `${seconds.toFixed(2)} s for ${megabytes(bytes, 2)}`;
  const share = (part, whole) => (part.seconds / whole.seconds).toFixed(2);
  yield ["Scratch's editor, until its cat has moved", cost(scratch)];
  yield [
    "The editor, until a humanoid has",
    `${cost(editor)}, ${share(editor, scratch)} of Scratch's time`,
  ];
  yield ["The player", `${cost(player)}, ${share(player, editor)} of the editor's time`];
}
