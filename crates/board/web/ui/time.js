/**
 * Waits, or fails as a request does if the signal is aborted meanwhile.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** Work of which only the latest counts. */
export class Latest {
  #controller = new AbortController();

  /** Cancels the work before, and returns the signal for the next. */
  restart() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}
