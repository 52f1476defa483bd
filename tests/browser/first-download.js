// What a first visit fetches before a humanoid is drawn and has played a command.

import { until } from "./harness.js";
import { watch } from "./viewer.js";

const WAVE = 'add ada = humanoid()\n\nada.yaw(90, seconds=1)\nada.say("Hello", seconds=0.2)\n';

/** Gives each file's content by its path. */
export async function firstDownload(site) {
  site.served.clear();
  const student = await site.open();
  await student.press("Humanoid");
  await student.click(await student.command(/^yaw/));
  await student.playToEnd();
  return new Map(site.served);
}

/** The same for a share link. */
export async function firstDownloadOfLink(site, options) {
  site.served.clear();
  const viewer = await watch(site, WAVE, options);
  await viewer.click(viewer.frame.locator("#play"));
  await until(async () => (await viewer.sample()).time >= 1.2);
  await viewer.page.close();
  return new Map(site.served);
}
