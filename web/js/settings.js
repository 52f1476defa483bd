// The site's own settings, which say whether it has a class server.

import { preference, setPreference } from "./preferences.js";

/**
 * The server's address, if there is one. A member of a class remembers it, so that the page can say
 * that it is offline, and connect when it can.
 */
export async function classServer() {
  const remembered = preference("class") && preference("server");
  const named = await fetch("settings.json", { cache: "no-cache" })
    .then((response) => response.json())
    .then(
      (settings) => settings.class,
      () => remembered,
    );
  if (!named) return undefined;
  setPreference("server", named);
  return new URL(String(named).replace(/\/?$/, "/"), location.href);
}

/**
 * What follows the `#` of the share link that a short one stands for. `undefined` if it has gone.
 * @param {string} fragment
 */
export async function expandShortLink(fragment) {
  const path = `class/links/${fragment.match(/=([\w-]*)/)?.[1]}`;
  const server = await classServer();
  const response = server && (await fetch(new URL(path, server)).catch(() => undefined));
  return response?.ok ? response.text() : undefined;
}
