// Chooses a language, fetches its message catalogues, and reads the page's own few lines from them.

import { preference } from "./preferences.js";

/** @type {Map<string, string>} */
const words = new Map();

/** @param {string} key */
export const word = (key) => words.get(key) ?? "…";

/** @param {string} path */
async function text(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  return response.text();
}

/**
 * English comes first, for any message that the other lacks.
 * @param {string} language
 */
export async function loadWords(language) {
  const codes = [...new Set(["en", language])];
  const catalogues = await Promise.all(codes.map((code) => text(`assets/words/${code}.ftl`)));
  const messages = catalogues.join("\n").matchAll(/^(page-[\w-]+) = (.*)$/gm);
  for (const [, key, line] of messages) words.set(key, line);
  document.documentElement.lang = language;
  return catalogues;
}

/**
 * The first that the site has of: the address's language, the one that was chosen here, and the
 * browser's.
 */
export async function loadFirstWords() {
  const tags = [
    new URLSearchParams(location.search).get("lang"),
    preference("language"),
    ...navigator.languages,
  ];
  const wanted = tags.flatMap((tag) =>
    tag ? [tag.toLowerCase(), tag.toLowerCase().split("-")[0]] : [],
  );
  try {
    /** @type {{ languages: [code: string, name: string][] }} */
    const { languages } = JSON.parse(await text("assets/index.json"));
    const matches = wanted.flatMap((tag) =>
      languages.filter(([code]) => code.toLowerCase() === tag),
    );
    const language = matches[0]?.[0] ?? "en";
    return { language, catalogues: await loadWords(language) };
  } catch {
    return { language: "en", catalogues: await loadWords("en").catch(() => []) };
  }
}
