// What an encoder has put out, and the pieces that both kinds of file are built from.

export const SAMPLE_RATE = 48_000;

/** @typedef {{ width: number, height: number, rate: number, pictures: Track, sounds: Track }} Movie */
/** Nested lists of bytes. The frames are blobs, which a browser can keep on disk. @typedef {Uint8Array<ArrayBuffer> | Blob | Pieces} Piece */
/** @typedef {{ [index: number]: Piece, length: number }} Pieces */

export class Track {
  /** @type {{ data: Blob, isKey: boolean, microseconds: number }[]} */
  samples = [];
  /** What a decoder must be told first. */
  description = new Uint8Array();
  /** @type {VideoColorSpaceInit | undefined} */
  colours;

  /** @param {string} codec */
  constructor(codec) {
    this.codec = codec;
  }

  /** @param {EncodedVideoChunk | EncodedAudioChunk} chunk @param {{ description?: AllowSharedBufferSource, colorSpace?: VideoColorSpaceInit }} [config] */
  add(chunk, config) {
    const [data, given] = [new Uint8Array(chunk.byteLength), config?.description];
    chunk.copyTo(data);
    this.samples.push({
      data: new Blob([data]),
      isKey: chunk.type === "key",
      microseconds: chunk.duration ?? 0,
    });
    this.colours ??= config?.colorSpace;
    if (given)
      this.description = (
        ArrayBuffer.isView(given)
          ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
          : new Uint8Array(given)
      ).slice();
  }

  /** For sound: how many samples each packet has. */
  get packetLength() {
    return this.codec === "opus"
      ? Math.round((this.samples[0].microseconds * SAMPLE_RATE) / 1e6)
      : 1024;
  }

  /** For sound: the samples of silence that the encoder put first. Only Opus says. */
  get lead() {
    return this.codec === "opus" && this.description.length >= 12
      ? this.description[10] | (this.description[11] << 8)
      : 0;
  }

  /** For pictures: the primaries, the transfer and the matrix as H.273 numbers them, and whether the range is full. */
  get colourCodes() {
    /** @type {Record<string, number>} */
    const codes = { bt709: 1, bt470bg: 5, smpte170m: 6, "iec61966-2-1": 13 };
    const { primaries, transfer, matrix, fullRange } = this.colours ?? {};
    return [
      ...[primaries, transfer, matrix].map((name) => codes[name ?? ""] ?? 2),
      Number(fullRange ?? false),
    ];
  }
}

/** Each of `numbers` in `width` bytes, the high one first. @param {number} width @param {number[]} numbers */
export function whole(width, numbers) {
  return Uint8Array.from(
    { length: width * numbers.length },
    (_, at) => (numbers[Math.floor(at / width)] / 256 ** (width - 1 - (at % width))) % 256,
  );
}

/** @param {string} words */
export const text = (words) => new TextEncoder().encode(words);

/** @param {Piece} piece @returns {number} */
export const size = (piece) =>
  piece instanceof Blob
    ? piece.size
    : piece instanceof Uint8Array
      ? piece.length
      : Array.from(piece, size).reduce((sum, own) => sum + own, 0);

/** @param {Piece} piece @returns {BlobPart[]} */
export const flat = (piece) =>
  piece instanceof Blob || piece instanceof Uint8Array ? [piece] : Array.from(piece).flatMap(flat);
