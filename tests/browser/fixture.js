// The site and the browser that the tests of one file share, and the steps that several files take.

import { after, afterEach } from "node:test";
import { FLAGS, launch, until } from "./harness.js";

/**
 * Most pages here live for a few seconds, and would spend a quarter of their work on optimising
 * wasm that they never run again. With this, only a function that runs for long is optimised.
 */
const OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=1000000000";

/** It is tidied after each test of the file, and closed after the last. */
export async function siteForTests({ flags = [], optimisesAsUsual = false } = {}) {
  const site = await launch([...FLAGS, ...(optimisesAsUsual ? [] : [OPTIMISE_LATE]), ...flags]);
  afterEach((context) => {
    site.refused.clear();
    return site.tidy(context);
  });
  after(() => site.close());
  return site;
}

export async function fileMenu(student, name) {
  await student.press("File");
  await student.choose(name);
}

/** Waits until the service worker has all that the page needs to work offline. */
export function keptOffline({ page }) {
  return until(() =>
    page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"),
  );
}

/** The site's server drops every connection until `steps` are done. */
export async function whileUnreachable(site, steps) {
  const refuse = (socket) => socket.destroy();
  site.server.on("connection", refuse).closeAllConnections();
  try {
    await steps();
  } finally {
    site.server.off("connection", refuse);
  }
}
