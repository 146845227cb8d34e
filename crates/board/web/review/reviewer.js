// Runs the engine's review of a study's main line, and keeps as much of it as still fits.

import * as server from '../server.js';
import { movesOf } from '../study/tree.js';
import { Latest } from '../ui/time.js';

export class Reviewer {
  isRunning = false;
  /** As much of the review as is about the main line of now. @type {Review | null} */
  review = null;
  /** As it came, so that undoing an edit brings all of it back. @type {Review | null} */
  #whole;
  /** The moves under review. @type {string[]} */
  #moves = [];
  #work = new Latest();

  /**
   * @param {import('../study/session.js').Session} session
   * @param {Review | null} review
   */
  constructor(session, review) {
    this.session = session;
    this.#whole = review;
    this.fit();
  }

  async run() {
    const { session } = this;
    const signal = this.#work.restart();
    const line = session.lineTo(session.mainAt(Infinity));
    /** @type {Review} */
    const partial = { moves: [], turning_point: null };
    [this.#moves, this.isRunning] = [line.moves, true];
    this.#show(partial);
    try {
      await server.review(line, signal, (news) => {
        if ('move' in news) partial.moves[news.move.ply - 1] = news.move;
        this.#show('review' in news ? news.review : partial);
      });
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  stop() {
    if (!this.isRunning) return;
    this.#work.cancel();
    this.isRunning = false;
    this.session.saver.save();
    this.session.changed();
  }

  /** Follows an edit of the study. */
  fit() {
    const line = movesOf(this.session.root.rest());
    const stale = this.#whole?.moves.findIndex(({ move }, place) => move !== line[place]) ?? -1;
    this.review = this.#whole && stale >= 0 ? firstMoves(this.#whole, stale) : this.#whole;
    if (this.#moves.some((move, place) => move !== line[place])) this.stop();
  }

  /** @param {Review} review */
  #show(review) {
    this.review = this.#whole = review;
    this.session.changed();
  }
}

/** @type {(review: Review, plies: number) => Review} */
function firstMoves({ moves, turning_point: ply }, plies) {
  return { moves: moves.slice(0, plies), turning_point: ply !== null && ply <= plies ? ply : null };
}
