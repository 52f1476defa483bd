// Reads a video with FFmpeg, which knows nothing of the browser that made it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

/** Decodes all of it, and fails on any complaint. The file is kept, for people to look at. */
export function probeVideo(name, bytes) {
  mkdirSync("target/exports", { recursive: true });
  const path = `target/exports/${name}`;
  writeFileSync(path, bytes);
  const options = "-v error -count_frames -show_streams -show_packets -of json".split(" ");
  const { stdout, stderr, error } = spawnSync("ffprobe", [...options, path], { encoding: "utf8" });
  assert.ifError(error);
  assert.equal(stderr, "");
  const { streams, packets } = JSON.parse(stdout);
  const [video, audio] = ["video", "audio"].map((kind) =>
    streams.find(({ codec_type }) => codec_type === kind),
  );
  const lastSound = packets.findLast(({ codec_type }) => codec_type === "audio");
  return {
    size: [video.width, video.height],
    frames: Number(video.nb_read_frames),
    sound: audio?.codec_name,
    lastSoundSeconds: Number(lastSound?.pts_time),
  };
}
