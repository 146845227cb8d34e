// The analysis of a study's position, which deepens until the user moves on. It draws nothing.

import * as server from '../server.js';
import { Latest, pause } from '../ui/time.js';
import { isCancelled, sentence } from '../ui/toast.js';

/** @typedef {import('../study/tree.js').Branch} Branch */

/** Stepping through a game faster than this starts no analysis until the user pauses. */
const SETTLE_MS = 100;

/** Sends `progress` when it starts or stops, and `change` when it has a new answer. */
export class Analyst extends EventTarget {
  /** Kept from one visit to the next. */
  static debater = 'engine';
  /** @type {Analysis | null} */
  analysis = null;
  isThinking = false;
  failure = '';
  #work = new Latest();
  #askedAt = -Infinity;
  /** @type {WeakMap<Branch, Analysis>} */
  #deepest = new WeakMap();

  /**
   * @param {import('../study/session.js').Session} session
   * @param {AbortSignal} visit
   */
  constructor(session, visit) {
    super();
    this.session = session;
    let wasInterrupted = false;
    const onVisibility = () => {
      if (!document.hidden) return wasInterrupted && this.think();
      wasInterrupted = this.isThinking;
      this.rest();
    };
    document.addEventListener('visibilitychange', onVisibility, { signal: visit });
    const onTables = () => {
      this.#deepest = new WeakMap();
      this.follow();
      this.dispatchEvent(new Event('change'));
    };
    session.addEventListener('tables', onTables, { signal: visit });
    visit.addEventListener('abort', () => this.#work.cancel());
  }

  /** The engine's deepest answer about a position, if the engine debates. @param {Branch} branch */
  recall(branch) {
    return (Analyst.debater === 'engine' && this.#deepest.get(branch)) || null;
  }

  /** Turns to the position that the study has come to. */
  follow() {
    this.analysis = this.recall(this.session.current);
    this.think();
  }

  async think() {
    const [signal, branch] = [this.#work.restart(), this.session.current];
    const isClassic = Analyst.debater === 'classic';
    const isHurried = performance.now() - this.#askedAt < SETTLE_MS;
    [this.#askedAt, this.isThinking, this.failure] = [performance.now(), true, ''];
    this.dispatchEvent(new Event('progress'));
    const keep = (/** @type {Analysis} */ analysis) => {
      this.analysis = analysis;
      if (!isClassic) this.#deepest.set(branch, analysis);
    };
    /** @type {Analysis | null} */
    let last = null;
    try {
      if (isHurried) await pause(SETTLE_MS, signal);
      await server.analyse(this.session.lineTo(), isClassic, signal, (latest) => {
        const earlier = this.recall(branch);
        last = latest;
        keep(earlier && earlier.search.nodes > latest.search.nodes ? earlier : latest);
        this.dispatchEvent(new Event('change'));
      });
      // A position that is settled ends with fewer nodes, and a better answer.
      if (last) keep(last);
    } catch (error) {
      if (isCancelled(error)) return;
      this.failure = sentence(error);
    }
    this.isThinking = false;
    this.dispatchEvent(new Event('change'));
  }

  rest() {
    this.#work.cancel();
    this.isThinking = false;
    this.dispatchEvent(new Event('progress'));
  }
}
