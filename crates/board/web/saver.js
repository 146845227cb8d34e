// Saves a game or a study after each change, one request at a time.

import { report } from './ui/toast.js';

/** @type {Set<object>} */
const unsaved = new Set();

addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/** @template Content */
export class Saver extends EventTarget {
  #isSaving = false;
  #isStale = false;
  /** The failure last reported, which is not worth saying after every move. */
  #failure = '';

  /**
   * Sends `stamp` after each save. The id changes if another tab saved first.
   * @param {(saved: Saved<Content>) => Promise<Stamp>} write
   * @param {Stamp | null} stamp
   * @param {() => Content} content
   */
  constructor(write, stamp, content) {
    super();
    this.write = write;
    this.stamp = stamp;
    this.content = content;
  }

  /** Notes that the saved copy has been deleted. */
  forget() {
    this.stamp = null;
    this.dispatchEvent(new Event('stamp'));
  }

  async save() {
    this.#isStale = true;
    if (this.#isSaving) return;
    this.#isSaving = true;
    unsaved.add(this);
    try {
      while (this.#isStale) {
        this.#isStale = false;
        this.stamp = await this.write({ stamp: this.stamp, content: this.content() });
        this.dispatchEvent(new Event('stamp'));
      }
      unsaved.delete(this);
      this.#failure = '';
    } catch (error) {
      if (String(error) !== this.#failure) report(error, 'Not saved');
      this.#failure = String(error);
    }
    this.#isSaving = false;
  }
}
