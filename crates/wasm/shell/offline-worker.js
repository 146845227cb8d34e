// The service worker: it keeps a copy of the site, so that it works offline.
//
// Each version has its files in a folder and a cache of its own. So a new worker can take over at
// once: the next page that loads is the new version, and a page that is open goes on with its own.

/** `scripts/offline.py` fills this in. @type {{ version: string, files: [path: string, sha256: string][] }} */
const SITE = { version: '', files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, and so its caches. */
const CACHE = `${scope}${SITE.version}/`;

/** It takes over only once every file is here, and is the one that was built. */
async function install() {
  const [cache, others] = [await caches.open(CACHE), await ownCaches()];
  // One at a time and the smallest first, so that a game being played waits for nothing.
  for (const [path, sha256] of SITE.files) {
    const address = new URL(path, scope).href;
    const earlier = others.map((name) =>
      caches.match(address.replace(CACHE, name), { cacheName: name }),
    );
    await cache.put(
      address,
      (await firstWith(sha256, earlier)) ?? (await download(address, sha256)),
    );
  }
  await worker.skipWaiting();
}

/** An update downloads only what has changed. @type {(sha256: string, copies: Promise<Response | undefined>[]) => Promise<Response | undefined>} */
async function firstWith(sha256, copies) {
  for (const copy of await Promise.all(copies)) {
    if (!copy) continue;
    const bytes = await copy.arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
    // The old response has the old address, against which a module's imports would be resolved.
    if (btoa(String.fromCharCode(...digest)) === sha256) return unaddressed(bytes, copy);
  }
}

/** @type {(address: string, sha256: string) => Promise<Response>} */
async function download(address, sha256) {
  const get = (/** @type {RequestCache} */ cache) =>
    fetch(address, { cache, integrity: `sha256-${sha256}`, priority: 'low' });
  // The browser's own cache may hold a damaged file, or one of another version.
  const response = await get('default').catch(() => get('reload'));
  // A host may redirect index.html, and a page cannot be answered with a redirected response.
  return unaddressed(await response.arrayBuffer(), response);
}

/** @type {(bytes: ArrayBuffer, like: Response) => Response} */
const unaddressed = (bytes, { headers }) =>
  new Response(bytes, { headers: { 'content-type': headers.get('content-type') ?? '' } });

const ownCaches = async () =>
  (await caches.keys()).filter((name) => name.replace(/\w+\/$/, '') === scope);

/** Each open page holds a lock with the name of its version's cache. */
async function removeUnused() {
  const [names, { held = [] }] = [await ownCaches(), await navigator.locks.query()];
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of names) {
    if (name !== CACHE && !held.some((lock) => lock.name === name)) await caches.delete(name);
  }
}

/** @param {Request} request */
async function copyOf(request) {
  const address = request.url.replace(/[?#].*/, '');
  const file = address === scope ? `${scope}index.html` : address;
  const cacheName = (await ownCaches()).find((name) => file.startsWith(name)) ?? CACHE;
  return caches.match(file, { cacheName });
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('fetch', (event) => {
  if (!event.request.url.startsWith(scope)) return;
  const copy = copyOf(event.request).catch(() => undefined);
  event.respondWith(copy.then((found) => found ?? fetch(event.request)));
  if (event.request.mode === 'navigate') event.waitUntil(removeUnused());
});
