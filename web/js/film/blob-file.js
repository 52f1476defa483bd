// A file that is written into blobs. A browser can keep those on disk, and a video can be 2.5 GB.

export class BlobFile {
  blob = new Blob();

  /**
   * Adds to the end, or writes over what is there, as a muxer does once it knows a size.
   * @param {{ data: Uint8Array<ArrayBuffer>, position: number }} chunk
   */
  write({ data, position }) {
    const before = this.blob.slice(0, position);
    const gap = new Uint8Array(position - before.size);
    const after = this.blob.slice(position + data.length);
    this.blob = new Blob([before, gap, data, after]);
  }
}
