// Writes VP8 or VP9, with Opus, as RFC 9559 lays out Matroska. It has a duration and cues, so that it seeks.

import { flat, SAMPLE_RATE, size, text, whole } from "./track.js";

/** @typedef {import("./track.js").Piece} Piece */

const IDS = {
  EBML: 0x1a45dfa3,
  DocType: 0x4282,
  DocTypeVersion: 0x4287,
  DocTypeReadVersion: 0x4285,
  Segment: 0x18538067,
  SeekHead: 0x114d9b74,
  Seek: 0x4dbb,
  SeekID: 0x53ab,
  SeekPosition: 0x53ac,
  Info: 0x1549a966,
  TimestampScale: 0x2ad7b1,
  Duration: 0x4489,
  MuxingApp: 0x4d80,
  WritingApp: 0x5741,
  Tracks: 0x1654ae6b,
  TrackEntry: 0xae,
  TrackNumber: 0xd7,
  TrackUID: 0x73c5,
  TrackType: 0x83,
  CodecID: 0x86,
  CodecPrivate: 0x63a2,
  CodecDelay: 0x56aa,
  SeekPreRoll: 0x56bb,
  DefaultDuration: 0x23e383,
  Video: 0xe0,
  PixelWidth: 0xb0,
  PixelHeight: 0xba,
  Audio: 0xe1,
  SamplingFrequency: 0xb5,
  Channels: 0x9f,
  Cluster: 0x1f43b675,
  Timestamp: 0xe7,
  SimpleBlock: 0xa3,
  Cues: 0x1c53bb6b,
  CuePoint: 0xbb,
  CueTime: 0xb3,
  CueTrackPositions: 0xb7,
  CueTrack: 0xf7,
  CueClusterPosition: 0xf1,
};
const OPUS_PRE_ROLL_NANOSECONDS = 80e6;

/** Sizes and numbers always take the same room, so a position can be written before it is known. @param {keyof IDS} name @param {(Piece | number)[]} items @returns {Piece} */
function element(name, ...items) {
  const content = items.map((item) =>
    typeof item === "number" ? whole(6, [Math.round(item)]) : item,
  );
  return [
    whole(Math.ceil(Math.log2(IDS[name]) / 8), [IDS[name]]),
    whole(5, [2 ** 35 + size(content)]),
    content,
  ];
}

/** @param {number} number */
function float(number) {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setFloat64(0, number);
  return bytes;
}

/** @param {import("./track.js").Movie} movie */
function tracks({ width, height, rate, pictures, sounds }) {
  /** @param {number} number @param {string} codec @param {Piece[]} rest */
  const entry = (number, codec, ...rest) =>
    element(
      "TrackEntry",
      element("TrackNumber", number),
      element("TrackUID", number),
      element("TrackType", number),
      element("CodecID", text(codec)),
      rest,
    );
  const head = sounds.description.length
    ? sounds.description
    : [
        text("OpusHead"),
        whole(1, [1, 2, 0, 0]),
        whole(4, [SAMPLE_RATE]).reverse(),
        new Uint8Array(3),
      ];
  const delays = [
    element("CodecDelay", (sounds.lead * 1e9) / SAMPLE_RATE),
    element("SeekPreRoll", OPUS_PRE_ROLL_NANOSECONDS),
  ];
  return element(
    "Tracks",
    entry(
      1,
      pictures.codec === "vp8" ? "V_VP8" : "V_VP9",
      element("DefaultDuration", 1e9 / rate),
      element("Video", element("PixelWidth", width), element("PixelHeight", height)),
    ),
    entry(
      2,
      "A_OPUS",
      element("CodecPrivate", head),
      delays,
      element("Audio", element("SamplingFrequency", float(SAMPLE_RATE)), element("Channels", 2)),
    ),
  );
}

/** @param {import("./track.js").Movie} movie */
export function webm(movie) {
  const { rate, pictures, sounds } = movie;
  const steps = [1000 / rate, (1000 * sounds.packetLength) / SAMPLE_RATE];
  const blocks = [pictures, sounds].flatMap(({ samples }, which) =>
    samples.map((sample, index) => ({
      ...sample,
      track: which + 1,
      time: Math.round(index * steps[which]),
    })),
  );
  /** Each begins with a key frame. @type {{ time: number, content: Piece[] }[]} */
  const groups = [];
  for (const { data, isKey, track, time } of blocks.sort((a, b) => a.time - b.time)) {
    if (!groups.length || (isKey && track === 1))
      groups.push({ time, content: [element("Timestamp", time)] });
    const group = groups[groups.length - 1];
    group.content.push(
      element(
        "SimpleBlock",
        whole(1, [0x80 | track]),
        whole(2, [time - group.time]),
        whole(1, [isKey ? 0x80 : 0]),
        data,
      ),
    );
  }
  const clusters = groups.map(({ content }) => element("Cluster", content));
  const maker = text("Runaway");
  const info = element(
    "Info",
    element("TimestampScale", 1e6),
    element("Duration", float(pictures.samples.length * steps[0])),
    element("MuxingApp", maker),
    element("WritingApp", maker),
  );
  /** @param {number} cuesAt */
  const opening = (cuesAt) => [
    element(
      "SeekHead",
      element("Seek", element("SeekID", whole(4, [IDS.Cues])), element("SeekPosition", cuesAt)),
    ),
    info,
    tracks(movie),
  ];
  let position = size(opening(0));
  const cues = groups.map(({ time }, index) => {
    const cue = element(
      "CuePoint",
      element("CueTime", time),
      element("CueTrackPositions", element("CueTrack", 1), element("CueClusterPosition", position)),
    );
    position += size(clusters[index]);
    return cue;
  });
  const header = element(
    "EBML",
    element("DocType", text("webm")),
    element("DocTypeVersion", 4),
    element("DocTypeReadVersion", 2),
  );
  return new Blob(
    flat([header, element("Segment", opening(position), clusters, element("Cues", cues))]),
    { type: "video/webm" },
  );
}
