// What the WebAssembly asks of its worker, besides files. It cannot wait for a promise.

const LOOK_EVERY_MS = 25;
/** On a busy machine a look is slow, and must still leave this many times as long for the work. */
const WORK_PER_LOOK = 3;

/** The address that exists as long as the job is wanted. @type {string | undefined} */
let lifeline;
let [nextLook, wasStopped] = [0, false];

/** @param {string} [address] */
export function watch(address) {
  [lifeline, nextLook, wasStopped] = [address, performance.now() + LOOK_EVERY_MS, false];
}

export function isStopped() {
  if (lifeline && !wasStopped && performance.now() >= nextLook) {
    const start = performance.now();
    wasStopped = !get(lifeline);
    const end = performance.now();
    nextLook = end + Math.max(LOOK_EVERY_MS, WORK_PER_LOOK * (end - start));
  }
  return wasStopped;
}

/** A built-in file, still compressed. @param {string} name */
export function download(name) {
  const bytes = get(new URL(`../data/${name}.gzip`, import.meta.url));
  if (bytes) return new Uint8Array(bytes);
  throw new TypeError('part of the engine cannot be downloaded: check your connection');
}

/** @param {string} line */
export const send = (line) => report({ line });

/** @param {string} panic */
export function fail(panic) {
  throw new Error(`the engine has failed: ${panic}`);
}

/** @param {News} news */
export const report = (news) => postMessage(news);

/** @type {(address: string | URL) => ArrayBuffer | null} */
function get(address) {
  const request = new XMLHttpRequest();
  request.open('GET', address, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}
