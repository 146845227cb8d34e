// Runs the engine's review of a study's main line, and keeps as much of it as still fits.

import * as server from '../server.js';
import { movesOf } from '../study/tree.js';
import { Latest } from '../ui/time.js';

/**
 * Quick grades, of which the last so many are `checked`. Only the tab keeps it.
 * @typedef {{ moves: ReviewedMove[], checked: number }} Draft
 */

export class Reviewer {
  isRunning = false;
  /** As much of the last whole review as is about the main line of now. @type {Review | null} */
  review = null;
  /** @type {Draft | null} */
  draft = null;
  /** @type {string | null} */
  story = null;
  /** As it came, so that undoing an edit brings all of it back. @type {Review | null} */
  #whole;
  /** The moves under review. @type {string[]} */
  #moves = [];
  /** What the story was last asked of, besides the review. */
  #told = '';
  #work = new Latest();
  #telling = new Latest();

  /**
   * @param {import('../study/session.js').Session} session
   * @param {Review | null} review
   */
  constructor(session, review) {
    this.session = session;
    this.#whole = review;
    this.fit();
  }

  /** A draft names no turning point. @returns {Review | null} */
  get shown() {
    return this.draft ? { moves: this.draft.moves, turning_point: null } : this.review;
  }

  /** What a reload needs, to go on. */
  get progress() {
    return this.draft && { draft: this.draft, moves: this.#moves, isRunning: this.isRunning };
  }

  /** @param {NonNullable<Reviewer['progress']>} progress */
  restore({ draft, moves, isRunning }) {
    [this.draft, this.#moves] = [draft, moves];
    this.fit();
    if (isRunning && this.draft) this.run();
  }

  /** Goes on from the moves that are checked, if they are of this game. */
  async run() {
    const { session } = this;
    const signal = this.#work.restart();
    const line = session.lineTo(session.mainAt(Infinity));
    if (!this.draft || line.moves.length !== this.#moves.length)
      this.draft = { moves: [], checked: 0 };
    [this.#moves, this.isRunning] = [line.moves, true];
    const checked = sure(this.draft);
    session.changed();
    try {
      await server.review(line, checked, signal, (news) => this.#take(news));
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  /** Stopping a second review brings the first back. */
  stop() {
    if (!this.isRunning) return;
    this.#work.cancel();
    this.isRunning = false;
    const wasReviewed = this.review?.moves.length === this.#moves.length;
    if (wasReviewed || this.draft?.moves.length === 0) this.draft = null;
    this.session.saver.save();
    this.session.changed();
  }

  /** Follows an edit of the study. */
  fit() {
    const line = movesOf(this.session.root.rest());
    const stale = this.#whole?.moves.findIndex(({ move }, place) => move !== line[place]) ?? -1;
    this.review = this.#whole && stale >= 0 ? firstMoves(this.#whole, stale) : this.#whole;
    if (this.#moves.some((move, place) => move !== line[place])) {
      this.draft = null;
      this.stop();
    }
    this.#tell(line.length);
  }

  /** @param {ReviewNews} news */
  #take(news) {
    if ('draft' in news) {
      const checked = this.draft ? sure(this.draft) : [];
      const quick = news.draft.moves.slice(0, this.#moves.length - checked.length);
      this.draft = { moves: [...quick, ...checked], checked: checked.length };
    } else if ('review' in news) {
      [this.#whole, this.draft, this.#told] = [news.review, null, ''];
      this.fit();
    } else if (this.draft) {
      this.draft.moves[news.move.ply - 1] = news.move;
      this.draft.checked = Math.max(this.draft.checked, this.#moves.length + 1 - news.move.ply);
    }
    this.session.changed();
  }

  /** @param {number} plies */
  async #tell(plies) {
    const { session } = this;
    if (session.plot === this.#told) return;
    [this.#told, this.story] = [session.plot, null];
    const signal = this.#telling.restart();
    if (this.review?.moves.length !== plies) return;
    // The session may still be under construction.
    await Promise.resolve();
    this.story = await server.story(session.study, signal);
    session.changed();
  }
}

/** @type {(draft: Draft) => ReviewedMove[]} */
const sure = ({ moves, checked }) => moves.slice(moves.length - checked);

/** @type {(review: Review, plies: number) => Review} */
function firstMoves({ moves, turning_point: ply }, plies) {
  return { moves: moves.slice(0, plies), turning_point: ply !== null && ply <= plies ? ply : null };
}
