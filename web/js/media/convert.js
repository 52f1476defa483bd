// The browser's share of making a dropped photograph or recording small.

const QUALITY = 0.85;

/** @param {ImageData} pixels */
function isOpaque({ data }) {
  for (let at = 3; at < data.length; at += 4) if (data[at] < 255) return false;
  return true;
}

/**
 * Gives the ending for its name, and its bytes.
 * @param {Blob} file
 * @param {number} longest The most pixels along a side.
 */
export async function compressPicture(file, longest) {
  // An image element turns a photograph the way that its camera noted.
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) =>
    Math.max(Math.round(side * scale), 1),
  );
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  // Safari cannot write WebP, and gives a PNG instead.
  const type = isOpaque(context.getImageData(0, 0, width, height)) ? "image/jpeg" : "image/webp";
  /** @type {Blob | null} */
  const blob = await new Promise((made) => canvas.toBlob(made, type, QUALITY));
  if (!blob) return [];
  const ending = blob.type.replace("image/", "").replace("jpeg", "jpg");
  return [ending, new Uint8Array(await blob.arrayBuffer())];
}

/**
 * In one channel.
 * @param {ArrayBuffer} file
 * @param {number} rate
 */
export async function decodeSound(file, rate) {
  const buffer = await new OfflineAudioContext(1, 1, rate).decodeAudioData(file);
  const mixed = new Float32Array(buffer.length);
  const count = buffer.numberOfChannels;
  for (let channel = 0; channel < count; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let at = 0; at < mixed.length; at++) mixed[at] += samples[at] / count;
  }
  return mixed;
}
