// The files in IndexedDB, which all tabs share.

/** @typedef {{ path: string, bytes: Uint8Array, version: string }} StoredFile */

/**
 * With no bytes, the file is to go. `replaces` lists the versions that its writer had seen.
 * @typedef {{ path: string, bytes?: Uint8Array, version: string, replaces: string[] }} Change
 */

const STORE = "files";

export const isOfAGame = (path) => path.startsWith("/games/");

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const areSame = (one, other) => one.length === other?.length && one.every((byte, at) => byte === other[at]);

/** `web/shelf.rs` in the editor knows these by their names. */
const asideOf = ({ path, version }) => path.replace(/(\.[^./]*)?$/, (ending) => `-other-${version.slice(-8)}${ending}`);

export class Database {
  #connection;

  static async open() {
    const request = indexedDB.open("fastloop-editor", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
    const database = new Database();
    database.#connection = await answer(request);
    return database;
  }

  /** @returns {Promise<StoredFile[]>} */
  readAll() {
    return answer(this.#connection.transaction(STORE).objectStore(STORE).getAll());
  }

  /** @returns {Promise<(StoredFile | undefined)[]>} */
  read(paths) {
    const store = this.#connection.transaction(STORE).objectStore(STORE);
    return Promise.all(paths.map((path) => answer(store.get(path))));
  }

  /**
   * Makes all the changes or none. A game's file that another tab has written meanwhile stays, and the change is kept
   * beside it. Gives those changes, each with where it went.
   * @param {Change[]} changes
   * @returns {Promise<Map<Change, string | undefined>>}
   */
  write(changes) {
    const transaction = this.#connection.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    const late = new Map();
    for (const change of changes) {
      const { path, bytes, version, replaces } = change;
      store.get(path).onsuccess = ({ target: { result: stored } }) => {
        const isUnseen = isOfAGame(path) && stored && !replaces.includes(stored.version) && !areSame(stored.bytes, bytes);
        if (isUnseen) late.set(change, bytes && asideOf(change));
        if (bytes) store.put({ path: late.get(change) ?? path, bytes, version });
        else if (!isUnseen) store.delete(path);
      };
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(late);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
