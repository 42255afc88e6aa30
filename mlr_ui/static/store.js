// Keeps a tab's record in IndexedDB. What the record holds is the history's business.

const TAB = "softmax-lab-tab";
const KEPT_TABS = 30;
const KEPT_DAYS = 90;

/** @type {IDBDatabase | undefined} */
let database;
const newKey = () => `${Date.now()}-${Math.random()}`;
let tab = newKey();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** This tab's record, or for a new tab the one used last. */
export async function load() {
  const opening = indexedDB.open("softmax-lab", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("tabs").createIndex("used", "used");
    opening.result.createObjectStore("aside", { autoIncrement: true });
  };
  database = await result(opening);
  const before = sessionStorage.getItem(TAB);
  // A duplicated tab inherits the session's storage, but must not write to the original's record.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const tabs = database.transaction("tabs", "readwrite").objectStore("tabs");
  const own = before && (await result(tabs.get(before)));
  const last = own || (await result(tabs.index("used").openCursor(null, "prev")))?.value;
  await forgetOldTabs(tabs);
  // Only now, since a record that could not be fetched must not be overwritten.
  if (before && visit?.type === "reload") tab = before;
  return last;
}

/** @param {IDBObjectStore} tabs */
async function forgetOldTabs(tabs) {
  const long = IDBKeyRange.upperBound(Date.now() - KEPT_DAYS * 86400e3);
  const old = await result(tabs.index("used").getAllKeys(long));
  const spare = (await result(tabs.count())) - KEPT_TABS;
  for (const key of old.slice(0, Math.max(spare, 0))) tabs.delete(key);
}

/**
 * @param {"tabs" | "aside"} shelf
 * @param {object} record
 * @param {string} [key]
 */
function write(shelf, record, key) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("The database is not open.");
    const transaction = database.transaction(shelf, "readwrite");
    transaction.objectStore(shelf).put({ ...record, used: Date.now() }, key);
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit(); // At once, or a reload right after a gesture would abort it.
  });
}

/** @param {object} record */
export async function save(record) {
  const written = write("tabs", record, tab);
  try {
    sessionStorage.setItem(TAB, tab);
  } finally {
    await written;
  }
}

/**
 * Keep a record that cannot be read where nothing will overwrite it.
 * @param {object} record
 */
export function putAside(record) {
  tab = newKey(); // If there is no room for the copy, the original stays.
  return write("aside", record);
}

/** @param {IDBTransactionMode} [mode] */
const aside = (mode) => database?.transaction("aside", mode).objectStore("aside");

/** The records that have been put aside, by their keys. */
export async function keptAside() {
  const shelf = aside();
  if (!shelf) return new Map();
  const [keys, records] = await Promise.all([result(shelf.getAllKeys()), result(shelf.getAll())]);
  return new Map(keys.map((key, at) => [key, records[at]]));
}

/** @param {Iterable<IDBValidKey>} keys */
export function discard(keys) {
  const shelf = aside("readwrite");
  for (const key of keys) shelf?.delete(key);
}
