// What the user has chosen: in Runaway, and for every page.

/**
 * Settings are a convenience, so storage that refuses them is no fault.
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export function preference(key) {
  const name = `runaway.${key}`;
  return ifAllowed(() => sessionStorage.getItem(name) ?? localStorage.getItem(name)) ?? undefined;
}

/**
 * @param {string} key
 * @param {string} value
 */
export function setPreference(key, value) {
  // Each tab has its own project. All else is the same in every tab.
  if (key === "project") ifAllowed(() => sessionStorage.setItem(`runaway.${key}`, value));
  ifAllowed(() => localStorage.setItem(`runaway.${key}`, value));
}

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const moreContrast = matchMedia("(forced-colors: active), (prefers-contrast: more)");
const dark = matchMedia("(prefers-color-scheme: dark)");

export const prefersLessMotion = () => lessMotion.matches;

/** @type {Uint8Array | undefined} */
let colors;

/** The red, green and blue of the page, of its text and of its links, if those are to be used. */
export function forcedColors() {
  /** @param {string} name */
  const channels = (name) => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = name;
    const found = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
    probe.remove();
    return found.slice(0, 3).map(Number);
  };
  if (!moreContrast.matches) return undefined;
  colors ??= Uint8Array.from(["Canvas", "CanvasText", "LinkText"].flatMap(channels));
  return colors;
}

/** @param {() => void} changed */
export function watchPreferences(changed) {
  for (const query of [lessMotion, moreContrast, dark]) {
    query.addEventListener("change", () => {
      colors = undefined;
      changed();
    });
  }
}
