// The plain page that stands in front of the editor while it loads, or when it cannot run.

/** @type {Map<string, string>} */
const words = new Map();

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Fetches the message catalogue, and reads the page's own few lines from it. */
export async function loadWords() {
  const catalogue = await fetch("assets/words/en.ftl").then((response) => response.text(), () => "");
  for (const [, key, text] of catalogue.matchAll(/^(page-[\w-]+) = (.*)$/gm)) words.set(key, text);
  return { language: "en", catalogues: [catalogue] };
}

/** @param {string} key */
export const word = (key) => words.get(key) ?? "…";

/** @param {string} key @param {boolean} [isLoading] */
export function cover(key, isLoading = false) {
  element("message").textContent = word(key);
  element("progress").hidden = !isLoading;
  element("buttons").replaceChildren();
  element("cover").hidden = false;
  element("cover").classList.toggle("over-editor", key === "page-drop");
}

export function uncover() {
  element("cover").hidden = true;
}

/** @param {number} share */
export function showProgress(share) {
  /** @type {HTMLProgressElement} */ (element("progress")).value = share;
}

/** @param {string} key @param {() => void} [download] */
export function offerReload(key, download) {
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => Object.assign(document.createElement("button"), { textContent: word(label), onclick });
  cover(key);
  element("mirror").replaceChildren();
  if (download) element("buttons").append(button("page-download", download));
  element("buttons").append(button("page-reload", () => location.reload()));
}
