// Notices when the server goes away, says so, and waits for it to come back.

import { LOST, request } from './door.js';
import { pause } from './ui/time.js';

const HEARTBEAT_MS = 3000;
const RETRY_MS = 1000;

/** Sends `change` when the server goes or comes back. */
export const connection = Object.assign(new EventTarget(), { isLost: false });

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
  while (!(await answers())) {
    setLost(true);
    await pause(RETRY_MS);
  }
  setLost(false);
}

/** @param {boolean} isLost */
function setLost(isLost) {
  if (isLost === connection.isLost) return;
  connection.isLost = isLost;
  document.getElementById('connection')?.replaceChildren(isLost ? LOST : '');
  connection.dispatchEvent(new Event('change'));
}

function answers() {
  return request('status').then(
    (response) => response.json().then(Boolean, () => false),
    () => false,
  );
}
