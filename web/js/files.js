// Reads files that are dropped or picked, and the files inside a dropped folder, and saves files.

/** One more byte than the editor takes, so that it can refuse more without all of it being read. */
const MOST_BYTES = 200_000_001;
const MOST_FILES = 5000;
const DEEPEST = 5;
/** Inside a folder, only what a model can use is read, and what may be handed-in work. */
const USEFUL =
  /\.(json|glb|gltf|vrm|wr[lz]|obj|mtl|stl|bin|rwy|png|jpe?g|webp|lesson|txt|csv|url|runaway[^/]*)$/i;

/** @typedef {[path: string, file: File]} Found */

/**
 * Each path, followed by its bytes.
 * @param {Found[]} found
 */
async function read(found) {
  /** @type {(string | Uint8Array)[]} */
  const all = [];
  let room = MOST_BYTES;
  for (const [path, file] of found) {
    const wanted = file.slice(0, room);
    // A file that cannot be read is refused as an empty one would be.
    const buffer = await wanted.arrayBuffer().catch(() => new ArrayBuffer(0));
    const bytes = new Uint8Array(buffer);
    room -= bytes.length;
    all.push(path, bytes);
  }
  return all;
}

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @param {Found[]} found
 */
async function gather(entry, path, found) {
  if (entry.isFile) {
    if (!USEFUL.test(path)) return;
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    found.push([path, file]);
  } else if (path.split("/").length <= DEEPEST) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    while (found.length < MOST_FILES) {
      const batch = await next();
      if (!batch.length) break;
      for (const inner of batch) await gather(inner, `${path}/${inner.name}`, found);
    }
  }
}

/** @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  // The items are gone once the event is over, so all are taken before anything is awaited.
  const items = [...transfer.items]
    .filter(({ kind }) => kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Found[]} */
  const found = [];
  for (const { entry, file } of items) {
    const before = found.length;
    if (entry?.isDirectory) await gather(entry, entry.name, found).catch(() => {});
    // A folder with nothing of use in it is still named, so that the editor can say so.
    if (file && found.length === before) {
      found.push([entry?.isDirectory ? `${file.name}/` : file.name, file]);
    }
  }
  return read(found);
}

/**
 * The input of the last request, if that was never answered.
 * @type {HTMLInputElement | undefined}
 */
let picker;

export async function pickFiles() {
  // Not every browser tells when its dialog is cancelled.
  picker?.dispatchEvent(new Event("cancel"));
  const input = document.createElement("input");
  picker = Object.assign(input, { type: "file", multiple: true, hidden: true });
  // On an iPad, one that is not in the document may never answer.
  document.body.append(input);
  await new Promise((answered) => {
    input.onchange = answered;
    input.oncancel = answered;
    input.click();
  });
  input.remove();
  return read([...(input.files ?? [])].map((file) => [file.name, file]));
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const link = Object.assign(document.createElement("a"), { href, download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
