// Adds up the voices of one frame, as the speakers would.

import { clips, NUMBERS_IN_A_VOICE } from "../sound.js";
import { SAMPLE_RATE } from "./track.js";

/** Louder than this, a sum is squeezed so that it never clips. */
const KNEE = 0.7;

/** The `count` samples up to where the voices have got to: the left's, then the right's. @param {Float64Array} voices @param {number} count */
export function mix(voices, count) {
  const mixed = new Float32Array(2 * count);
  for (let at = 0; at < voices.length; at += NUMBERS_IN_A_VOICE) {
    const [, , clip, secondsIn, , , gain, pan] = voices.subarray(at);
    const buffer = clips.get(clip);
    if (!buffer) continue;
    const angle = ((pan + 1) * Math.PI) / 4;
    [Math.cos(angle), Math.sin(angle)].forEach((share, side) => {
      const samples = buffer.getChannelData(Math.min(side, buffer.numberOfChannels - 1));
      const level =
        gain * (buffer.numberOfChannels === 1 ? share : Math.min(share * Math.SQRT2, 1));
      for (let index = 0; index < count; index++) {
        const place = (secondsIn - (count - index) / SAMPLE_RATE) * buffer.sampleRate;
        const whole = Math.floor(place);
        if (whole >= 0 && whole + 1 < samples.length)
          mixed[side * count + index] +=
            level * (samples[whole] + (samples[whole + 1] - samples[whole]) * (place - whole));
      }
    });
  }
  return mixed.map((sum) =>
    Math.abs(sum) <= KNEE
      ? sum
      : Math.sign(sum) * (KNEE + (1 - KNEE) * Math.tanh((Math.abs(sum) - KNEE) / (1 - KNEE))),
  );
}
