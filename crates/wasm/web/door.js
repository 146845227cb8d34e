// The static site's way to the service: workers in this tab. It replaces the server's `door.js`.

import { jobsRunning, runJob } from './engine/jobs.js';
import { obstacle } from './engine/module.js';
import { Thread, answered } from './engine/thread.js';
import { askToPersist, keepOffline } from './keeping.js';
import { h } from './ui/dom.js';

export { keeping } from './keeping.js';

export const isStatic = true;

export const PLACE = 'in this browser';
export const LOST =
  'Kingmoot cannot be downloaded. Check your connection: it keeps trying, and your work is kept.';

/** Saving and the rules have a worker that nothing slow ever enters. */
const quick = new Thread();
/** These hold state between requests: a collection's index, and a run of training. */
const [explorer, trainer] = [new Thread(), new Thread()];

/** @type {Route[] | undefined} */
let routes;

const unfit = obstacle();
document
  .querySelector('main')
  ?.append(h('p', { class: 'starting', role: unfit ? 'alert' : 'status' }, unfit ?? 'Loading…'));

/** @type {Door} */
export async function request(path, { method = 'GET', body = '', signal } = {}) {
  // The page stays at the message that says why.
  if (unfit) return new Promise(() => {});
  routes ??= /** @type {Route[]} */ (await (await quick.run({}).response).json());
  keepOffline();
  signal?.throwIfAborted();
  if (path === 'status') return answered({ jobs: jobsRunning() });

  const found = find(routes, method, path);
  if (!found) return answered({ error: `there is no ${method} route here` }, 405);
  const order = { ...found, body };
  const thread = keeper(path) ?? (found.route.isJob ? null : quick);
  const response = await (thread ? thread.run(order).response : runJob(order, signal));
  if (response.ok && found.route.writes) askToPersist();
  return response;
}

/** @type {(routes: Route[], method: string, path: string) => { route: Route, argument: string } | undefined} */
function find(routes, method, path) {
  for (const route of routes.filter((route) => route.method === method)) {
    const match = path.match(`^${route.path.replace(/{\w+}/, '([^/]+)')}$`);
    if (match) return { route, argument: decodeURIComponent(match[1] ?? '') };
  }
}

/** @param {string} path */
function keeper(path) {
  if (/^(explorer|collections)/.test(path)) return explorer;
  if (/^(training|models\/)/.test(path)) return trainer;
}
