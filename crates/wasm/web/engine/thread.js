// One worker, as the page sees it. It starts with its first order, and again after a failure.

import { compiled } from './module.js';

/** An answer as a server would give it. @type {(body: object, status?: number) => Response} */
export const answered = (body, status) => new Response(JSON.stringify(body), { status });

export class Thread {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** A listener for each order, the oldest first, as the worker takes them. @type {((report: News) => void)[]} */
  #waiting = [];

  /**
   * The answer as a server would give it, and the end of the work, which is later for a stream.
   * @param {Order} order
   * @returns {{ response: Promise<Response>, ended: Promise<void> }}
   */
  run(order) {
    /** @type {(response: Response) => void} */
    let respond;
    /** @type {(failure: Error) => void} */
    let fail;
    /** @type {() => void} */
    let end;
    /** @type {Promise<Response>} */
    const response = new Promise((...settlers) => ([respond, fail] = settlers));
    /** @type {Promise<void>} */
    const ended = new Promise((resolve) => (end = resolve));
    /** @type {ReadableStreamDefaultController} */
    let lines;
    const stream = new ReadableStream({ start: (controller) => void (lines = controller) });
    const streamed = new Response(stream);
    this.#waiting.push((report) => {
      if ('line' in report) {
        lines.enqueue(new TextEncoder().encode(`${report.line}\n`));
        return respond(streamed);
      }
      if ('json' in report) {
        lines.close();
        respond(report.json === undefined ? streamed : new Response(report.json));
      } else if ('refusal' in report) {
        respond(answered({ error: report.refusal }, 422));
      } else {
        lines.error(report.failure);
        fail(report.failure);
      }
      end();
    });
    (this.#worker ??= this.#start()).then(
      (worker) => worker.postMessage(order),
      (failure) => this.#fail(failure),
    );
    return { response, ended };
  }

  /** Frees its memory. */
  close() {
    this.#worker?.then((worker) => worker.terminate()).catch(() => {});
    this.#worker = undefined;
  }

  async #start() {
    const module = await compiled();
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.postMessage(module);
    worker.onerror = () =>
      this.#fail(new TypeError('the engine cannot be started: check your connection'));
    worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
      if ('failure' in data) return this.#fail(data.failure);
      ('line' in data ? this.#waiting[0] : this.#waiting.shift())?.(data);
    };
    return worker;
  }

  /** The module may have been left half way, so it is not used again. @param {Error} failure */
  #fail(failure) {
    this.close();
    const [first, ...behind] = this.#waiting.splice(0);
    first?.({ failure });
    for (const listener of behind) listener({ failure: new TypeError(failure.message) });
  }
}
