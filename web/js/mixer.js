// The Web Audio graph that turns the editor's voices into sound, for the speakers and for videos.

const NUMBERS_IN_A_VOICE = 8;
const MOST_VOICES = 100;
const FADE_SECONDS = 0.015;
/** How quickly a voice follows a change of gain or pan. */
const GLIDE_SECONDS = 0.03;

/**
 * One playing of a clip: the editor's `Voice`.
 * @typedef {object} Voice
 * @property {string} id The same from frame to frame.
 * @property {AudioBuffer | undefined} buffer Missing while a recording is being decoded.
 * @property {number} secondsIn How far into the clip it should be by now.
 * @property {boolean} isFresh Whether it began since the last frame.
 * @property {number} playbackRate
 * @property {number} gain
 * @property {number} pan
 */

/** @typedef {{ source: AudioBufferSourceNode, gain: GainNode, pan: StereoPannerNode }} Channel */

/**
 * @param {Float64Array} numbers The fields of each of the editor's voices, in order.
 * @param {Map<number, AudioBuffer | undefined>} clips
 * @returns {Voice[]}
 */
export function readVoices(numbers, clips) {
  const voices = [];
  for (let at = 0; at < numbers.length; at += NUMBERS_IN_A_VOICE) {
    const [take, number, clip, secondsIn, isFresh, playbackRate, gain, pan] = numbers.subarray(at);
    voices.push({
      id: `${take} ${number}`,
      buffer: clips.get(clip),
      secondsIn,
      isFresh: Boolean(isFresh),
      playbackRate,
      gain,
      pan,
    });
  }
  return voices;
}

export class Mixer {
  /** The compressor looks this far ahead, so all comes out this much late. Web Audio fixes it. */
  static LATENCY_SECONDS = 0.006;

  #context;
  #delaySeconds;
  #compressor;
  /**
   * By the voice's id. One stays here after its clip ends, so that it is not started again.
   * @type {Map<string, Channel>}
   */
  #channels = new Map();
  #latestStart = 0;

  /**
   * @param {BaseAudioContext} context
   * @param {number} delaySeconds Every sound is this late, so that one that began between two
   *   frames can still be placed exactly.
   */
  constructor(context, delaySeconds) {
    this.#context = context;
    this.#delaySeconds = delaySeconds;
    // Many sounds at once are squeezed, not clipped.
    this.#compressor = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, ratio: 20 });
    this.#compressor.connect(context.destination);
  }

  /**
   * Makes these voices sound, and stops any other.
   * @param {Voice[]} voices
   * @param {number} now By the context's clock.
   */
  play(voices, now) {
    const unwanted = new Map(this.#channels);
    for (const voice of voices) {
      unwanted.delete(voice.id);
      const channel = this.#channels.get(voice.id);
      if (channel) {
        channel.gain.gain.setTargetAtTime(voice.gain, now, GLIDE_SECONDS);
        channel.pan.pan.setTargetAtTime(voice.pan, now, GLIDE_SECONDS);
      } else if (voice.buffer && this.#channels.size < MOST_VOICES) {
        this.#channels.set(voice.id, this.#start(voice, now));
      }
    }
    const end = now + this.#delaySeconds;
    for (const [id, { source, gain }] of unwanted) {
      gain.gain.setTargetAtTime(0, end, FADE_SECONDS);
      source.stop(end + 6 * FADE_SECONDS);
      this.#channels.delete(id);
    }
  }

  /**
   * @param {Voice} voice
   * @param {number} now
   * @returns {Channel}
   */
  #start(voice, now) {
    const { buffer, playbackRate } = voice;
    const source = new AudioBufferSourceNode(this.#context, { buffer, playbackRate });
    const gain = new GainNode(this.#context, { gain: voice.gain });
    const pan = new StereoPannerNode(this.#context, { pan: voice.pan });
    source.connect(gain).connect(pan).connect(this.#compressor);

    const wait = this.#delaySeconds - voice.secondsIn / playbackRate;
    const when = now + Math.max(wait, 0);
    if (voice.isFresh) {
      // After a slow frame, a new sound is better late than without its beginning. Nor may it
      // overtake an earlier one, as it could while the speakers' clock has yet to start.
      this.#latestStart = Math.max(when, this.#latestStart);
      source.start(this.#latestStart, 0);
    } else {
      source.start(when, Math.max(-wait * playbackRate, 0));
    }
    return { source, gain, pan };
  }
}
