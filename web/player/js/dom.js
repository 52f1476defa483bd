// Changes the page only where it differs, so that a screen reader hears only what is new.

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {Element} target
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(target, name, value) {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 */
export const withText = (tag, text) =>
  Object.assign(document.createElement(tag), { textContent: text });

/**
 * Leaves a paragraph for each text. Those that are there already stay.
 * @param {Element} parent
 * @param {string[]} texts
 */
export function setParagraphs(parent, texts) {
  const missing = new Set(texts);
  for (const child of [...parent.children]) {
    if (!missing.delete(child.textContent ?? "")) child.remove();
  }
  parent.append(...[...missing].map((text) => withText("p", text)));
}

/**
 * @param {HTMLElement} target
 * @param {import("runaway-web-player").Rect} rect
 */
export function place({ style }, rect) {
  [style.left, style.top, style.width, style.height] = rect.map((pixels) => `${pixels}px`);
}

/**
 * Leaves an element for each item, and gives each item with its own.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {string} tag
 * @returns {[HTMLElement, Item][]}
 */
export function matchChildren(parent, items, tag = "div") {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  while (parent.children.length < items.length) parent.append(document.createElement(tag));
  return items.map((item, index) => [/** @type {HTMLElement} */ (parent.children[index]), item]);
}
