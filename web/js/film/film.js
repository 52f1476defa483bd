// Encodes pictures and sound as an MP4 or WebM file, with Mediabunny over WebCodecs.
//
// Time is counted in frames, so how long the encoding takes changes nothing.

import { readVoices } from "../mixer.js";
import { clips } from "../sound.js";
import {
  AudioBufferSource,
  canEncodeAudio,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "../vendor/mediabunny.js";
import { word } from "../words.js";
import { BlobFile } from "./blob-file.js";
import { CHANNELS, SAMPLE_RATE, Soundtrack } from "./soundtrack.js";
import { buffersToEncode, hideFaultyDecoder } from "./webkit-gtk.js";

const BITS_PER_PIXEL = 0.09;
const AUDIO_BITS_PER_SECOND = 128_000;
const KEY_FRAME_SECONDS = 1;
const MOST_WAITING_PICTURES = 4;
const MOST_WAITING_SEGMENTS = 1;

/**
 * The pairs of a video and an audio codec, with the one that most players know first. Safari
 * before 26 encodes no sound.
 */
const CODECS = /** @type {const} */ ([
  ["avc", "aac"],
  ["avc", "opus"],
  ["vp9", "opus"],
  ["vp8", "opus"],
  ["avc", undefined],
  ["vp9", undefined],
  ["vp8", undefined],
]);

/**
 * @typedef {object} Encoding
 * @property {import("../vendor/mediabunny.js").VideoEncodingConfig} video
 * @property {import("../vendor/mediabunny.js").AudioEncodingConfig} [audio]
 */

/**
 * Whatever fails, here or in the film, does so with words for the user.
 * @param {number} width
 * @param {number} height
 * @param {number} rate
 */
export async function startFilm(width, height, rate) {
  hideFaultyDecoder();
  const encoding = await chooseEncoding(width, height, rate);
  const film = new Film(encoding, width, height, rate);
  await film.start();
  return film;
}

/**
 * The first pair of codecs that this browser has.
 * @param {number} width
 * @param {number} height
 * @param {number} frameRate
 * @returns {Promise<Encoding>}
 */
async function chooseEncoding(width, height, frameRate) {
  const bitrate = Math.round(width * height * frameRate * BITS_PER_PIXEL);
  const audioQuality = new Quality({ bitrate: AUDIO_BITS_PER_SECOND });
  const audioOptions = {
    quality: audioQuality,
    numberOfChannels: CHANNELS,
    sampleRate: SAMPLE_RATE,
  };
  // Every H.264 encoder has the Baseline profile. These levels allow 60 frames a second.
  const baseline = height > 720 ? "avc1.42002a" : "avc1.420020";
  for (const [videoCodec, audioCodec] of CODECS) {
    const video = {
      quality: new Quality({ bitrate }),
      fullCodecString: videoCodec === "avc" ? baseline : undefined,
    };
    const isSupported =
      (!audioCodec || (await canEncodeAudio(audioCodec, audioOptions))) &&
      (await canEncodeVideo(videoCodec, { ...video, width, height, frameRate }));
    if (isSupported) {
      return {
        video: { ...video, codec: videoCodec, keyFrameInterval: KEY_FRAME_SECONDS },
        audio: audioCodec && { codec: audioCodec, quality: audioQuality },
      };
    }
  }
  throw word("page-no-video");
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function fail(error) {
  console.error(error);
  throw word("page-video-failed");
}

/** Runs tasks one after another. The editor cannot wait for them, so it asks how they are going. */
class Queue {
  length = 0;
  /** @type {{ error: unknown } | undefined} */
  #failure;
  #last = Promise.resolve();

  /** @param {() => Promise<void>} task */
  push(task) {
    this.length++;
    this.#last = this.#last
      .then(task)
      .catch((error) => void (this.#failure ??= { error }))
      .finally(() => this.length--);
  }

  /** Throws if a task has failed. */
  check() {
    if (this.#failure) fail(this.#failure.error);
  }

  async drain() {
    await this.#last;
    this.check();
  }
}

/** web/editor/src/video.rs declares the same methods. */
class Film {
  #file = new BlobFile();
  #pictures = new Queue();
  #segments = new Queue();
  #pictureCount = 0;
  #packetCount = 0;
  #hasVoices = false;
  #isOpusInMp4;
  #size;
  #rate;
  #soundtrack;
  #output;
  #video;
  #audio;

  /**
   * @param {Encoding} encoding
   * @param {number} width
   * @param {number} height
   * @param {number} rate
   */
  constructor(encoding, width, height, rate) {
    this.ending = encoding.video.codec === "avc" ? "mp4" : "webm";
    this.#isOpusInMp4 = this.ending === "mp4" && encoding.audio?.codec === "opus";
    this.#size = { codedWidth: width, codedHeight: height };
    this.#rate = rate;
    this.#soundtrack = new Soundtrack(rate);
    this.#output = new Output({
      // An MP4's index goes last. To put it first, the whole film would have to be held in memory.
      format:
        this.ending === "mp4" ? new Mp4OutputFormat({ fastStart: false }) : new WebMOutputFormat(),
      target: new StreamTarget(new WritableStream(this.#file), { chunked: true }),
    });
    this.#video = new VideoSampleSource({
      ...encoding.video,
      onEncodedPacket: () => this.#packetCount++,
    });
    this.#audio = encoding.audio && new AudioBufferSource(encoding.audio);
    this.#output.addVideoTrack(this.#video, { frameRate: rate });
    if (this.#audio) this.#output.addAudioTrack(this.#audio);
  }

  start() {
    return this.#output.start().catch(fail);
  }

  isBusy() {
    return (
      this.#pictures.length > MOST_WAITING_PICTURES || this.#segments.length > MOST_WAITING_SEGMENTS
    );
  }

  /** @param {Uint8Array} rgba */
  addPicture(rgba) {
    this.#pictures.check();
    // The frame copies the pixels at once, before the editor's memory is used for anything else.
    const frame = new VideoFrame(rgba, { format: "RGBX", timestamp: 0, ...this.#size });
    const timestamp = this.#pictureCount++ / this.#rate;
    const sample = new VideoSample(frame, { timestamp, duration: 1 / this.#rate });
    this.#pictures.push(async () => {
      try {
        await this.#video.add(sample);
      } finally {
        sample.close();
      }
    });
  }

  /**
   * Adds one frame's worth, which ends where the voices have got to.
   * @param {Float64Array} voices
   */
  addSound(voices) {
    this.#segments.check();
    this.#hasVoices ||= voices.length > 0;
    if (this.#audio) this.#addSegment(this.#soundtrack.add(readVoices(voices, clips)));
  }

  /** @param {Promise<AudioBuffer> | undefined} segment */
  #addSegment(segment) {
    if (!segment) return;
    this.#segments.push(async () => {
      for (const buffer of buffersToEncode(await segment)) await this.#audio?.add(buffer);
    });
  }

  /** What the user should know of the file. */
  caveats() {
    if (this.#isOpusInMp4) return [word("page-video-opus")];
    return this.#hasVoices && !this.#audio ? [word("page-video-silent")] : [];
  }

  async finish() {
    this.#addSegment(this.#soundtrack.finish());
    await this.#pictures.drain();
    await this.#segments.drain();
    await this.#output.finalize().catch(fail);
    if (this.#packetCount !== this.#pictureCount) fail("The encoder dropped frames.");
    return new Blob([this.#file.blob], { type: this.#output.format.mimeType });
  }

  /** Gives the film up, unless it is being finished. */
  close() {
    if (this.#output.state === "started") this.#output.cancel().catch(console.error);
  }
}
