// A live class's way to its server. web/editor/src/class.rs declares the same methods.

import { loadLateCode } from "./late-code.js";

/** While the page is hidden it has no frames, and browsers allow a timer no more often than this. */
const UNSEEN_MILLISECONDS = 1000;
/** A request is given up after this long, and longer by the time that it takes to send slowly. */
const PATIENCE_MILLISECONDS = 30_000;
const SLOW_BYTES_A_MILLISECOND = 40;

/**
 * @param {URL} address
 * @param {() => void} wake
 */
function connect(address, wake) {
  /** @type {string[]} */
  const unsent = [];
  /** @type {string[]} */
  const arrived = [];
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  socket.onopen = () => unsent.splice(0).forEach((text) => socket.send(text));
  socket.onclose = wake;
  socket.onmessage = ({ data }) => {
    arrived.push(String(data));
    wake();
  };
  return {
    /** @param {string} text */
    send(text) {
      if (socket.readyState === WebSocket.CONNECTING) unsent.push(text);
      else if (socket.readyState === WebSocket.OPEN) socket.send(text);
    },
    receive: () =>
      arrived.length || socket.readyState < WebSocket.CLOSING ? arrived.splice(0) : undefined,
    close: () => socket.close(),
  };
}

/**
 * @param {URL} address
 * @param {string} method
 * @param {string | undefined} token
 * @param {Uint8Array} bytes In the editor's memory, so they are copied at once.
 */
async function request(address, method, token, bytes) {
  const giveUp = new AbortController();
  /** @param {number} size */
  const allow = (size) =>
    setTimeout(() => giveUp.abort(), PATIENCE_MILLISECONDS + size / SLOW_BYTES_A_MILLISECOND);
  let timer = allow(bytes.length);
  try {
    const response = await fetch(address, {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: method === "GET" ? undefined : bytes.slice(),
      signal: giveUp.signal,
    });
    clearTimeout(timer);
    timer = allow(Number(response.headers.get("content-length")));
    return [response.status, new Uint8Array(await response.arrayBuffer())];
  } finally {
    clearTimeout(timer);
  }
}

/** Takes a tutor's key out of the address, where a projector would show it. */
function takeInvitation() {
  const address = new URL(location.href);
  const code = address.searchParams.get("join") ?? undefined;
  const token = address.hash.match(/^#tutor=([\w-]*)/)?.[1];
  if (token !== undefined) {
    address.hash = "";
    history.replaceState(null, "", address);
  }
  return { code, token };
}

/** Once the page is in a class, a reload is to find that one. */
function forgetCode() {
  const address = new URL(location.href);
  if (!address.searchParams.has("join")) return;
  address.searchParams.delete("join");
  history.replaceState(null, "", address);
}

/**
 * @param {import("./page.js").Page} page
 * @param {URL} base The server's address.
 * @param {boolean} isPressed Whether the Class button asked for it.
 */
export async function startClass(page, base, isPressed) {
  await loadLateCode();
  const wake = () => (document.hidden ? page.tickUnseen() : page.repaint());
  const server = {
    ...takeInvitation(),
    /** @param {string} path */
    connect(path) {
      forgetCode();
      return connect(new URL(path, base), wake);
    },
    /** @type {(method: string, path: string, token: string | undefined, bytes: Uint8Array) => Promise<unknown>} */
    request: (method, path, token, bytes) => request(new URL(path, base), method, token, bytes),
  };
  page.startClass(server, isPressed);
  setInterval(() => document.hidden && page.tickUnseen(), UNSEEN_MILLISECONDS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("hashchange", () => {
    const { token } = takeInvitation();
    if (token !== undefined) page.acceptClassLink(token);
  });
}
