// Notices when the server goes away, says so, and waits for it to come back.

import { pause } from './ui/time.js';

const HEARTBEAT_MS = 3000;
const RETRY_MS = 1000;
const NOTICE =
  'Kingmoot has stopped, or cannot be reached. Your game is kept here: start Kingmoot again, and play goes on.';

/** @type {Promise<void> | null} */
let outage = null;

/** Settles once the server answers again. */
export function reconnected() {
  outage ??= waitForServer().finally(() => (outage = null));
  return outage;
}

export function watchConnection() {
  setInterval(() => document.hidden || reconnected(), HEARTBEAT_MS);
}

async function waitForServer() {
  const banner = /** @type {HTMLElement} */ (document.getElementById('connection'));
  while (!(await answers())) {
    banner.textContent ||= NOTICE;
    await pause(RETRY_MS);
  }
  banner.textContent = '';
}

function answers() {
  return fetch('/api/status').then(
    (response) => response.json().then(Boolean, () => false),
    () => false,
  );
}
