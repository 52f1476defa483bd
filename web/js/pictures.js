// Pixels that the browser is better at making: decoded pictures, and text in any script.

const MOST_LINES = 8;
/** Spaces and closing marks stay on the line that they end. */
const CLOSING = /^[\s.,!?;:،。，！？]$/u;
const WORD = /\s|\S+/gu;
/** A letter with its marks, a flag, or emoji that are joined into one. */
const GRAPHEME = /\p{RI}{2}|.(?:\p{M}|\p{EMod}|\u200d.)*/gsu;
/** The first letter settles which way a text runs, as with `dir="auto"`. */
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/**
 * @param {number} width
 * @param {number} height
 */
function surface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  return /** @type {CanvasRenderingContext2D} */ (context);
}

/**
 * @param {string} address
 * @param {number} longest The most pixels along a side.
 */
export async function picture(address, longest = 512) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const width = Math.min(Math.ceil(image.width * scale), longest);
  const height = Math.min(Math.ceil(image.height * scale), longest);
  const context = surface(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function decodePicture(bytes) {
  const address = URL.createObjectURL(new Blob([bytes]));
  return picture(address, 1536).finally(() => URL.revokeObjectURL(address));
}

/**
 * @param {Uint8Array} rgba
 * @param {number} width
 */
export function pictureAddress(rgba, width) {
  const pixels = new ImageData(new Uint8ClampedArray(rgba), width);
  const context = surface(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas.toDataURL("image/jpeg", 0.85);
}

/**
 * @param {string} text
 * @param {"word" | "grapheme"} granularity
 */
function split(text, granularity) {
  // Firefox before 125 has none. Text with no spaces then breaks between any two letters.
  if (!Intl.Segmenter) return text.match(granularity === "word" ? WORD : GRAPHEME) ?? [];
  const segments = new Intl.Segmenter(undefined, { granularity }).segment(text);
  return Array.from(segments, ({ segment }) => segment);
}

/**
 * Breaks between words where it can, and between letters where it must.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrap(text, fits) {
  return text.split("\n").flatMap((written) => {
    const lines = [""];
    const words = split(written, "word");
    const pieces = words.flatMap((word) => (fits(word) ? [word] : split(word, "grapheme")));
    for (const piece of pieces) {
      const last = lines.length - 1;
      if (!lines[last] || fits(lines[last] + piece) || CLOSING.test(piece)) {
        lines[last] += piece;
      } else {
        lines.push(piece);
      }
    }
    return lines.map((line) => line.trim());
  });
}

/** @param {number} size */
export const usualFont = (size) => `500 ${size}px Runaway, system-ui, sans-serif`;

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/**
 * @param {string} line
 * @param {string} font
 */
export function lineWidth(line, font) {
  ruler ??= surface(1, 1);
  ruler.font = font;
  return ruler.measureText(line).width;
}

/**
 * Breaks text into lines of at most `width` pixels, and gives those and the room that they take.
 * @param {string} text
 * @param {number} size
 * @param {number} width
 */
export function paragraph(text, size, width) {
  const font = usualFont(size);
  const lines = wrap(text, (line) => lineWidth(line, font) <= width - size);
  if (lines.length > MOST_LINES) lines.splice(MOST_LINES, Infinity, "…");
  const widest = Math.max(...lines.map((line) => lineWidth(line, font)));
  const lineHeight = Math.round(size * 1.35);
  const room = { width: Math.ceil(Math.min(widest, width)) + 2, height: lines.length * lineHeight };
  return { font, lines, lineHeight, room };
}

/**
 * Text, centred and wrapped to `width` pixels.
 * @param {string} text
 * @param {number} size
 * @param {number} width
 * @param {Uint8Array} ink Its red, green and blue.
 */
export function lettering(text, size, width, ink) {
  const { font, lines, lineHeight, room } = paragraph(text, size, width);
  const context = surface(room.width, room.height);
  Object.assign(context, {
    font,
    fillStyle: `rgb(${ink})`,
    textAlign: "center",
    direction: RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr",
  });
  for (const [index, line] of lines.entries()) {
    const baseline = Math.round(index * lineHeight + size * 1.04);
    context.fillText(line, context.canvas.width / 2, baseline, width);
  }
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function useFont(bytes) {
  // Our font's sign for a missing letter is blank. Outside this range, the system's font draws its
  // own: a box.
  const unicodeRange = "U+20-17F, U+2000-22FF";
  const face = new FontFace("Runaway", bytes.slice(), { weight: "500", unicodeRange });
  document.fonts.add(face);
  return face.loaded;
}
