// Working with no network, being updated, and being served by the command line.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { COMMAND } from "./command-line.js";
import { keptOffline, siteForTests, whileUnreachable } from "./fixture.js";
import { SITE, Student, until } from "./harness.js";
import { watch } from "./viewer.js";

const site = await siteForTests();

test("after one visit, the page reloads with the network off, with models and lessons that were never opened", async () => {
  site.headers.set("x-frame-options", "SAMEORIGIN");
  const student = await site.open({ serviceWorkers: "allow" });
  await keptOffline(student);
  site.headers.clear();
  const { installabilityErrors } = await (
    await student.page.context().newCDPSession(student.page)
  ).send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  await whileUnreachable(site, async () => {
    await student.page.context().setOffline(true);
    await student.visit();
    const header = await student.page.evaluate(async () =>
      (await fetch("./")).headers.get("x-frame-options"),
    );
    assert.equal(header, "SAMEORIGIN", "the host's headers are kept");
    await student.press("Lessons", "2.2 Keep going");
    await until(async () => (await student.sample()).parts["sid.left_leg_1"]);
    await student.press("Settings");
    await student.click(student.find("menuitemradio", "Français"));
    await student.box(student.button("Fichier"));
    const film = await student.page.evaluate(async () =>
      Object.keys(await import("./js/film/film.js")),
    );
    assert.deepEqual(film, ["startFilm"], "the video library was kept too");
    const viewer = await watch(site, "add sid = spider()\nsid.yaw(90)\n", {
      profile: student.page.context(),
      query: "&lang=en",
    });
    assert.equal((await viewer.playToEnd()).parts.sid.angles[0], 90, "and so was the player");
  });
  assert.deepEqual(student.errors, []);
});

test("someone who only watches is sent neither a service worker nor the editor", async () => {
  const profile = await site.profile({ serviceWorkers: "allow" });
  site.served.clear();
  // The editor would have registered its worker well before this ends.
  const viewer = await watch(site, "wait(7)\n", { profile });
  await viewer.playToEnd();
  assert.deepEqual(
    await viewer.page.evaluate(() => navigator.serviceWorker.getRegistrations()),
    [],
  );
  const editors = [...site.served.keys()].filter((path) => /runaway-web|offline|host/.test(path));
  assert.deepEqual(editors, []);
});

test("an update waits for every tab to close, and one that is only half there is not taken", async () => {
  const next = mkdtempSync(join(tmpdir(), "runaway-"));
  cpSync(SITE, next, { recursive: true });
  const changed = ["/assets/examples/wave.rwy", "/page.css"];
  changed.forEach((path) =>
    appendFileSync(next + path, path.endsWith("css") ? "/* new */" : "# new"),
  );
  execFileSync(COMMAND, ["model", "list", next]);
  const publish = (path) => site.files.set(path, readFileSync(next + path));

  const profile = await site.profile({ serviceWorkers: "allow" });
  let student = await site.open({ profile });
  await keptOffline(student);
  const areNew = () =>
    student.page.evaluate(
      (paths) =>
        Promise.all(
          paths.map(async (path) => /new( \*\/)?$/.test(await (await fetch(`.${path}`)).text())),
        ),
      changed,
    );
  const update = () =>
    student.page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting;
      while (worker.state === "installing")
        await new Promise((later) => (worker.onstatechange = later));
      return worker.state;
    });
  ["/files.js", changed[0]].forEach(publish);
  assert.equal(await update(), "redundant");
  publish(changed[1]);
  site.served.clear();
  assert.equal(await update(), "installed");
  assert.ok(!site.served.has("/runaway-web_bg.wasm"), "only what has changed is fetched");
  await student.visit();
  assert.deepEqual(await areNew(), [false, false]);

  await until(async () => {
    await student.page.close();
    await new Promise((later) => setTimeout(later, 500));
    student = await site.open({ profile });
    const found = await areNew();
    assert.equal(found[0], found[1]);
    return found[0];
  });
  site.files.clear();
  rmSync(next, { recursive: true });
});

/** A browser gives no way to hold two updates at this moment, so the worker runs alone here. */
async function keptAfterActivating(registration) {
  const kept = new Set(["another version's file"]);
  const cache = {
    keys: async () => [...kept].map((url) => ({ url })),
    delete: async ({ url }) => kept.delete(url),
  };
  const listeners = {};
  const self = {
    FILES: {},
    registration: { scope: site.address, ...registration },
    clients: { claim() {} },
    addEventListener: (type, listener) => (listeners[type] = listener),
  };
  const globals = { self, importScripts() {}, caches: { open: async () => cache } };
  runInNewContext(readFileSync(join(SITE, "offline.js"), "utf8"), globals);
  await new Promise((waitUntil) => listeners.activate({ waitUntil }));
  return kept.size;
}

test("a worker clears out old files, but not while a newer worker may need them", async () => {
  assert.equal(await keptAfterActivating({}), 0);
  assert.equal(await keptAfterActivating({ installing: {} }), 1);
  assert.equal(await keptAfterActivating({ waiting: {} }), 1);
});

test("runaway serve serves the editor", async () => {
  const server = spawn(COMMAND, ["serve", "--port", "0", "--site", SITE]);
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
    // As a browser does, this keeps each connection open unless it is told not to.
    const agent = new Agent({ keepAlive: true });
    let answers = 0;
    for (let count = 0; count < 12; count++) {
      get(address, { agent }, (response) => response.resume().on("end", () => answers++));
    }
    await until(() => answers === 12, "connections that arrive together are all answered");

    site.others.add(address);
    const student = await new Student(await (await site.profile()).newPage()).visit(
      `${address}?a11y&test&open=assets/examples/wave.rwy`,
    );
    assert.ok((await student.playToEnd()).time > 0);
  } finally {
    server.kill();
  }
});
