// wasm-bindgen gives each import a long name that ends in a hash, which gzip cannot shrink, and
// both the wasm and its glue spell them all out. A count does as well.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";

const HEADER_BYTES = 8;
const IMPORT_SECTION = 2;
const FUNCTION = 0;

/** Reads numbers and names as wasm writes them. */
class Reader {
  constructor(bytes, at = 0) {
    Object.assign(this, { bytes, at });
  }

  number() {
    let [value, worth, byte] = [0, 1];
    do {
      byte = this.bytes[this.at++];
      value += (byte & 127) * worth;
      worth *= 128;
    } while (byte > 127);
    return value;
  }

  /** Bytes that follow their own count. */
  counted() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

const number = (value) => (value < 128 ? [value] : [128 | (value & 127), ...number(value >> 7)]);
const counted = (bytes) => [...number(bytes.length), ...bytes];

/** Gives the section anew, and adds each name that it has replaced to `names`. */
function shortened(section, names) {
  const reader = new Reader(section);
  const count = reader.number();
  const imports = Array.from({ length: count }, () => {
    const [module, name] = [reader.counted(), String(reader.counted())];
    assert.equal(reader.number(), FUNCTION, `${name} is not a function`);
    if (name.startsWith("__wb") && !names.has(name)) names.set(name, `_${names.size}`);
    const field = Buffer.from(names.get(name) ?? name);
    return [...counted(module), ...counted(field), FUNCTION, ...number(reader.number())];
  });
  return [...number(count), ...imports.flat()];
}

/** Rewrites both files. */
export async function shortenImports(wasmPath, gluePath) {
  const wasm = await readFile(wasmPath);
  const reader = new Reader(wasm, HEADER_BYTES);
  while (reader.number() !== IMPORT_SECTION) reader.counted();
  const before = wasm.subarray(0, reader.at);
  const names = new Map();
  const section = Buffer.from(counted(shortened(reader.counted(), names)));

  const glue = (await readFile(gluePath, "utf8")).replace(/^ +(__wb\w+):/gm, (whole, name) => {
    const short = names.get(name);
    names.delete(name);
    return short ? `${short}:` : whole;
  });
  assert.deepEqual([...names.keys()], [], "wasm-bindgen's glue has changed its shape");
  await writeFile(wasmPath, Buffer.concat([before, section, wasm.subarray(reader.at)]));
  await writeFile(gluePath, glue);
}
