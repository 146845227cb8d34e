// Has the browser keep the user's work and a copy of the site, and says how far it does.

import { toast } from './ui/toast.js';

/** This version's folder, which is also the name of its cache. */
const FOLDER = new URL('./', import.meta.url).href;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 300_000];

const RISKS = {
  week: 'This browser may delete your work if you stay away from this site for a week. To keep it, export it, choose Add to Home Screen (on a Mac, Add to Dock) in the browser’s Share menu, and import it there.',
  space:
    'This browser has not promised to keep your work, and may delete it when the device is short of space. Export a copy now and then. It may promise once you install the site, or add it to the Home Screen, from its menu.',
};
const COPY = {
  coming: 'Kingmoot does not work offline yet. Stay connected while this browser copies it.',
  failed:
    'Kingmoot does not work offline: part of it could not be copied. It keeps trying, and needs a connection and some free space.',
  none: 'Kingmoot does not work offline here: this browser keeps no copy, as in a private window.',
  whole: 'Kingmoot works offline: this browser has a copy of all of it.',
};

/** Sends `change`. `risk` says why the work may be deleted, if it may. */
export const keeping = Object.assign(new EventTarget(), { risk: '', offline: COPY.coming });

/** @param {{ risk?: string, offline?: string }} news */
const tell = (news) => Object.assign(keeping, news).dispatchEvent(new Event('change'));

/** @param {Promise<boolean> | undefined} isPersistent */
async function judgeRisk(isPersistent) {
  // Apple's browsers spare only a site that has been installed.
  const isInstalled = matchMedia('(display-mode: standalone)').matches;
  if (navigator.vendor.startsWith('Apple') && !isInstalled) tell({ risk: RISKS.week });
  else tell({ risk: (await isPersistent?.catch(() => false)) ? '' : RISKS.space });
}

let hasAsked = false;

/** It is called after a save, since a browser may put the question to the user. */
export function askToPersist() {
  if (!hasAsked) judgeRisk(navigator.storage?.persist());
  hasAsked = true;
}

judgeRisk(navigator.storage?.persisted());
// While the lock is held, no later version removes the files that this page has yet to ask for.
navigator.locks?.request(FOLDER, { mode: 'shared' }, () => new Promise(() => {}));

let [hasBegun, retry, retryMs] = [false, 0, FIRST_RETRY_MS];

/** It is called once the engine is here, so that the copy holds up nothing. */
export function keepOffline() {
  if (hasBegun) return;
  hasBegun = true;
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  if (!workers) return void tell({ offline: COPY.none });
  let hasCopy = Boolean(workers.controller);
  workers.addEventListener('controllerchange', async () => {
    const isUpdate = hasCopy || !(await caches.has(FOLDER));
    hasCopy = true;
    if (isUpdate) toast('A new version is ready, and starts when you reload.', 'warning');
    else toast('Kingmoot now works offline.');
  });
  // A worker becomes active only once it has every file.
  workers.ready.then(() => tell({ offline: COPY.whole }));
  const refresh = () =>
    copy(workers).catch(() => {
      if (keeping.offline !== COPY.whole) tell({ offline: COPY.failed });
      clearTimeout(retry);
      retry = window.setTimeout(refresh, retryMs);
      retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    });
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
  addEventListener('online', refresh);
  refresh();
}

/** Copies the host's version, unless that has been done. @param {ServiceWorkerContainer} workers */
async function copy(workers) {
  const registration = await workers.register(new URL('../offline-worker.js', FOLDER));
  const { installing } = registration.installing ? registration : await registration.update();
  if (installing?.state === 'installing') {
    await new Promise((resolve) => installing.addEventListener('statechange', resolve));
  }
  if (installing?.state === 'redundant') throw new Error('a file could not be copied');
}
