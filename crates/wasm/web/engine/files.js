// The user's files in IndexedDB. The service reads and writes them without waiting, so a request's
// folders are copied to memory first, and all that it changes is committed together afterwards.

/** `entries` is apart from `contents`, so that finding what has changed reads little. */
const STORES = ['entries', 'contents'];
/** A larger file is kept as a `Blob`, which takes no memory until it is read. */
const LARGE_BYTES = 1 << 20;
/** What the browser's errors mean, by their names. @type {Record<string, string>} */
const CAUSES = {
  QuotaExceededError:
    "this browser's storage for Kingmoot is full: delete some games or collections, or free some disk space",
  SecurityError:
    'this browser does not let Kingmoot store anything: allow this site to save data, or leave the private window',
};
const FAILED = "this browser's storage for Kingmoot has failed: try again, or reload the page";

/** @typedef {{ path: string, saved: number, tag: string }} Entry Each save has a new `tag`. */
/** @typedef {Entry & { content: Uint8Array | Blob }} StoredFile */

/** What this worker last saw in the database. @type {Map<string, StoredFile>} */
const seen = new Map();
/** What the request has written, or with `null` removed. @type {Map<string, StoredFile | null>} */
const changes = new Map();
/** Why the request can read nothing, or save nothing. @type {{ reading?: string, writing?: string }} */
let failure = {};
/** @type {IDBDatabase | undefined} */
let database;

/** @param {string} path */
const find = (path) => (changes.has(path) ? changes.get(path) : seen.get(path));

/** @param {string} folder */
export const list = (folder) =>
  [...new Set([...seen.keys(), ...changes.keys()])]
    .filter((path) => path.startsWith(`${folder}/`) && find(path))
    .map((path) => path.slice(folder.length + 1));

/** @param {string} path */
export const savedAt = (path) => find(path)?.saved;

/** @param {string} path */
export function read(path) {
  const file = find(path);
  if (!file) return undefined;
  if (file.content instanceof Uint8Array) return file.content;
  // This throws if the browser has lost the content.
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.content));
}

/** @type {(path: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function write(path, bytes) {
  const content = bytes.length > LARGE_BYTES ? new Blob([bytes]) : bytes;
  changes.set(path, { path, saved: Date.now(), tag: crypto.randomUUID(), content });
}

/** @param {string} path */
export const remove = (path) => void changes.set(path, null);

export const whyUnreadable = () => failure.reading;
export const whyUnwritable = () => failure.writing;

/**
 * Runs some work on some folders. If the browser refuses to store the result, the work is undone
 * and run again with each save failing, so that it answers as it would on a full disk. If the
 * folders cannot be read, each read fails too.
 * @template T
 * @param {Pick<Route, 'folders' | 'writes' | 'isJob'>} needs
 * @param {() => T} work
 * @param {(why: string) => void} undo Drops what the work has kept in memory.
 * @returns {Promise<T>}
 */
export async function withFiles({ folders, writes, isJob }, work, undo, isRetry = false) {
  if (folders.length === 0) return work();
  let wasRead = false;
  const run = () => ((wasRead = true), work());
  try {
    // No other tab can save between this reading and this writing.
    if (writes && !isJob) {
      return await transact('readwrite', async (stores) => {
        await load(stores, folders);
        const answer = run();
        commit(stores);
        return answer;
      });
    }
    // A job would hold the other tabs up, so it starts again if one of them gets in its way.
    for (; ; changes.clear()) {
      await transact('readonly', (stores) => load(stores, folders));
      const answer = run();
      if (changes.size === 0 || (await transact('readwrite', commitIfUnchanged))) return answer;
    }
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    disconnect();
    changes.clear();
    // WebKit often drops the connection of a tab in the background, and a new one works.
    if (!wasRead && !isRetry) return await withFiles({ folders, writes, isJob }, work, undo, true);
    const why = CAUSES[error.name] ?? FAILED;
    failure = { reading: wasRead ? undefined : why, writing: why };
    undo(why);
    return work();
  } finally {
    changes.clear();
    failure = {};
  }
}

/** @type {(stores: IDBObjectStore[], folders: string[]) => Promise<void>} */
async function load([entries, contents], folders) {
  /** @param {Entry} entry */
  const refresh = async (entry) => {
    if (seen.get(entry.path)?.tag === entry.tag) return;
    seen.set(entry.path, { ...entry, content: await result(contents.get(entry.path)) });
  };
  for (const folder of folders) {
    const range = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
    const stored = await result(/** @type {IDBRequest<Entry[]>} */ (entries.getAll(range)));
    const paths = new Set(stored.map(({ path }) => path));
    for (const path of seen.keys()) if (range.includes(path) && !paths.has(path)) seen.delete(path);
    await Promise.all(stored.map(refresh));
  }
}

/** @param {IDBObjectStore[]} stores */
async function commitIfUnchanged(stores) {
  for (const path of changes.keys()) {
    if ((await result(stores[0].get(path)))?.tag !== seen.get(path)?.tag) return false;
  }
  commit(stores);
  return true;
}

/** @param {IDBObjectStore[]} stores */
function commit([entries, contents]) {
  for (const [path, file] of changes) {
    if (file) {
      const { content, ...entry } = file;
      entries.put(entry, path);
      contents.put(content, path);
    } else {
      entries.delete(path);
      contents.delete(path);
    }
  }
}

/** @type {<T>(mode: IDBTransactionMode, work: (stores: IDBObjectStore[]) => T) => Promise<Awaited<T>>} */
async function transact(mode, work) {
  database ??= await connect();
  const transaction = database.transaction(STORES, mode, { durability: 'strict' });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException());
  });
  const stores = STORES.map((name) => transaction.objectStore(name));
  const allOrNothing = async () => {
    try {
      return await work(stores);
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
  };
  return (await Promise.all([allOrNothing(), ended]))[0];
}

async function connect() {
  const opening = indexedDB.open('kingmoot', 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  // A later release may need to upgrade it, and the user may clear the site's data.
  return Object.assign(await result(opening), { onversionchange: disconnect, onclose: disconnect });
}

function disconnect() {
  database?.close();
  database = undefined;
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new DOMException());
  });
