// Works round two faults in the audio codecs of WebKit on Linux, as in GNOME Web. Seen in 2.50.

const IS_WEBKIT_GTK = navigator.vendor.startsWith("Apple") && navigator.platform.includes("Linux");
const OPUS_PACKET_SECONDS = 0.02;

/**
 * Mediabunny decodes a click to measure the encoder's delay, and copying what this decoder gives
 * crashes the tab. With no decoder it goes on without the measurement.
 */
export function hideFaultyDecoder() {
  if (IS_WEBKIT_GTK) Reflect.deleteProperty(window, "AudioDecoder");
}

/**
 * This encoder gives each packet the time of the buffer that it came from. So there, each buffer
 * is one packet long.
 * @param {AudioBuffer} segment
 * @returns {Generator<AudioBuffer, void, void>}
 */
export function* buffersToEncode(segment) {
  if (!IS_WEBKIT_GTK) return yield segment;
  const { numberOfChannels, sampleRate } = segment;
  const step = OPUS_PACKET_SECONDS * sampleRate;
  for (let start = 0; start < segment.length; start += step) {
    const length = Math.min(step, segment.length - start);
    const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate });
    for (let channel = 0; channel < numberOfChannels; channel++) {
      segment.copyFromChannel(buffer.getChannelData(channel), channel, start);
    }
    yield buffer;
  }
}
