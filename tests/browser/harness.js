// Serves the built site, and drives it in Chromium as a student would: it finds things by their names in the
// accessibility mirror, then presses the canvas where they are.

import assert from "node:assert/strict";
import { mkdir, readFile } from "node:fs/promises";
import { chromium } from "playwright-core";
import { serveSite } from "./server.js";

export { SITE } from "./server.js";

export const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];
/** How long anything may take to come true. Software graphics on a busy machine are slow. */
const PATIENCE = Number(process.env.RUNAWAY_PATIENCE ?? 90) * 1000;

/** Software graphics take most of a test's time. So little is drawn, unless someone means to look at the screenshots. */
const IS_WATCHED = Boolean(process.env.RUNAWAY_SHOTS);
const [RATIO, QUALITY] = IS_WATCHED ? [1, "best"] : [0.5, "fastest"];

/** Runs in the page. Every other call of WebGL still goes through. */
function skipDrawing() {
  for (const name of [
    "drawArrays",
    "drawArraysInstanced",
    "drawElements",
    "drawElementsInstanced",
    "blitFramebuffer",
    "clear",
  ]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
}

/** Starts a server and a browser. */
export async function launch(flags = FLAGS) {
  /** What pages have done that they must not: broken their policy, or asked for anything outside the site. */
  const trespasses = [];
  const { origin, ...host } = await serveSite();
  const { address, files, server } = host;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: flags,
  });
  return {
    ...host,
    /** The addresses of servers that a test has started itself. */
    others: new Set(),
    version: browser.version(),
    /** A test that looks at pixels sets this first. */
    draws: IS_WATCHED,
    /** A browser profile of its own, with nothing stored but these preferences. */
    async profile(options, preferences = { quality: QUALITY }) {
      const localStorage = Object.entries(preferences).map(([name, value]) => ({
        name: `runaway.${name}`,
        value,
      }));
      const storageState = { cookies: [], origins: [{ origin, localStorage }] };
      const made = await browser.newContext({
        viewport: { width: 1366, height: 768 },
        deviceScaleFactor: RATIO,
        serviceWorkers: "block",
        storageState,
        ...options,
      });
      made.on(
        "console",
        (message) =>
          /Content.Security.Policy/i.test(message.text()) && trespasses.push(message.text()),
      );
      made.on(
        "request",
        (request) =>
          /^https?:/.test(request.url()) &&
          ![address, ...this.others].some((own) => request.url().startsWith(own)) &&
          trespasses.push(request.url()),
      );
      if (!this.draws) await made.addInitScript(skipDrawing);
      return made;
    },
    /** Opens the editor, on `program` if one is given. */
    async open({ program, query = "", profile, mirror = true, ...options } = {}) {
      const name = `program-${files.size}.rwy`;
      if (program !== undefined) files.set(`/${name}`, program);
      const page = await (profile ?? (await this.profile(options))).newPage();
      return new Student(page).visit(
        `${address}?${mirror ? "a11y&" : ""}test${program === undefined ? "" : `&open=${name}`}${query}`,
      );
    },
    /** Keeps a picture of how a test ended, and closes every profile so that its pages do not slow the next test. */
    async tidy({ name }) {
      const last = browser
        .contexts()
        .flatMap((profile) => profile.pages())
        .at(-1);
      if (this.draws)
        await last
          ?.screenshot({
            caret: "initial",
            path: `target/shots/end/${name.slice(0, 24).replace(/\W+/g, "-")}.png`,
            timeout: 5000,
          })
          .catch(() => {});
      this.draws = IS_WATCHED;
      await Promise.all(browser.contexts().map((profile) => profile.close()));
      assert.deepEqual(trespasses.splice(0), []);
    },
    async close() {
      await browser.close();
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Waits until `look` gives something true, and gives that. */
export async function until(look, what = String(look)) {
  for (
    const deadline = Date.now() + PATIENCE;
    ;
    await new Promise((later) => setTimeout(later, 40))
  ) {
    const found = await look();
    if (found) return found;
    assert.ok(Date.now() < deadline, `never came true: ${what}`);
  }
}

export class Student {
  constructor(page) {
    this.page = page;
    this.errors = [];
    // Under WebDriver, engines/probe.js notes the errors, and `until` does all of the waiting.
    page.setDefaultTimeout?.(PATIENCE);
    page.on?.("pageerror", (error) => this.errors.push(String(error)));
  }

  async visit(address) {
    await (address ? this.page.goto(address) : this.page.reload());
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames(3);
    return this;
  }

  frames(count = 2) {
    return this.page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The elements of the mirror with this role and name, inside the region or row `within` if one is given. */
  find(role, name, within) {
    const root =
      typeof within === "string"
        ? this.find("region", within)
        : (within ?? this.page.locator("#mirror"));
    if (role === "text") return root.getByText(name, { exact: true });
    return root.getByRole(role, { name, exact: true });
  }

  button(name, within) {
    return this.find("button", name, within).first();
  }

  block(name) {
    return this.find("treeitem", name, "Program").first();
  }

  /** A slot of the block that `row` finds. */
  async slot(row, name) {
    const { y, height } = await this.box(row);
    return until(async () => {
      for (const slot of await this.find("button", name, "Program").all()) {
        const box = await slot.boundingBox();
        if (box && box.y >= y && box.y < y + height) return slot;
      }
    }, `a slot ${name}`);
  }

  /** Where something is, once it has stopped moving. */
  async box(target) {
    await target.waitFor({ state: "attached" });
    let before;
    return until(async () => {
      const box = await target.boundingBox();
      if (box && JSON.stringify(box) === before) return box;
      before = JSON.stringify(box);
      await this.frames(1);
    }, `${target} holds still`);
  }

  /** A point of `target`, by shares of its width and height. A point is given back as it is. */
  async point(target, across = 0.5, down = 0.5) {
    if ("x" in target) return target;
    const box = await this.box(target);
    return { x: box.x + box.width * across, y: box.y + box.height * down };
  }

  /** The left edge of a block, where there is no slot. */
  async edge(row, down = 0.5) {
    const box = await this.box(row);
    return { x: box.x + 5, y: box.y + box.height * down };
  }

  async click(target, options) {
    const { x, y } = await this.point(target);
    await this.page.mouse.move(x, y);
    await this.frames(1);
    await this.page.mouse.click(x, y, options);
    await this.frames(3);
  }

  async press(...names) {
    for (const name of names) await this.click(this.button(name));
  }

  /** Picks a row of the open menu, scrolling to it if need be. */
  async choose(name) {
    const row = this.find("menuitem", name).first();
    const menu = this.page.locator("#mirror").getByRole("menu");
    if (await row.waitFor({ state: "attached" }).then(() => menu.count()))
      await this.scrollTo(row, menu.first());
    await this.click(row);
  }

  /** Turns the wheel over `list` until `target` is inside it, and gives `target`. */
  async scrollTo(target, list) {
    await until(async () => {
      const [box, room] = [await this.box(target), await this.box(list)];
      const beyond =
        Math.max(box.y + box.height - (room.y + room.height), 0) - Math.max(room.y - box.y, 0);
      if (Math.abs(beyond) < 2) return true;
      await this.page.mouse.move(room.x + room.width - 20, room.y + room.height - 20);
      await this.page.mouse.wheel(0, beyond + Math.sign(beyond) * 50);
      await this.frames(6);
    }, `${target} scrolls into view`);
    return target;
  }

  /** A block of the selected part's palette. */
  command(name) {
    return this.scrollTo(this.button(name, "Commands"), this.find("region", "Commands"));
  }

  async carry(from, to) {
    const [start, end] = [await this.point(from), await this.point(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.frames(1);
    await this.page.mouse.down();
    for (const share of [0, 0.3, 0.7, 1]) {
      await this.page.mouse.move(
        start.x + (end.x - start.x) * share,
        start.y + (end.y - start.y) * share,
      );
      await this.frames(2);
    }
  }

  async drag(from, to) {
    await this.carry(from, to);
    await this.page.mouse.up();
    await this.frames(3);
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  /** The name of what has the keyboard. */
  focused() {
    return this.page.evaluate(() => {
      const id = document.getElementById("editor").getAttribute("aria-activedescendant");
      return document.getElementById(id)?.ariaLabel;
    });
  }

  /** Types over the text of the field that has the keyboard, and presses Enter. */
  async enter(text) {
    await this.frames(2);
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press("Backspace"));
    await this.frames(2);
    await this.keys("Enter");
  }

  /** Touches the screen. Each point is a finger that is down afterwards. */
  async touch(type, ...points) {
    this.touches ??= await this.page.context().newCDPSession(this.page);
    await this.touches.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(({ x, y }, id) => ({ x, y, id })),
    });
    await this.frames(2);
  }

  async tap(target) {
    await this.touch("touchStart", await this.point(target));
    await this.touch("touchEnd");
    await this.frames(2);
  }

  /** Drops files, given by name, on a point of the page. */
  async drop(files, { x, y } = { x: 0, y: 0 }) {
    const encoded = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString("base64"),
    ]);
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, content] of all)
        transfer.items.add(
          new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name),
        );
      return transfer;
    }, encoded);
    await this.page.dispatchEvent("#editor", "drop", { dataTransfer, clientX: x, clientY: y });
    await this.frames(3);
  }

  text() {
    return this.page.evaluate(() => window.runaway.text());
  }

  sample() {
    return this.page.evaluate(() => window.runaway.sample());
  }

  stats() {
    return this.page.evaluate(() => window.runaway.stats());
  }

  /** Waits for something to be said anywhere in the editor. */
  sees(words) {
    return this.page.locator("#mirror").getByText(words).first().waitFor({ state: "attached" });
  }

  saved() {
    return this.find("text", "Saved").waitFor({ state: "attached" });
  }

  async playToEnd() {
    await this.press("Play");
    await this.sees("The program has finished.");
    return this.sample();
  }

  /** Presses something that downloads a file, and gives the file's name and content. */
  async download(press) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    const bytes = await readFile(await download.path());
    return { name: download.suggestedFilename(), bytes, text: String(bytes) };
  }

  /** With RUNAWAY_SHOTS, saves a screenshot in target/shots. */
  async shot(name) {
    if (!IS_WATCHED) return;
    await mkdir("target/shots", { recursive: true });
    return this.page.screenshot({ path: `target/shots/${name}.png` });
  }
}
