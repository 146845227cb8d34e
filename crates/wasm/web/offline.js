// Has the service worker keep a copy of the site, and says when there is one.

import { toast } from './ui/toast.js';

/** This version's folder, which is also the name of its cache. */
const FOLDER = new URL('./', import.meta.url).href;

// While the lock is held, no later version removes the files that this page has yet to ask for.
navigator.locks?.request(FOLDER, { mode: 'shared' }, () => new Promise(() => {}));

let hasBegun = false;

/** It is called once the engine is here, so that the copy holds up nothing. */
export function keepOffline() {
  if (hasBegun) return;
  hasBegun = true;
  // A private window may have none, and the site then works online.
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  let hasCopy = Boolean(workers?.controller);
  workers?.addEventListener('controllerchange', async () => {
    const isUpdate = hasCopy || !(await caches.has(FOLDER));
    hasCopy = true;
    if (isUpdate) toast('A new version is ready, and starts when you reload.', 'warning');
    else toast('Kingmoot now works offline.');
  });
  // With no network or no room, it is tried again when the user comes back to the page.
  const refresh = () =>
    workers
      ?.register(new URL('../offline-worker.js', FOLDER))
      .then((registration) => registration.update())
      .catch(() => {});
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
  refresh();
}
