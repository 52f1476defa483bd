// Chooses a language, fetches its message catalogues, and reads the page's own few lines from them.

import { preference } from "./preferences.js";

/** Until a catalogue arrives, only what explains why none has. */
const words = new Map([
  ["page-not-loaded", "Runaway could not be loaded. Check the connection, then reload the page."],
  [
    "page-refused",
    "The site would not send { $file }. Tell whoever looks after it: the file is missing, " +
      "or the server must be set to allow that ending.",
  ],
  ["page-file-damaged", "This file is damaged, or its end is missing. Ask for it again."],
  ["page-reload", "Reload"],
]);

export const LIST = "assets/index.json";

/** @param {string} key */
export const word = (key) => words.get(key) ?? "…";

/** The host answered, but not with one of the site's own files. Its message is the file's path. */
export class Refusal extends Error {
  /** @param {Response} response */
  static is(response) {
    return response.status === 403 || response.status === 404;
  }

  words() {
    return word("page-refused").replace("{ $file }", () => this.message);
  }
}

/** @param {string} path */
async function text(path) {
  const response = await fetch(path);
  if (Refusal.is(response)) throw new Refusal(path);
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  return response.text();
}

/**
 * Where words come from.
 * @typedef {object} Source
 * @property {typeof text} [read] Gives a file of the site.
 * @property {boolean} [isForPlayer] The player has a short catalogue of its own.
 */

/**
 * English comes first, for any message that the other lacks. The player's has those in it already.
 * @param {string} language
 * @param {Source} source
 */
export async function loadWords(language, { read = text, isForPlayer = false } = {}) {
  const paths = isForPlayer
    ? [`assets/player/${language}.ftl`]
    : [...new Set(["en", language])].map((code) => `assets/words/${code}.ftl`);
  const catalogues = await Promise.all(paths.map(read));
  // Some hosts answer for any file that they lack with their front page.
  const stray = catalogues.findIndex((catalogue) => catalogue.trimStart().startsWith("<"));
  if (stray >= 0) throw new Refusal(paths[stray]);
  useWords(language, catalogues);
  return catalogues;
}

/**
 * @param {string} language
 * @param {string[]} catalogues
 */
export function useWords(language, catalogues) {
  const messages = catalogues.join("\n").matchAll(/^(page-[\w-]+) = (.*)$/gm);
  for (const [, key, line] of messages) words.set(key, line);
  document.documentElement.lang = language;
  document.documentElement.dir = words.get("page-direction") ?? "ltr";
}

/**
 * The first that the site has of: the address's language, the one that was chosen here, and the
 * browser's. Rejects if not even English can be had. It also gives the text of the site's list.
 * @param {Source} source
 */
export async function loadFirstWords(source) {
  const { read = text } = source;
  const tags = [
    new URLSearchParams(location.search).get("lang"),
    preference("language"),
    ...navigator.languages,
  ];
  const wanted = tags.flatMap((tag) =>
    tag ? [tag.toLowerCase(), tag.toLowerCase().split("-")[0]] : [],
  );
  try {
    const list = await read(LIST);
    /** @type {{ languages: [code: string, name: string][] }} */
    const { languages } = JSON.parse(list);
    const matches = wanted.flatMap((tag) =>
      languages.filter(([code]) => code.toLowerCase() === tag),
    );
    const language = matches[0]?.[0] ?? "en";
    return { language, list, catalogues: await loadWords(language, source) };
  } catch {
    return { language: "en", catalogues: await loadWords("en", source) };
  }
}
