// A worker: it runs the service, one order at a time, and trains between orders.

import { withFiles } from './files.js';
import { report, watch } from './host.js';
import * as engine from './kingmoot.js';

/** Training lets orders in this often. */
const TRAINING_MS = 30;
const TRAINING = { folders: ['models'], writes: true, isJob: false };
const TRAPPED = 'the engine has failed, most likely because this browser has too little memory';

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let isTraining = false;

/** After a failure nothing more is run, and the page starts another worker. @param {() => unknown} task */
function enqueue(task) {
  queue = queue.then(task).catch((failure) => {
    // A panic has a message of its own, but a failure to allocate is only a trap.
    const isTrap = failure instanceof WebAssembly.RuntimeError;
    report({ failure: isTrap ? new Error(TRAPPED) : failure });
    return new Promise(() => {});
  });
}

/** @param {Order} order */
async function obey({ route, argument = '', body = '', lifeline }) {
  if (!route) return report({ json: engine.routes() });
  const bytes =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(body);
  const answer = () => {
    try {
      return { json: engine.answer(route.number, argument, bytes) };
    } catch (refusal) {
      if (typeof refusal === 'string') return { refusal };
      throw refusal;
    }
  };
  watch(lifeline);
  report(await withFiles(route, answer, engine.abandonTraining));
  if (!isTraining) await train();
}

async function train() {
  let isSaveDue = engine.train();
  const end = performance.now() + TRAINING_MS;
  while (isSaveDue === false && performance.now() < end) isSaveDue = engine.train();
  if (isSaveDue) await withFiles(TRAINING, engine.saveTraining, engine.abandonTraining);
  isTraining = isSaveDue !== undefined;
  if (isTraining) setTimeout(() => enqueue(train));
}

addEventListener('message', ({ data }) =>
  enqueue(() =>
    data instanceof WebAssembly.Module ? engine.default({ module_or_path: data }) : obey(data),
  ),
);
