// The service worker. It keeps one whole version of the site, and serves only that.
//
// files.js lists each file with its hash, so any change to the site is a change to this worker. A
// new worker fetches what has changed and checks it against those hashes. It takes over only once
// every tab of the old one has closed.

importScripts("files.js");

const worker = /** @type {ServiceWorkerGlobalScope & { FILES: Record<string, string> }} */ (
  /** @type {unknown} */ (self)
);
const { scope } = worker.registration;
const openCache = () => caches.open(`runaway ${scope}`);

/** By each file's path as it is in a request, with escapes undone. */
const files = new Map(
  Object.entries(worker.FILES).map(([path, integrity]) => {
    const address = new URL(path.split("/").map(encodeURIComponent).join("/"), scope);
    // Two versions of a file lie side by side in the cache until the old one is no longer needed.
    const key = `${address}?${encodeURIComponent(integrity)}`;
    return [decodeURIComponent(address.pathname), { address, integrity, key }];
  }),
);

/** @param {{ address: URL, integrity: string, key: string }} file */
async function kept({ address, integrity, key }) {
  const cache = await openCache();
  const found = await cache.match(key);
  if (found) return found;
  const response = await fetch(address, { integrity }).catch(() =>
    fetch(address, { integrity, cache: "reload" }),
  );
  // The host's headers may hold its security policy. Only those about the transfer are untrue now.
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  // A copy, since a response that was redirected cannot answer a navigation.
  const copy = new Response(await response.blob(), { headers });
  await cache.put(key, copy.clone());
  return copy;
}

worker.addEventListener("install", (event) => {
  // A few at a time, so that the page's own requests are not kept waiting.
  const waiting = files.values();
  const fetchRest = async () => {
    for (const file of waiting) await kept(file);
  };
  event.waitUntil(Promise.all([fetchRest(), fetchRest(), fetchRest()]));
});

worker.addEventListener("activate", (event) => {
  const wanted = new Set([...files.values()].map(({ key }) => key));
  const tidy = async () => {
    const cache = await openCache();
    const stale = (await cache.keys()).filter(({ url }) => !wanted.has(url));
    // Some of them may be a newer worker's. That one tidies up when its own turn comes.
    const { installing, waiting } = worker.registration;
    if (!installing && !waiting) await Promise.all(stale.map((request) => cache.delete(request)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || event.request.method !== "GET") return;
  // A percent sign that begins no escape stands for itself.
  const path = decodeURIComponent(pathname.replace(/%(?![\da-f]{2})/gi, "%25"));
  const file = files.get(path.replace(/\/$/, "/index.html"));
  if (file) event.respondWith(kept(file));
});
