// Runs the engine's review of a study's main line, and keeps as much of it as still fits.

import * as server from '../server.js';
import { movesOf } from '../study/tree.js';
import { Latest } from '../ui/time.js';

export class Reviewer {
  isRunning = false;
  /** As much of the last whole review as is about the main line of now. @type {Review | null} */
  review = null;
  /**
   * Quick grades, which give way to sure ones from the last move back. It is never saved.
   * @type {{ moves: ReviewedMove[], checked: number } | null}
   */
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

  async run() {
    const { session } = this;
    const signal = this.#work.restart();
    const line = session.lineTo(session.mainAt(Infinity));
    [this.#moves, this.isRunning] = [line.moves, true];
    this.draft = { moves: [], checked: 0 };
    session.changed();
    try {
      await server.review(line, signal, (news) => this.#take(news));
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
    this.#tell(line);
  }

  /** @param {ReviewNews} news */
  #take(news) {
    if ('draft' in news) {
      this.draft = { moves: news.draft.moves, checked: 0 };
    } else if ('review' in news) {
      [this.#whole, this.draft, this.#told] = [news.review, null, ''];
      this.fit();
    } else if (this.draft) {
      this.draft.moves[news.move.ply - 1] = news.move;
      this.draft.checked++;
    }
    this.session.changed();
  }

  /** The story ends in the game's result, so it follows that tag too. @param {string[]} line */
  async #tell(line) {
    const { session } = this;
    const told = `${session.tag('Result')} ${line}`;
    if (told === this.#told) return;
    [this.#told, this.story] = [told, null];
    const signal = this.#telling.restart();
    if (this.review?.moves.length !== line.length) return;
    // The session may still be under construction.
    await Promise.resolve();
    this.story = await server.story(session.study, signal);
    session.changed();
  }
}

/** @type {(review: Review, plies: number) => Review} */
function firstMoves({ moves, turning_point: ply }, plies) {
  return { moves: moves.slice(0, plies), turning_point: ply !== null && ply <= plies ? ply : null };
}
