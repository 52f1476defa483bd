// A class server under load, and the tutor's wall.

import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { serveClass } from "../tests/browser/class-server.js";
import { Student, until } from "../tests/browser/harness.js";
import { mean, megabytes, ms, profile, record, times } from "./measure.js";

const EDIT_MILLISECONDS = 2000;
const MEASURED_SECONDS = 60;
/** As a page does: a snapshot after so many edits, and a picture after every other one. */
const SNAPSHOT_EDITS = 100;
const PROGRAM = readFileSync("assets/examples/karate-kick.rwy", "utf8").trimEnd().split("\n");
const PICTURES = ["karate-kick", "wave"].map(
  (name) => `data:image/jpeg;base64,${readFileSync(`assets/pictures/${name}.jpg`, "base64")}`,
);

const random = (bytes) => randomBytes(bytes).toString("hex");

/** One page, which speaks the protocol and has no editor. */
class Member {
  #answers = new Map();
  #number = 0;
  hear = () => {};

  static async enter(address, kind, details) {
    const secret = random(16);
    const body = JSON.stringify({ version: 1, wish: { [kind]: { ...details, secret } } });
    const { entered } = await (
      await fetch(`${address}class/door`, { method: "POST", body })
    ).json();
    const member = Object.assign(new Member(), { address, token: `${entered.class}-${secret}` });
    member.socket = new WebSocket(`${address.replace("http", "ws")}class/socket`);
    member.socket.on("message", (text) => member.#receive(text)).on("error", () => {});
    await once(member.socket, "open");
    member.send({ hello: { version: 1, token: member.token } });
    while (!member.view) await sleep(2);
    return member;
  }

  #receive(text) {
    // Reading every picture would make this process the slow one.
    if (text.toString("latin1", 0, 10) === '{"picture"') return;
    const reply = JSON.parse(text);
    this.view = reply.view ?? this.view;
    if (reply.refused) throw new Error(JSON.stringify(reply));
    this.#answers.get(reply.done?.number)?.();
    this.#answers.delete(reply.done?.number);
    this.hear(reply);
  }

  send(request) {
    this.socket.send(JSON.stringify(request));
  }

  ask(ask) {
    this.send({ ask: { number: ++this.#number, ask } });
    return new Promise((done) => this.#answers.set(this.#number, done));
  }

  async snapshot(position) {
    const project = JSON.stringify({ format: 1, name: random(4), program: PROGRAM });
    const blame = JSON.stringify({ format: 1, position, records: [] });
    const body = JSON.stringify({ format: 1, project, blame, past: { refused: [], changes: [] } });
    const root = createHash("sha256").update(body).digest("hex");
    const headers = { authorization: `Bearer ${this.token}` };
    await fetch(`${this.address}class/files/${root}`, { method: "PUT", headers, body });
    return { root, files: [] };
  }

  async begin() {
    Object.assign(this, { work: random(8), edits: 0, sent: new Map() });
    const begin = {
      work: this.work,
      name: "Kick",
      snapshot: await this.snapshot(0),
      is_kept: true,
    };
    await this.ask({ begin });
    await this.ask({ follow: { work: this.work } });
    const lesson = { title: "Loops", step: 2, steps: 5, is_passed: false, failures: 0 };
    this.send({ signal: { status: { title: "Kick", lesson, active: Date.now() } } });
    this.send({ signal: { picture: PICTURES[0] } });
  }

  /** Adds a block, and deletes it the next time, until `run.isOver`. */
  async keepEditing(run) {
    const { work } = this;
    const firstSnapshot = Math.floor(Math.random() * SNAPSHOT_EDITS);
    await sleep(Math.random() * EDIT_MILLISECONDS);
    while (!run.isOver) {
      const next = sleep(EDIT_MILLISECONDS);
      const sequence = ++this.edits;
      const at = { parents: [null], after: [], before: [] };
      const op =
        sequence % 2
          ? { insert: { at, rows: [[[1, sequence], 0, "wait(0.5)"]] } }
          : { remove: { blocks: [[1, sequence - 1]], inside: [] } };
      const message = JSON.stringify({ format: 1, author: 1, sequence, kind: "edit", ops: [op] });
      this.sent.set(message, performance.now());
      await this.ask({ edit: { work, messages: [message] } });
      if (sequence % 2 === 0) {
        this.send({ signal: { picture: PICTURES[(sequence / 2) % 2] } });
        if (sequence % SNAPSHOT_EDITS === firstSnapshot - (firstSnapshot % 2)) {
          const snapshot = await this.snapshot(sequence);
          await this.ask({ snapshot: { work, position: sequence, name: "Kick", snapshot } });
        }
      }
      await next;
    }
  }
}

async function enrol(address, code, count) {
  const students = [];
  for (let number = 1; number <= count; number++) {
    const student = await Member.enter(address, "join", { code, name: `Student ${number}` });
    await student.begin();
    students.push(student);
  }
  return students;
}

/** The seconds of CPU that a process has used, and the most memory that it has had. Linux only. */
function usage({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  const kilobytes = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1];
  return { seconds: (Number(user) + Number(system)) / 100, bytes: kilobytes * 1024 };
}

async function load(classes) {
  const server = await serveClass();
  const [run, everyone, editing] = [{ isOver: false }, [], []];
  let delays = [];
  const open = async () => {
    const tutor = await Member.enter(server.address, "start", { name: "Year 8", password: "" });
    const students = await enrol(server.address, tutor.view.code, 30);
    const byWork = new Map(students.map((student) => [student.work, student.sent]));
    tutor.hear = ({ log }) => {
      for (const { message } of log?.entries ?? []) {
        delays.push(performance.now() - byWork.get(log.work).get(message));
        byWork.get(log.work).delete(message);
      }
    };
    for (const { work } of students) await tutor.ask({ follow: { work } });
    everyone.push(tutor, ...students);
  };
  for (let opened = 0; opened < classes; opened += 10)
    await Promise.all(Array.from({ length: 10 }, open));
  for (const member of everyone) if (member.work) editing.push(member.keepEditing(run));

  await sleep(5000);
  delays = [];
  const before = usage(server.process);
  await sleep(MEASURED_SECONDS * 1000);
  const [{ seconds, bytes }, sorted] = [usage(server.process), delays.toSorted((a, b) => a - b)];
  run.isOver = true;
  await Promise.all(editing);
  await server.close();
  for (const { socket } of everyone) socket.terminate();
  const share = (part) => sorted[Math.floor(sorted.length * part)];
  const cores = (seconds - before.seconds) / MEASURED_SECONDS;
  return { cores, bytes, edits: sorted.length, median: share(0.5), slow: share(0.99) };
}

export async function* district() {
  const results = [];
  for (const classes of [10, 100]) {
    const { cores, bytes, edits, median, slow } = (results[classes] = await load(classes));
    yield [
      `${classes} classes of 30, ${edits} edits in ${MEASURED_SECONDS} s`,
      `${megabytes(bytes, 0)} at most, ${(100 * cores).toFixed(1)}% of a core; ` +
        `to the tutor in ${ms(median)}, and in ${ms(slow)} for 99 in 100`,
    ];
  }
  yield ["Ten times the students", `${times(results[100].cores, results[10].cores)} the CPU`];
}

/** The pointer keeps moving, so that every frame is painted. */
async function frameCost(tutor, place) {
  const wiggle = async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      await tutor.page.mouse.move(place.x + (frame % 2), place.y);
      await tutor.frames(1);
    }
  };
  await wiggle(120);
  return mean(await record(tutor, () => wiggle(400)), "cost");
}

export async function* wall(site) {
  const server = await serveClass();
  site.others.add(server.address);
  const page = await (await profile(site)).newPage();
  const address = `${server.address}?test&open=assets/examples/karate-kick.rwy`;
  const tutor = await new Student(page).visit(`${address}&a11y`);
  await tutor.press("Class", "I am the tutor", "Start a class");
  const report = () => page.evaluate(() => window.runaway.class());
  const code = await until(async () => (await report())?.code);
  const button = await tutor.point(tutor.button("Class"));

  // As most have it, without the accessibility mirror.
  await tutor.visit(address);
  const quiet = { x: 300, y: 6 };
  const ordinary = await frameCost(tutor, quiet);
  const [students, run] = [await enrol(server.address, code, 40), { isOver: false }];
  const editing = students.map((student) => student.keepEditing(run));
  await tutor.click(button);
  await until(async () => (await report()).students.filter(({ text }) => text).length === 40);
  const cost = await frameCost(tutor, quiet);
  await tutor.shot("wall-of-40");
  run.isOver = true;
  await Promise.all(editing);
  await server.close();
  yield [
    "A frame of the wall, with 40 students editing",
    `${ms(cost)}, which is ${times(cost, ordinary)} the ${ms(ordinary)} of an ordinary frame`,
  ];
}
