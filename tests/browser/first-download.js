// What a first visit fetches before a humanoid is drawn and has played a command.

/** Gives each file's content by its path. */
export async function firstDownload(site) {
  site.served.clear();
  const student = await site.open();
  await student.press("Humanoid");
  await student.click(await student.command(/^yaw/));
  await student.playToEnd();
  return new Map(site.served);
}
