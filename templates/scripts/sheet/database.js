/* exported browserDatabase */
// Values that outlast localStorage, which Moodle empties at every login. Where a browser refuses, nothing is kept.

function browserDatabase() {
  const STORE = "kept";
  const outcome = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  async function connect() {
    const request = indexedDB.open("bayesquiz");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    return outcome(request);
  }

  const connection = connect().catch(() => null);
  // The request's result, or null if it was refused.
  async function ask(mode, request) {
    try {
      return await outcome(request((await connection).transaction(STORE, mode).objectStore(STORE)));
    } catch {
      return null;
    }
  }

  return {
    // Each `{ key, value }` whose key starts so.
    startingWith: async (start) =>
      (await ask("readonly", (store) => store.getAll(IDBKeyRange.bound(start, `${start}\uffff`)))) ?? [],
    save: async (key, value) => (await ask("readwrite", (store) => store.put({ key, value }))) !== null,
    remove: (key) => ask("readwrite", (store) => store.delete(key)),
  };
}
