// Renders a video's sound with the speakers' own mixer, a segment at a time.
//
// An OfflineAudioContext holds all that it renders, and half an hour would be 700 MB.

import { Mixer } from "../mixer.js";

export const SAMPLE_RATE = 48_000;
export const CHANNELS = 2;
const SEGMENT_SECONDS = 10;
/** Played before each segment and thrown away, so that the compressor and the glides settle. */
const PRE_ROLL_SECONDS = 1;

/** @typedef {import("../mixer.js").Voice} Voice */

export class Soundtrack {
  #rate;
  #samplesPerFrame;
  #preRollFrames;
  /**
   * The voices of each frame of the pre-roll, and then of the segment so far.
   * @type {Voice[][]}
   */
  #frames;
  /**
   * For each channel, the frame that the last segment rendered past its end.
   * @type {Promise<Float32Array[]>}
   */
  #overlap = Promise.resolve([]);

  /** @param {number} rate Frames a second. It divides the sample rate. */
  constructor(rate) {
    this.#rate = rate;
    this.#samplesPerFrame = SAMPLE_RATE / rate;
    this.#preRollFrames = PRE_ROLL_SECONDS * rate;
    this.#frames = Array.from({ length: this.#preRollFrames }, () => []);
  }

  /**
   * Adds one frame, which ends where `voices` have got to. Gives a segment if that completes one.
   * @param {Voice[]} voices
   */
  add(voices) {
    this.#frames.push(voices);
    const segmentFrames = SEGMENT_SECONDS * this.#rate;
    // The frame after a segment is needed too, for the overlap.
    const isComplete = this.#frames.length > this.#preRollFrames + segmentFrames;
    return isComplete ? this.#takeSegment(segmentFrames) : undefined;
  }

  /** Gives the last segment, unless there were no frames at all. */
  finish() {
    const frameCount = this.#frames.length - this.#preRollFrames;
    return frameCount > 0 ? this.#takeSegment(frameCount) : undefined;
  }

  /** @param {number} frameCount */
  async #takeSegment(frameCount) {
    const length = frameCount * this.#samplesPerFrame;
    const rendering = this.#render(this.#frames, length + this.#samplesPerFrame);
    this.#frames = this.#frames.slice(frameCount);
    const before = this.#overlap;
    this.#overlap = rendering.then((channels) => channels.map((samples) => samples.slice(length)));

    const [channels, overlap] = await Promise.all([rendering, before, this.#overlap]);
    const segment = new AudioBuffer({
      length,
      numberOfChannels: CHANNELS,
      sampleRate: SAMPLE_RATE,
    });
    for (const [channel, samples] of channels.entries()) {
      crossfade(overlap[channel] ?? [], samples);
      segment.copyToChannel(samples.subarray(0, length), channel);
    }
    return segment;
  }

  /**
   * Gives, for each channel, so many samples from the end of the pre-roll.
   * @param {Voice[][]} frames
   * @param {number} length
   */
  async #render(frames, length) {
    const skipped = Math.round((PRE_ROLL_SECONDS + Mixer.LATENCY_SECONDS) * SAMPLE_RATE);
    const context = new OfflineAudioContext(CHANNELS, skipped + length, SAMPLE_RATE);
    // Each frame is played from its start, and tells where its voices are one frame later.
    const mixer = new Mixer(context, 1 / this.#rate);
    for (const [index, voices] of frames.entries()) mixer.play(voices, index / this.#rate);
    const buffer = await context.startRendering();
    return Array.from({ length: CHANNELS }, (_, at) => buffer.getChannelData(at).subarray(skipped));
  }
}

/**
 * A clip that carries on into a new context resumes at a whole sample, so a plain join would click.
 * @param {ArrayLike<number>} from
 * @param {Float32Array} into Its start is changed.
 */
function crossfade(from, into) {
  for (let index = 0; index < from.length; index++) {
    const share = index / from.length;
    into[index] = from[index] * (1 - share) + into[index] * share;
  }
}
