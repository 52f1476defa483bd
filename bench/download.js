// The size of what a first visit fetches.

import { brotliCompressSync, gzipSync } from "node:zlib";
import { firstDownload } from "../tests/browser/first-download.js";
import { megabytes } from "./measure.js";

export async function* download(site) {
  const files = await firstDownload(site);
  const packed = (pack, ending = "") =>
    megabytes(
      [...files].reduce(
        (all, [path, bytes]) => all + (path.endsWith(ending) ? pack(bytes).length : 0),
        0,
      ),
      2,
    );
  yield [
    `The first download, of ${files.size} files`,
    `${packed(gzipSync)} gzip, of which wasm is ${packed(gzipSync, ".wasm")}; ${packed(brotliCompressSync)} brotli`,
  ];
}
