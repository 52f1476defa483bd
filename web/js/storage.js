// Text by key, in IndexedDB. What the keys mean is the editor's business.

const STORE = "entries";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  try {
    if (!opening) {
      const request = indexedDB.open("runaway", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      opening = resultOf(request);
    }
    const database = await opening;
    // A newer Runaway in another tab may need to upgrade the database.
    database.onversionchange = () => database.close();
    return database.transaction(STORE, mode, { durability: "strict" }).objectStore(STORE);
  } catch (error) {
    // The next try starts afresh, in case the trouble has passed.
    opening = undefined;
    throw error;
  }
}

/**
 * Each key that starts with `prefix`, followed by its value.
 * @param {string} prefix
 */
export async function read(prefix) {
  const store = await begin("readonly");
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys(range)),
    resultOf(store.getAll(range)),
  ]);
  return keys.flatMap((key, index) => [String(key), String(values[index])]);
}

/**
 * Makes all of the changes or none, and none if the guard's key does not hold what it did.
 * @param {string | undefined} guard
 * @param {string | undefined} seen
 * @param {string[]} puts Each key, followed by its value.
 * @param {string[]} deletes
 * @returns {Promise<"stored" | "clash" | "full" | "unavailable">}
 */
export async function write(guard, seen, puts, deletes) {
  /** @type {IDBObjectStore | undefined} */
  let store;
  try {
    store = await begin("readwrite");
    if (guard !== undefined && (await resultOf(store.get(guard))) !== seen) return "clash";
    for (let index = 0; index < puts.length; index += 2) store.put(puts[index + 1], puts[index]);
    for (const key of deletes) store.delete(key);
    const { transaction } = store;
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      // Committing now, and not when this page next runs, lets the write finish even if the tab is
      // closing.
      transaction.commit();
    });
    return "stored";
  } catch (error) {
    try {
      store?.transaction.abort();
    } catch {
      // It had ended already.
    }
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "full" : "unavailable";
  }
}

/**
 * Asks for the database to be kept for good. On plain http there is no way to ask.
 * @returns {Promise<"granted" | "refused" | "expiring">}
 */
export async function persist() {
  if (await navigator.storage?.persist?.().catch(() => false)) return "granted";
  // No feature tells of WebKit's seven days. They spare a site that is on the Home Screen.
  const isWebKit = navigator.vendor.startsWith("Apple");
  return isWebKit && !matchMedia("(display-mode: standalone)").matches ? "expiring" : "refused";
}
