// Plays the sounds that the editor says should be sounding.

/** Every sound starts this late, so that each can be placed exactly however the frames fall. */
const DELAY_SECONDS = 0.05;
const FADE_SECONDS = 0.015;
export const NUMBERS_IN_A_VOICE = 8;

/** @type {Map<number, AudioBuffer | undefined>} */
export const clips = new Map();
/** A voice stays here after it ends, so that it is not started again. @type {Map<string, {source: AudioBufferSourceNode, gain: GainNode, pan: StereoPannerNode}>} */
const voices = new Map();
let latestStart = 0;
/** @type {{context: AudioContext, input: AudioNode} | undefined} */
let speakers;

function openSpeakers() {
  const context = new AudioContext();
  // Many sounds at once are squeezed, not clipped.
  const input = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, ratio: 20 });
  input.connect(context.destination);
  // Safari lets sound start only from inside a press.
  for (const type of ["pointerup", "keydown"]) addEventListener(type, () => context.resume(), true);
  // The run stands still while the page is hidden, so its sounds do too.
  document.addEventListener("visibilitychange", () =>
    document.hidden ? context.suspend() : context.resume(),
  );
  return { context, input };
}

/** @param {number} clip @param {Float32Array<ArrayBuffer>} samples @param {number} sampleRate */
export function loadSamples(clip, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  clips.set(clip, buffer);
}

/** Rejects if it is not a recording that this browser can play. @param {number} clip @param {Uint8Array} bytes */
export async function loadRecording(clip, bytes) {
  clips.set(clip, undefined);
  const buffer = await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(bytes.slice().buffer);
  if (clips.has(clip)) clips.set(clip, buffer);
}

/** @param {number} clip */
export function forgetSound(clip) {
  clips.delete(clip);
}

/** Each voice is the fields of the editor's `Voice`, in order. Any other that is sounding is stopped. @param {Float64Array} numbers */
export function playSounds(numbers) {
  const { context, input } = (speakers ??= openSpeakers());
  const [now, unwanted] = [context.currentTime, new Set(voices.keys())];
  for (let at = 0; at < numbers.length; at += NUMBERS_IN_A_VOICE) {
    const [take, number, clip, secondsIn, isFresh, playbackRate, gain, pan] = numbers.subarray(at);
    const [id, buffer] = [`${take} ${number}`, clips.get(clip)];
    const voice = voices.get(id);
    unwanted.delete(id);
    if (voice) {
      voice.gain.gain.setTargetAtTime(gain, now, 0.03);
      voice.pan.pan.setTargetAtTime(pan, now, 0.03);
    } else if (buffer && voices.size < 100) {
      const made = {
        source: new AudioBufferSourceNode(context, { buffer, playbackRate }),
        gain: new GainNode(context, { gain }),
        pan: new StereoPannerNode(context, { pan }),
      };
      made.source.connect(made.gain).connect(made.pan).connect(input);
      const wait = DELAY_SECONDS - secondsIn / playbackRate;
      // After a slow frame, a new sound is better late than without its beginning.
      // Nor may it overtake an earlier one, as it could while the speakers' clock has yet to start.
      const when = Math.max(now + Math.max(wait, 0), isFresh ? latestStart : 0);
      if (isFresh) latestStart = when;
      made.source.start(when, isFresh ? 0 : Math.max(-wait * playbackRate, 0));
      voices.set(id, made);
    }
  }
  for (const id of unwanted) {
    voices.get(id)?.gain.gain.setTargetAtTime(0, now + DELAY_SECONDS, FADE_SECONDS);
    voices.get(id)?.source.stop(now + DELAY_SECONDS + 6 * FADE_SECONDS);
    voices.delete(id);
  }
}
