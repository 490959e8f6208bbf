// Tables in IndexedDB, in the format of docs/tables.md. Where a browser refuses storage, they last for the visit.

const STORE = "tables";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function open(mode) {
  const opening = indexedDB.open("jiugong", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const database = await settled(opening);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  // It closes once the transaction has ended.
  database.close();
  return store;
}

/** @returns {Promise<[string, Blob][]>} */
export async function load() {
  const rows = await open("readonly")
    .then((store) => settled(store.getAll()))
    .catch(() => []);
  return rows.map(({ name, table }) => [name, table]);
}

/**
 * @param {string} name
 * @param {Blob} table
 */
export function save(name, table) {
  open("readwrite")
    .then((store) => settled(store.put({ name, table })))
    .catch(() => {});
}
