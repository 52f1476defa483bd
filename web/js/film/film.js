// Encodes pictures and sound with WebCodecs. Time is counted in frames, so how long that takes changes nothing.

import { word } from "../words.js";
import { mix } from "./mix.js";
import { mp4 } from "./mp4.js";
import { SAMPLE_RATE, Track } from "./track.js";
import { webm } from "./webm.js";

const BITS_A_PIXEL = 0.09;
const MOST_WAITING = 4;

/** @param {string} codec @returns {AudioEncoderConfig} */
const soundConfig = (codec) => ({
  codec,
  sampleRate: SAMPLE_RATE,
  numberOfChannels: 2,
  bitrate: 128_000,
});

/** The first pair of codecs that this browser has. @param {number} width @param {number} height @param {number} framerate */
async function chooseCodecs(width, height, framerate) {
  // Baseline H.264 shows its frames in the order that they are stored, which the MP4 here relies on.
  const [avc, bitrate] = [
    height > 720 ? "avc1.42002a" : "avc1.420020",
    Math.round(width * height * framerate * BITS_A_PIXEL),
  ];
  for (const [codec, soundCodec] of [
    [avc, "mp4a.40.2"],
    [avc, "opus"],
    ["vp09.00.41.08", "opus"],
    ["vp8", "opus"],
  ]) {
    const [video, sound] = [{ codec, width, height, framerate, bitrate }, soundConfig(soundCodec)];
    try {
      if (
        (await VideoEncoder.isConfigSupported(video)).supported &&
        (await AudioEncoder.isConfigSupported(sound)).supported
      )
        return { video, sound };
    } catch {
      // A browser with no WebCodecs, or none for this codec.
    }
  }
  throw word("page-no-video");
}

/** Whatever fails does so with words for the user. @param {number} width @param {number} height @param {number} rate */
export async function startFilm(width, height, rate) {
  const configs = await chooseCodecs(width, height, rate);
  const [pictures, sounds] = [new Track(configs.video.codec), new Track(configs.sound.codec)];
  const counts = { pictures: 0, sounds: 0 };
  const video = new VideoEncoder({
    output: (chunk, details) => pictures.add(chunk, details?.decoderConfig),
    error: console.error,
  });
  const audio = new AudioEncoder({
    output: (chunk, details) => sounds.add(chunk, details?.decoderConfig),
    error: console.error,
  });
  video.configure(configs.video);
  audio.configure(configs.sound);
  const isMp4 = pictures.codec.startsWith("avc1");
  /** @param {number} frame */
  const microseconds = (frame) => Math.round((frame * 1e6) / rate);
  /** @param {unknown} [error] @returns {never} */
  const fail = (error) => {
    if (error) console.error(error);
    throw word("page-video-failed");
  };

  return {
    ending: isMp4 ? "mp4" : "webm",
    isBusy: () => video.state === "configured" && video.encodeQueueSize > MOST_WAITING,

    /** @param {Uint8Array} rgba */
    addPicture(rgba) {
      if (video.state !== "configured") fail();
      const index = counts.pictures++;
      const frame = new VideoFrame(rgba, {
        format: "RGBX",
        codedWidth: width,
        codedHeight: height,
        timestamp: microseconds(index),
        duration: microseconds(1),
      });
      video.encode(frame, { keyFrame: index % rate === 0 });
      frame.close();
    },

    /** One frame's worth, which ends where `voices` have got to. @param {Float64Array} voices */
    addSound(voices) {
      if (audio.state !== "configured") fail();
      const numberOfFrames = SAMPLE_RATE / rate;
      const sound = new AudioData({
        format: "f32-planar",
        sampleRate: SAMPLE_RATE,
        numberOfChannels: 2,
        numberOfFrames,
        timestamp: microseconds(counts.sounds++),
        data: mix(voices, numberOfFrames),
      });
      audio.encode(sound);
      sound.close();
    },

    async finish() {
      await Promise.all([video.flush(), audio.flush()]).catch(fail);
      if (pictures.samples.length !== counts.pictures) fail();
      return (isMp4 ? mp4 : webm)({ width, height, rate, pictures, sounds });
    },

    close() {
      for (const encoder of [video, audio]) if (encoder.state !== "closed") encoder.close();
    },
  };
}
