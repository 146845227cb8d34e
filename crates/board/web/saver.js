// Saves a game or a study after each change, one request at a time.

import { report, toast } from './ui/toast.js';

const RETRY_MS = 2000;
export const COPY_NOTICE =
  'Another tab has changed or deleted this game, so this tab goes on in a copy.';

/** Those with work that is not on disk, in view or not. @type {Set<Saver<any>>} */
export const unsaved = new Set();
/** Sends `change` whenever a saver does. */
export const savers = new EventTarget();

addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/**
 * Sends `change` when there is new work, and when a save succeeds or fails.
 * @template Content
 */
export class Saver extends EventTarget {
  /** Why the last save failed. It is tried again until it succeeds. */
  failure = '';
  /** Whether it has gone on under a new id, because another tab saved first. */
  isCopy = false;
  wasDeleted = false;
  #isSaving = false;
  #isStale = false;
  #isBorrowed = false;
  #retry = 0;

  /**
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

  /** Makes the first save replace something that is not worth keeping. @param {Stamp} stamp */
  borrow(stamp) {
    this.stamp = stamp;
    this.#isBorrowed = true;
  }

  /** Notes that the saved copy has been deleted. */
  forget() {
    [this.stamp, this.wasDeleted] = [null, true];
    this.#changed();
  }

  async save() {
    this.#isStale = true;
    unsaved.add(this);
    this.#changed();
    if (this.#isSaving) return;
    this.#isSaving = true;
    clearTimeout(this.#retry);
    try {
      while (this.#isStale) await this.#saveOnce();
      unsaved.delete(this);
    } catch (error) {
      if (!this.failure) report(error, 'Not saved');
      this.failure = error instanceof Error ? error.message : String(error);
      this.#retry = window.setTimeout(() => this.save(), RETRY_MS);
    }
    this.#isSaving = false;
    this.#changed();
  }

  async #saveOnce() {
    const { stamp } = this;
    this.#isStale = false;
    this.stamp = await this.write({ stamp, content: this.content() });
    if (stamp && stamp.id !== this.stamp.id && !this.#isBorrowed) {
      this.isCopy = true;
      toast(COPY_NOTICE, 'warning');
    }
    this.failure = '';
    this.#isBorrowed = false;
    if (this.#isStale) this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
    savers.dispatchEvent(new Event('change'));
  }
}
