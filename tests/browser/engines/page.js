// As much of Playwright's `Page` as a `Student` uses, over WebDriver. Playwright drives only its
// own builds of WebKit and Firefox, and these tests use the system's.

import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { Key } from "selenium-webdriver";
import { until } from "../harness.js";

const KEYS = { Enter: Key.RETURN, Backspace: Key.BACK_SPACE };

/** Runs in the page. Each step narrows down what the last one found. */
function locate(steps) {
  const isLike = (text, { name, pattern }) =>
    pattern ? new RegExp(pattern).test(text) : text.includes(name);
  const narrow = (found, step) => {
    if ("index" in step) return found.slice(step.index, step.index + 1);
    const inside = found.flatMap((root) => [...root.querySelectorAll(step.selector)]);
    return inside.filter((element) => {
      if (!step.name && !step.pattern) return true;
      const text = step.isText ? element.firstChild?.nodeValue : element.getAttribute("aria-label");
      return step.exact && !step.pattern ? text === step.name : isLike(text ?? "", step);
    });
  };
  return steps.reduce(narrow, [document]).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  });
}

const naming = (name) => (name instanceof RegExp ? { pattern: name.source } : { name });

class Locator {
  constructor(page, steps) {
    this.page = page;
    this.steps = steps;
  }

  #then(step) {
    return new Locator(this.page, [...this.steps, step]);
  }

  #boxes() {
    return this.page.evaluate(locate, this.steps);
  }

  getByRole(role, { name, exact } = {}) {
    return this.#then({ selector: `[role="${role}"]`, exact, ...naming(name) });
  }

  getByText(text, { exact } = {}) {
    return this.#then({ selector: "*", isText: true, exact, ...naming(text) });
  }

  first() {
    return this.#then({ index: 0 });
  }

  async all() {
    return (await this.#boxes()).map((_, index) => this.#then({ index }));
  }

  async count() {
    return (await this.#boxes()).length;
  }

  async boundingBox() {
    return (await this.#boxes())[0];
  }

  waitFor({ state }) {
    const isSo = async () => {
      const box = await this.boundingBox();
      return state === "hidden" ? !box?.width : box;
    };
    return until(isSo, `${this} is ${state}`);
  }

  toString() {
    return JSON.stringify(this.steps);
  }
}

class Mouse {
  #point = { x: 0, y: 0 };

  constructor(driver) {
    this.actions = () => driver.actions({ async: true });
  }

  move(x, y) {
    this.#point = { x: Math.round(x), y: Math.round(y) };
    return this.actions()
      .move({ ...this.#point, duration: 0 })
      .perform();
  }

  down() {
    return this.actions().press().perform();
  }

  up() {
    return this.actions().release().perform();
  }

  async click(x, y) {
    await this.move(x, y);
    await this.down();
    await this.up();
  }

  wheel(across, down) {
    const { x, y } = this.#point;
    return this.actions().scroll(x, y, Math.round(across), Math.round(down)).perform();
  }
}

export class Page {
  constructor(driver) {
    this.driver = driver;
    this.mouse = new Mouse(driver);
    const type = (text) => driver.actions({ async: true }).sendKeys(text).perform();
    this.keyboard = { type, press: (key) => type(KEYS[key] ?? key) };
  }

  goto(address) {
    return this.driver.get(address);
  }

  reload() {
    return this.driver.navigate().refresh();
  }

  /** Values travel as text, since WebKit's driver refuses some that JSON allows. */
  async evaluate(action, argument) {
    const call = `(${action})(${JSON.stringify(argument)})`;
    const script = `return (async () => JSON.stringify([await ${call}]))()`;
    return JSON.parse(await this.driver.executeScript(script))[0];
  }

  locator(selector) {
    return new Locator(this, [{ selector }]);
  }

  async screenshot({ path, clip }) {
    await this.evaluate(() => window.probe.drawAll());
    const whole = Buffer.from(await this.driver.takeScreenshot(), "base64");
    await this.evaluate(() => (window.probe.draws = false));
    if (path) writeFileSync(path, whole);
    if (!clip) return whole;
    const [x, y, width, height] = [clip.x, clip.y, clip.width, clip.height].map(Math.floor);
    const part = new PNG({ width, height });
    PNG.bitblt(PNG.sync.read(whole), part, x, y, width, height, 0, 0);
    return PNG.sync.write(part);
  }
}
