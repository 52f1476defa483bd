// A live class in real pages. What is lost or refused is tested natively, in crates/cli/tests/class
// and crates/class/server/tests.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { serveClass } from "./class-server.js";
import { COMMAND } from "./command-line.js";
import { siteForTests } from "./fixture.js";
import { SITE, Student, until } from "./harness.js";
import { Viewer } from "./viewer.js";

const site = await siteForTests({
  flags: ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"],
});
const server = await serveClass();
const insecure = `http://school.test:${server.port}/`;
site.others.add(server.address).add(insecure);
after(() => server.close());

class Member extends Student {
  /** In a browser of their own. `rest` may have more of the query, and a fragment. */
  static async open(address, rest = "") {
    const profile = await site.profile({ viewport: { width: 1366, height: 657 } });
    return new this(await profile.newPage()).visit(`${address}?a11y&test${rest}`);
  }

  class() {
    return this.page.evaluate(() => window.runaway.class());
  }

  async isInside() {
    return (await this.class())?.connected;
  }

  /** That student's program, as this page has it. */
  async textOf(name) {
    return (await this.class()).students.find((student) => student.name === name)?.text;
  }

  async use(...names) {
    await this.press(...names);
  }

  async fill(name, text) {
    await this.click(this.find("textbox", name));
    await this.keys("Control+a");
    await this.page.keyboard.type(text);
    await this.frames(2);
  }

  async goHalfWay() {
    await this.click(await this.point(this.find("slider", "Timeline"), 0.45));
  }

  async startClass() {
    await this.use("Class", "I am the tutor");
    await this.fill("Name of the class", "Year 8");
    await this.use("Start a class");
    await until(() => this.isInside());
    return (await this.class()).code;
  }
}

/** One who never touches the pointer. */
class Typist extends Member {
  async reach(target) {
    await target.waitFor({ state: "attached" });
    const way = (element) => {
      const id = document.getElementById("editor").getAttribute("aria-activedescendant");
      const focused = document.getElementById(id);
      const isBefore = focused?.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
      return focused === element ? undefined : isBefore ? "Shift+Tab" : "Tab";
    };
    const key = await target.evaluate(way);
    for (let presses = 0; await target.evaluate(way); presses++) {
      assert.ok(presses < 120, `Tab never reached ${target}`);
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  async use(...names) {
    for (const name of names) {
      await this.reach(this.button(name));
      await this.keys("Enter");
    }
  }

  async fill(name, text) {
    await this.frames(4);
    await this.reach(this.find("textbox", name));
    await this.keys("Control+a");
    await this.page.keyboard.type(text);
    await this.frames(2);
  }

  async goHalfWay() {
    await this.reach(this.find("slider", "Timeline"));
    await this.keys("ArrowRight", "ArrowRight", "ArrowRight");
  }
}

/** `look` is called with each member whose page shows something new. */
async function lesson(Kind, address, look) {
  const tutor = await Kind.open(address);
  const code = await tutor.startClass();
  await tutor.use("Show the code");
  await tutor.sees(`${address}?join=${code}`);
  await look(tutor, "code");
  await tutor.keys("Escape");
  await tutor.use("Students", "Add names");
  await tutor.fill("One name on each line", "Cy");
  await tutor.use("Add to the list");

  // By the link, by the code with the nickname that is ready, and from the tutor's list.
  const [ann, bo, cy] = await Promise.all(
    [`&join=${code}`, "", `&join=${code}`].map((rest) => Kind.open(address, rest)),
  );
  await ann.sees("Year 8");
  await ann.fill("Nickname", "Ann");
  await ann.use("Join");
  await bo.use("Class");
  await bo.fill("Class code", code.toLowerCase());
  await bo.sees("Year 8");
  await bo.use("Join");
  await cy.use("Cy");
  await look(cy, "door");
  await cy.use("Join");
  for (const student of [ann, bo, cy]) await until(() => student.isInside());
  const [{ name: nickname }] = (await bo.class()).students;
  assert.match(nickname, /^\w+ \w+$/);
  assert.deepEqual((await ann.class()).students.length, 1);

  await tutor.use("Hand out", /^1\.1 /);
  await ann.sees("Step 1 of");
  await ann.use("move forward 1 m");
  const walk = await ann.text();
  assert.match(walk, /ada.move\(forward, 1\)/);
  await until(async () => (await tutor.textOf("Ann")) === walk);

  await ann.goHalfWay();
  await until(async () => (await ann.sample()).time > 0);
  const pose = await ann.sample();
  await ann.use("Ask for help");
  await tutor.use("Wall", /^Ann: Asks for help at /);
  await look(tutor, "wall");
  await tutor.use("Open at this moment");
  await until(async () => (await tutor.sample()).time === pose.time);
  assert.deepEqual(await tutor.sample(), pose);
  await ann.sees("Your tutor is looking");
  await look(ann, "helped");
  await look(tutor, "visit");

  await tutor.use("Done helping", "Wall", "Students", `Tick ${nickname}`, "Tick Cy");
  await look(tutor, "students");
  await tutor.use("Group the ticked");
  await bo.sees("Cy is here");
  await bo.use("move forward 1 m");
  await cy.use("yaw 90°, turn left");
  const agree = (pattern) =>
    until(async () => {
      const texts = await Promise.all([bo.text(), cy.text(), tutor.textOf("Cy")]);
      return new Set(texts).size === 1 && pattern.test(texts[0]);
    });
  await agree(/move[^]*yaw|yaw[^]*move/);
  await bo.sees("Cy is on this block");
  await look(bo, "together");
  await bo.keys("Control+z");
  await agree(/humanoid\(\)\s+ada.yaw\(90\)\s*$/);

  await ann.use("Hand in");
  await tutor.use("Marks");
  await tutor.sees("Passed");
  await look(tutor, "marks");
  await tutor.use("Hand back: Ann");
  await tutor.fill("Note", "<b>Well</b> done");
  await tutor.keys("Enter");
  await ann.sees("“<b>Well</b> done”");
  await ann.use("Class");
  await look(ann, "home");
  assert.deepEqual(
    [tutor, ann, bo, cy].flatMap(({ errors }) => errors),
    [],
  );
  return tutor;
}

test("a tutor and three students join, get help, edit together and hand in, and axe finds nothing", async () => {
  const found = [];
  await lesson(Member, server.address, async (member, state) => {
    await member.shot(`class-${state}`);
    if (!(await member.page.evaluate(() => "axe" in window)))
      await member.page.evaluate(axe.source);
    const { violations } = await member.page.evaluate(() => window.axe.run());
    found.push(...violations.map(({ id, nodes }) => `${state}: ${id}: ${nodes[0].html}`));
  });
  assert.deepEqual(found, []);
});

test("the same by keyboard alone, outside a secure context", async () => {
  const tutor = await lesson(Typist, insecure, async () => {});
  assert.equal(await tutor.page.evaluate(() => isSecureContext), false);
});

test("a static site can name a server, which may die, and a short link and the private link work", async () => {
  const folder = mkdtempSync(join(tmpdir(), "runaway-site-"));
  mkdirSync(join(folder, "assets/models"), { recursive: true });
  cpSync(join(SITE, "index.html"), join(folder, "index.html"));
  writeFileSync(join(folder, "settings.json"), JSON.stringify({ class: server.address }));
  execFileSync(COMMAND, ["model", "list", folder]);
  for (const name of ["index.html", "settings.json"])
    site.files.set(`/${name}`, readFileSync(join(folder, name)));
  rmSync(folder, { recursive: true });

  const tutor = await Member.open(site.address);
  const code = await tutor.startClass();
  const ann = await Member.open(site.address, `&join=${code}`);
  await ann.sees("Year 8");
  await ann.fill("Nickname", "Ann");
  await ann.keys("Enter");
  await until(() => ann.isInside());
  const noise = randomBytes(30_000).toString("base64");
  const program = ["add ada = humanoid()", "ada.yaw(45)"];
  await ann.drop({
    "a.runaway": JSON.stringify({ format: 1, program, media: { "a.bin": noise } }),
  });
  await until(async () => (await tutor.textOf("Ann"))?.includes("yaw(45)"));

  await server.kill();
  await ann.sees("Offline. Carry on");
  await ann.click(await ann.command("yaw 90°, turn left"));
  const text = await ann.text();
  await ann.visit();
  await server.start();
  await until(async () => (await tutor.textOf("Ann")) === text && (await ann.isInside()));
  assert.equal(await ann.text(), text);

  await ann.use("Share", "Make a short link");
  const short = await ann.find("textbox", "Link").textContent();
  const parent = new Viewer(await (await site.profile()).newPage());
  await parent.visit(short.replace("#", "?test#"));
  await parent.click(parent.frame.locator("#play"));
  await until(async () => (await parent.sample()).parts.ada?.angles[0] === 135);

  await tutor.use("Students", "This class");
  await tutor.choose("My private link");
  await tutor.use("Show it");
  const key = new URL(await tutor.find("textbox", "Link").textContent()).hash;
  const atHome = await Member.open(site.address, key);
  await until(async () => (await atHome.isInside()) && (await atHome.textOf("Ann")) === text);
  assert.equal(new URL(atHome.page.url()).hash, "");
});

test("with no server there is no Class, and none of its code is fetched", async () => {
  site.files.clear();
  site.served.clear();
  const student = await site.open({ query: "&join=KQM7RT" });
  await student.sees("This site has no class server");
  assert.equal(await student.button("Class").count(), 0);
  assert.ok(![...site.served.keys()].some((path) => /class|late\.wasm/.test(path)));
});
