// Pixels that the browser is better at making: decoded pictures, and text in any script.

const MOST_LINES = 8;

/** @param {number} width @param {number} height */
function surface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
}

/** @param {string} address @param {number} longest The most pixels along a side. */
export async function picture(address, longest = 512) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) =>
    Math.min(Math.ceil(side * scale), longest),
  );
  const context = surface(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function decodePicture(bytes) {
  const address = URL.createObjectURL(new Blob([bytes]));
  return picture(address, 1536).finally(() => URL.revokeObjectURL(address));
}

/** @param {Uint8Array} rgba @param {number} width */
export function pictureAddress(rgba, width) {
  const pixels = new ImageData(new Uint8ClampedArray(rgba), width);
  const context = surface(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas.toDataURL("image/jpeg", 0.85);
}

/** Breaks between words where it can, and between letters where it must. @param {string} text @param {(line: string) => boolean} fits */
function wrap(text, fits) {
  /** @param {string} whole @param {"word" | "grapheme"} granularity */
  const split = (whole, granularity) =>
    Array.from(
      new Intl.Segmenter(undefined, { granularity }).segment(whole),
      ({ segment }) => segment,
    );
  return text.split("\n").flatMap((paragraph) => {
    const lines = [""];
    for (const piece of split(paragraph, "word").flatMap((word) =>
      fits(word) ? [word] : split(word, "grapheme"),
    )) {
      const last = lines.length - 1;
      // Spaces and closing marks stay on the line that they end.
      if (!lines[last] || fits(lines[last] + piece) || /^[\s.,!?;:،。，！？]$/u.test(piece))
        lines[last] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trim());
  });
}

/** White text, centred and wrapped to `width` pixels. @param {string} text @param {number} size @param {number} width */
export function lettering(text, size, width) {
  const context = surface(1, 1);
  const font = `500 ${size}px Runaway, system-ui, sans-serif`;
  context.font = font;
  const lines = wrap(text, (line) => context.measureText(line).width <= width - size);
  if (lines.length > MOST_LINES) lines.splice(MOST_LINES, Infinity, "…");
  const [widest, lineHeight] = [
    Math.max(...lines.map((line) => context.measureText(line).width)),
    Math.round(size * 1.35),
  ];
  Object.assign(context.canvas, {
    width: Math.ceil(Math.min(widest, width)) + 2,
    height: lines.length * lineHeight,
  });

  // The first letter settles which way the text runs, as with `dir="auto"`.
  const runsLeft =
    /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u.test(
      text,
    );
  Object.assign(context, {
    font,
    fillStyle: "#fff",
    textAlign: "center",
    direction: runsLeft ? "rtl" : "ltr",
  });
  lines.forEach((line, index) =>
    context.fillText(
      line,
      context.canvas.width / 2,
      Math.round(index * lineHeight + size * 1.04),
      width,
    ),
  );
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function useFont(bytes) {
  // Our font's sign for a missing letter is blank. Outside this range, the system's font draws its own: a box.
  const unicodeRange = "U+20-17F, U+2000-22FF";
  document.fonts.add(new FontFace("Runaway", bytes.slice(), { weight: "500", unicodeRange }));
}
