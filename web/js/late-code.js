// The part of the editor's wasm that is fetched only when it is needed, as by a class or a lesson.
//
// A release build moves those functions to late.wasm (tools/xtask/src/split.rs), and has the
// editor's glue import `placeholder` in their places. Any other build has them all along.

import { fetchFile } from "./network.js";

const PATH = "late.wasm";

/** @type {WebAssembly.Exports} */
let primary;
let placeholders = 0;
let isLinked = false;

/** @param {WebAssembly.Exports} exports The editor's. */
export function linkTo(exports) {
  primary = exports;
}

/**
 * It puts its functions in the editor's table as it starts.
 * @param {WebAssembly.Module} module
 */
function link(module) {
  if (!isLinked) new WebAssembly.Instance(module, { primary });
  isLinked = true;
}

export async function loadLateCode() {
  if (placeholders && !isLinked) link(await WebAssembly.compile(await fetchFile(PATH)));
}

/**
 * The compiler merges functions that come out alike, so one that was moved could be doing another's
 * work too. If that is ever called too soon, the page waits for it here.
 */
function loadAtOnce() {
  const request = new XMLHttpRequest();
  request.open("GET", PATH, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  link(new WebAssembly.Module(Uint8Array.from(request.responseText, (byte) => byte.charCodeAt(0))));
}

/** Each of its members is named by its place in a table of their own. */
export const placeholder = new Proxy(
  {},
  {
    get(_, place) {
      placeholders++;
      return (/** @type {unknown[]} */ ...values) => {
        loadAtOnce();
        const tables = Object.values(primary).filter((own) => own instanceof WebAssembly.Table);
        const table = tables.find(({ length }) => length === placeholders);
        return table?.get(Number(place))(...values);
      };
    },
  },
);
