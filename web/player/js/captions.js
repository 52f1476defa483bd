// Bubbles, the title, scores and the chart, as text in the page. The wasm lays them out, as the
// editor does.

import { element } from "../../js/cover.js";
import { lineWidth, paragraph, usualFont } from "../../js/pictures.js";
import { matchChildren, place, setAttribute, setParagraphs, setText } from "./dom.js";

/** @import { Captions, Chart, Face, Figure, Page, Plate, Typesetter } from "runaway-web-player" */

/** Past this many, the texts that have been set are forgotten. */
const MOST_REMEMBERED = 500;

/** @type {Map<string, ReturnType<typeof paragraph>>} */
const remembered = new Map();

/**
 * @param {string} words
 * @param {Face} face
 * @param {number} size
 * @param {number} width
 */
function oneLine(words, face, size, width) {
  const font = face === "value" ? usualFont(size).replace("500", "700") : usualFont(size);
  const line = words.replace(/\s/g, " ");
  const lineHeight = Math.round(size * 1.35);
  const room = { width: Math.min(Math.ceil(lineWidth(line, font)), width), height: lineHeight };
  return { font, lines: [line], lineHeight, room };
}

/** @type {typeof oneLine} */
function set(words, face, size, width) {
  const key = `${face} ${size} ${width} ${words}`;
  const wraps = face === "bubble" || face === "title" || face === "button";
  const found =
    remembered.get(key) ??
    (wraps ? paragraph(words, size, width) : oneLine(words, face, size, width));
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  remembered.set(key, found);
  return found;
}

/** @type {Typesetter} */
const typesetter = {
  measure(words, face, size, width) {
    const { room } = set(words, face, size, width);
    return Float32Array.of(room.width, room.height);
  },
};

/**
 * The buttons and keys that may lie over the picture.
 * @param {DOMRect} picture
 */
function keepClear(picture) {
  const shown = [...document.querySelectorAll(".over")].filter(
    (button) => button.clientHeight > 0 && getComputedStyle(button).visibility === "visible",
  );
  return shown.flatMap((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x - picture.x, y - picture.y, width, height];
  });
}

/**
 * Puts an element in a plate's place, with the plate's words in it.
 * @param {HTMLElement} target
 * @param {Plate} plate
 */
export function showPlate(target, { rect, radius, words, face, size, width, colour = "" }) {
  const { font, lines, lineHeight, room } = set(words, face, size, width);
  const text = target.querySelector("span") ?? target.appendChild(document.createElement("span"));
  place(target, rect);
  setAttribute(target, "class", face);
  target.style.borderRadius = `${radius}px`;
  setAttribute(text, "dir", "auto");
  setText(text, lines.join("\n"));
  Object.assign(text.style, {
    font,
    color: colour,
    lineHeight: `${lineHeight}px`,
    maxWidth: `${room.width + 1}px`,
  });
}

/** @param {Chart | null} chart */
function showChart(chart) {
  element("chart").hidden = !chart;
  if (!chart) return;
  place(element("card"), chart.rect);
  setAttribute(element("axes"), "d", chart.axes);
  [...element("lines").children].forEach((line, index) => {
    const [path, colour] = chart.lines[index] ?? ["", "none"];
    setAttribute(line, "d", path);
    setAttribute(line, "stroke", colour);
  });
}

/**
 * Gives them too, for the controls that are among them.
 * @param {Page} page
 */
export function showCaptions(page) {
  const picture = element("picture").getBoundingClientRect();
  const buttons = Float32Array.from(keepClear(picture));
  /** @type {Captions} */
  const captions = JSON.parse(page.captions(picture.width, picture.height, buttons, typesetter));
  const { plates, tails, spoken, scores, chart, pointer } = captions;
  showChart(chart);
  const all = plates.concat(chart?.labels ?? []);
  for (const [target, plate] of matchChildren(element("plates"), all)) showPlate(target, plate);
  setAttribute(element("edges"), "d", tails);
  setAttribute(element("tails"), "d", tails);
  const cursor = element("cursor");
  cursor.hidden = !pointer;
  if (pointer) cursor.style.translate = `${pointer[0]}px ${pointer[1]}px`;
  cursor.classList.toggle("active", pointer?.[2] === true);
  setParagraphs(element("spoken"), spoken);
  setParagraphs(element("scores"), scores);
  return captions;
}

/**
 * Tells a screen reader where each character is.
 * @param {Page} page
 */
export function showFigures(page) {
  const { width, height } = element("picture").getBoundingClientRect();
  /** @type {Figure[]} */
  const figures = JSON.parse(page.figures(width, height));
  for (const [figure, { name, rect }] of matchChildren(element("figures"), figures)) {
    setAttribute(figure, "role", "img");
    setAttribute(figure, "aria-label", name);
    place(figure, rect);
  }
}
