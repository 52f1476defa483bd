// Writes H.264, with AAC or Opus, as ISO/IEC 14496-12 lays out. The index comes first, so it plays as it downloads.

import { flat, SAMPLE_RATE, size, text, whole } from "./track.js";

/** @typedef {import("./track.js").Piece} Piece */
/** @typedef {import("./track.js").Track} Track */

/** @param {number[]} numbers */
const u8 = (...numbers) => whole(1, numbers);
/** @param {number[]} numbers */
const u16 = (...numbers) => whole(2, numbers);
/** @param {number[]} numbers */
const u32 = (...numbers) => whole(4, numbers);
/** @param {number} count */
const zeros = (count) => new Uint8Array(count);
/** @param {string} type @param {Piece[]} content @returns {Piece} */
const box = (type, ...content) => [u32(8 + size(content)), text(type), content];
/** A box that begins with its version, 0, and no flags. @param {string} type @param {Piece[]} content */
const plain = (type, ...content) => box(type, u32(0), content);
const UNTURNED = u32(0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x40000000);
const LANGUAGE_UNKNOWN = 0x55c4;

/** @param {import("./track.js").Movie} movie */
function pictureEntry({ width, height, pictures }) {
  const [primaries, transfer, matrix, isFull] = pictures.colourCodes;
  const colours = box("colr", text("nclx"), u16(primaries, transfer, matrix), u8(isFull << 7));
  return box(
    "avc1",
    zeros(6),
    u16(1),
    zeros(16),
    u16(width, height),
    u32(72 << 16, 72 << 16, 0),
    u16(1),
    zeros(32),
    u16(24, 0xffff),
    box("avcC", mendedAvc(pictures.description)),
    colours,
  );
}

/** @param {Track} sounds */
function soundEntry({ codec, description, lead }) {
  const start = [zeros(6), u16(1), zeros(8), u16(2, 16, 0, 0, SAMPLE_RATE, 0)];
  if (codec === "opus")
    return box("Opus", start, box("dOps", u8(0, 2), u16(lead), u32(SAMPLE_RATE), u16(0), u8(0)));
  /** @param {number} tag @param {Piece[]} content @returns {Piece} */
  const descriptor = (tag, ...content) => [u8(tag, size(content)), content];
  // Low-complexity AAC at 48 kHz in stereo. Some browsers describe it in a wrapper of their own.
  const config = description.length === 2 ? description : u8(0x11, 0x90);
  return box(
    "mp4a",
    start,
    plain(
      "esds",
      descriptor(
        3,
        zeros(3),
        descriptor(4, u8(0x40, 0x15), zeros(11), descriptor(5, config)),
        descriptor(6, u8(2)),
      ),
    ),
  );
}

/** @param {import("./track.js").Movie} movie */
export function mp4(movie) {
  const { width, height, rate, pictures, sounds } = movie;
  // Every time is in samples of sound, and a frame is a whole number of those.
  const [frameLength, frames] = [SAMPLE_RATE / rate, pictures.samples.length];
  const length = frames * frameLength;
  const tracks = [
    { track: pictures, step: frameLength },
    { track: sounds, step: sounds.packetLength },
  ];
  const stored = tracks.flatMap(({ track, step }, which) =>
    track.samples.map(({ data }, index) => ({
      which,
      data,
      second: Math.floor((index * step) / SAMPLE_RATE),
    })),
  );
  stored.sort((a, b) => a.second - b.second);

  /** @param {number} start Where the first sample lies in the file. */
  const index = (start) => {
    /** @type {number[][]} */
    const offsets = [[], []];
    stored.reduce(
      (offset, { which, data }) => (offsets[which].push(offset), offset + data.size),
      start,
    );
    const written = tracks.map(({ track: { samples, lead }, step }, which) => {
      const [isSound, count] = [which === 1, samples.length];
      const keys = samples.flatMap(({ isKey }, place) => (isKey ? [place + 1] : []));
      const table = box(
        "stbl",
        plain("stsd", u32(1), isSound ? soundEntry(sounds) : pictureEntry(movie)),
        plain("stts", u32(1, count, step)),
        isSound ? [] : plain("stss", u32(keys.length), whole(4, keys)),
        plain("stsc", u32(1, 1, 1, 1)),
        plain(
          "stsz",
          u32(0, count),
          whole(
            4,
            samples.map(({ data }) => data.size),
          ),
        ),
        plain("co64", u32(count), whole(8, offsets[which])),
      );
      const header = isSound ? plain("smhd", zeros(4)) : box("vmhd", u32(1), zeros(8));
      return box(
        "trak",
        box(
          "tkhd",
          u32(3, 0, 0, which + 1, 0, length),
          zeros(12),
          u16(isSound ? 0x100 : 0, 0),
          UNTURNED,
          isSound ? zeros(8) : u16(width, 0, height, 0),
        ),
        box("edts", plain("elst", u32(1, length, lead, 0x10000))),
        box(
          "mdia",
          plain(
            "mdhd",
            u32(0, 0, SAMPLE_RATE, Math.min(count * step, length + lead)),
            u16(LANGUAGE_UNKNOWN, 0),
          ),
          plain("hdlr", u32(0), text(isSound ? "soun" : "vide"), zeros(13)),
          box("minf", header, box("dinf", plain("dref", u32(1), box("url ", u32(1)))), table),
        ),
      );
    });
    const header = plain(
      "mvhd",
      u32(0, 0, SAMPLE_RATE, length, 0x10000),
      u16(0x100),
      zeros(10),
      UNTURNED,
      zeros(24),
      u32(tracks.length + 1),
    );
    return [
      box("ftyp", text("isom"), u32(0x200), text("isomiso2avc1mp41")),
      box("moov", header, written),
    ];
  };
  const data = stored.map((sample) => sample.data);
  // Half an hour at the highest quality is under 4 GB, so the short form of a size is enough.
  return new Blob(flat([index(size(index(0)) + 8), box("mdat", data)]), { type: "video/mp4" });
}

/**
 * Firefox's encoder writes the first byte of each parameter set twice, and leaves out the record's reserved bits.
 * @param {Uint8Array<ArrayBuffer>} record An AVCDecoderConfigurationRecord.
 */
export function mendedAvc(record) {
  // The second byte of a sequence parameter set is its profile, and no profile has the number of that set's header.
  if ((record[5] & 0x1f) !== 1 || record[8] !== record[9]) return record;
  const end = 8 + ((record[6] << 8) | record[7]);
  const [sequence, picture] = [
    record.subarray(9, end),
    record.subarray(end + 4, end + 3 + ((record[end + 1] << 8) | record[end + 2])),
  ];
  const counted = (/** @type {Uint8Array} */ set) => [set.length >> 8, set.length & 0xff, ...set];
  return Uint8Array.of(
    ...record.subarray(0, 4),
    record[4] | 0xfc,
    0xe1,
    ...counted(sequence),
    1,
    ...counted(picture),
  );
}
