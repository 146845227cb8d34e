// Long work, each job in a worker of its own.

import { pause } from '../ui/time.js';
import { Thread } from './thread.js';

const MOST_JOBS = 8;
/** Each keeps a hash table's memory. */
const MOST_IDLE = 2;
/** A stopped job is waited for this long, since its worker has the data and a warm hash table. */
const PATIENCE_MS = 200;

/** @type {Thread[]} */
const idle = [];
/** The end of each job. @type {Set<Promise<void>>} */
const running = new Set();
/** @type {Promise<unknown>} */
let lastStopped = Promise.resolve();

export const jobsRunning = () => running.size;

/** @type {(order: Order, signal?: AbortSignal) => Promise<Response>} */
export async function runJob(order, signal) {
  await lastStopped;
  while (running.size >= MOST_JOBS) await Promise.race(running);
  signal?.throwIfAborted();

  // A busy worker reads no message, and Chromium lets it run for two seconds after `terminate`.
  // What it can do is to ask, without waiting for its event loop, whether an address still exists.
  const lifeline = URL.createObjectURL(new Blob());
  const thread = idle.pop() ?? new Thread();
  const { response, ended } = thread.run({ ...order, lifeline });
  const stop = () => {
    URL.revokeObjectURL(lifeline);
    lastStopped = Promise.race([freed, pause(PATIENCE_MS)]);
  };
  const freed = ended.then(() => {
    signal?.removeEventListener('abort', stop);
    URL.revokeObjectURL(lifeline);
    running.delete(freed);
    if (idle.length < MOST_IDLE) idle.push(thread);
    else thread.close();
  });
  running.add(freed);
  signal?.addEventListener('abort', stop);
  return response;
}
