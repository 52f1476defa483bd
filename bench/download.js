// The size of what a first visit fetches.

import { brotliCompressSync, gzipSync } from "node:zlib";
import { firstDownload, firstDownloadOfLink } from "../tests/browser/first-download.js";
import { megabytes } from "./measure.js";

function row(what, files) {
  const packed = (pack, ending = "") =>
    megabytes(
      [...files].reduce(
        (all, [path, bytes]) => all + (path.endsWith(ending) ? pack(bytes).length : 0),
        0,
      ),
      2,
    );
  return [
    `${what}, of ${files.size} files`,
    `${packed(gzipSync)} gzip, of which wasm is ${packed(gzipSync, ".wasm")}; ${packed(brotliCompressSync)} brotli`,
  ];
}

export async function* download(site) {
  yield row("The first download", await firstDownload(site));
  yield row("A share link's first download", await firstDownloadOfLink(site));
}
