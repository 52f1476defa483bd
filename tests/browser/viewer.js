// Drives the player as its audience would. Its controls are the page's own, so there is no mirror.

import { deflateSync } from "node:zlib";
import { Student, until } from "./harness.js";

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** What follows the `#` of a link to this program, written as docs/schools/formats.md describes it. */
export function fragment(program, rest = {}) {
  const project = { format: 1, program: program.trimEnd().split("\n"), ...rest };
  return `project=${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

/** Follows a link to `program`, in a profile of its own. */
export async function watch(site, program, { query = "", project, profile, ...options } = {}) {
  const page = await (profile ?? (await site.profile(options))).newPage();
  return new Viewer(page).visit(`${site.address}?test${query}#${fragment(program, project)}`);
}

export class Viewer extends Student {
  /** `frame` is the one that the player is in, if that is not the whole page. */
  constructor(page, frame = page) {
    super(page);
    this.frame = frame;
  }

  find(role, name) {
    return this.frame.getByRole(role, { name, exact: true });
  }

  get stage() {
    return this.frame.locator("#stage");
  }

  sees(words) {
    return this.frame.getByText(words).first().waitFor({ state: "attached" });
  }

  sample() {
    return this.frame.evaluate(() => window.runaway.sample());
  }

  /** Waits until a variable has this value. */
  has(name, value) {
    const look = async () => (await this.sample()).variables[name] === value;
    return until(look, `${name} is ${value}`);
  }
}
