// A game under study: its tree, the position on the board, its edits and its review.

import { Saver } from '../saver.js';
import * as server from '../server.js';
import { Latest } from '../ui/time.js';
import { GLYPHS } from '../words.js';
import { flatten, grow, movesOf } from './tree.js';

/** @typedef {import('./tree.js').Branch} Branch */

/** Sends `change` when the game or the place in it changes, and `standing` once moves can be made. */
export class Session extends EventTarget {
  /** What is legal on the board, once the server has said. @type {Standing | null} */
  standing = null;
  isReviewing = false;
  /** Whether it only stands in for the game being played, and may give way to it. */
  followsPlay = false;
  /** @type {Color} */
  bottom = 'red';
  #asking = new Latest();
  #reviewing = new Latest();

  /**
   * @param {Saved<Study>} saved
   * @param {Tree} tree
   */
  constructor({ stamp, content }, tree) {
    super();
    this.tags = content.tags;
    this.review = content.review;
    this.source = content.source;
    this.root = grow(content, tree);
    this.current = this.root;
    this.saver = new Saver(server.studies.save, stamp, () => this.study);
  }

  /** @param {Saved<Study>} saved */
  static async open(saved) {
    return new Session(saved, await server.tree(saved.content));
  }

  /** @returns {Study} */
  get study() {
    const { tags, review, source, root } = this;
    return {
      tags,
      review,
      source,
      start: root.diagram.fen,
      comments: root.comments,
      moves: flatten(root),
    };
  }

  /** @returns {Line} */
  lineTo(branch = this.current) {
    return { start: this.root.diagram.fen, moves: movesOf(branch.path()) };
  }

  /** The main line's branch at a ply, or its last. @param {number} ply */
  mainAt(ply) {
    const line = [this.root, ...this.root.rest()];
    return line[Math.min(ply, line.length - 1)];
  }

  /** @param {string} name */
  tag(name) {
    const value = this.tags.find(([each]) => isSameTag(each, name))?.[1] ?? '';
    return value === '?' ? '' : value;
  }

  /** The review of the move that led to a branch. @param {Branch} branch */
  graded(branch) {
    return branch.isInMainLine ? this.review?.moves[branch.depth - 1] : undefined;
  }

  /** @param {Branch | null | undefined} branch */
  async visit(branch) {
    if (!branch) return;
    this.current = branch;
    this.standing = null;
    this.#changed();
    this.standing = await server.standing(this.lineTo(), this.#asking.restart());
    this.dispatchEvent(new Event('standing'));
  }

  /** @param {Ply} ply */
  play(ply) {
    const known = this.current.child(ply.move);
    this.visit(known ?? this.current.add(ply));
    if (!known) this.#edited();
  }

  /**
   * Adds moves after a branch, and shows the first.
   * @param {Branch} from
   * @param {string[]} more
   */
  async playLine(from, more) {
    const { start, moves } = this.lineTo(from);
    const { plies } = await server.standing({ start, moves: [...moves, ...more] });
    plies.slice(moves.length).reduce((at, ply) => at.child(ply.move) ?? at.add(ply), from);
    this.visit(from.child(more[0]));
    this.#edited();
  }

  /** Makes the line on the board the main one. */
  promote() {
    for (const branch of this.current.path()) {
      const siblings = branch.parent?.children ?? [];
      siblings.unshift(...siblings.splice(siblings.indexOf(branch), 1));
    }
    this.#mainLineChanged();
  }

  /** Deletes the move on the board, and all that follows it. */
  prune() {
    const { current } = this;
    if (!current.parent) return;
    current.parent.children = current.parent.children.filter((child) => child !== current);
    this.visit(current.parent);
    this.#mainLineChanged();
  }

  /** @param {string[]} comments */
  setComments(comments) {
    this.current.comments = comments;
    this.#edited();
  }

  /** Gives the move on the board one of the six glyphs, or takes it away again. @param {number} mark */
  toggleMark(mark) {
    const { marks } = this.current;
    const others = marks.filter((each) => !GLYPHS[each - 1]);
    this.current.marks = marks.includes(mark) ? others : [mark, ...others];
    this.#edited();
  }

  /** @param {Record<string, string>} values An empty one removes its tag. */
  setTags(values) {
    for (const [name, value] of Object.entries(values)) {
      const old = this.tags.find(([each]) => isSameTag(each, name));
      if (value === this.tag(name)) continue;
      if (!value) this.tags = this.tags.filter((tag) => tag !== old);
      else if (old) old[1] = value;
      else this.tags.push([name, value]);
    }
    this.#edited();
  }

  async runReview() {
    const signal = this.#reviewing.restart();
    /** @type {Review} */
    const partial = { moves: [], turning_point: null };
    this.review = partial;
    this.isReviewing = true;
    this.#changed();
    try {
      await server.review(this.lineTo(this.mainAt(Infinity)), signal, (news) => {
        if ('move' in news) partial.moves[news.move.ply - 1] = news.move;
        else this.review = news.review;
        this.#changed();
      });
    } finally {
      if (!signal.aborted) this.stopReview();
    }
  }

  stopReview() {
    if (!this.isReviewing) return;
    this.#reviewing.cancel();
    this.isReviewing = false;
    this.#edited();
  }

  /** Keeps as much of the review as still fits. */
  #mainLineChanged() {
    this.stopReview();
    const line = movesOf(this.root.rest());
    const stale = this.review?.moves.findIndex(({ move }, place) => move !== line[place]) ?? -1;
    if (this.review && stale >= 0) {
      this.review = { moves: this.review.moves.slice(0, stale), turning_point: null };
    }
    this.#edited();
  }

  #edited() {
    this.saver.save();
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}

/** PDN calls Red's player Black, and some files call them Red. @type {(one: string, other: string) => boolean} */
const isSameTag = (one, other) => one === other || (one === 'Red' && other === 'Black');
