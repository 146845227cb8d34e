// A game under study: its tree, the position on the board, its edits and its review.

import { Reviewer } from '../review/reviewer.js';
import { Saver } from '../saver.js';
import * as server from '../server.js';
import { Latest } from '../ui/time.js';
import { GLYPHS } from '../words.js';
import { addition, deletion, engineLine, isSigned, promotion } from './edits.js';
import { History } from './history.js';
import { Branch, flatten, grow, movesOf } from './tree.js';

/**
 * Sends `change` when the game or the place in it changes, `standing` once moves can be made,
 * `detour` when one begins or ends, and `tables` when endgame tables have been built.
 */
export class Session extends EventTarget {
  /** What is legal on the board, once the server has said. @type {Standing | null} */
  standing = null;
  /** @type {History<Branch>} */
  history = new History();
  /** Whether it only stands in for the game being played, and may give way to it. */
  followsPlay = false;
  /** @type {Color} */
  bottom = 'red';
  /** What the board shows in place of the game. @type {Detour | null} */
  detour = null;
  #asking = new Latest();

  /**
   * @param {Saved<Study>} saved
   * @param {Tree} tree
   */
  constructor({ stamp, content }, tree) {
    super();
    this.tags = content.tags;
    this.source = content.source;
    this.origin = content.origin;
    this.root = grow(content, tree);
    this.current = this.root;
    this.saver = new Saver(server.studies.save, stamp, () => this.study);
    this.reviewer = new Reviewer(this, content.review);
    // A move tried after a finished game's last is a variation.
    const last = this.mainAt(Infinity);
    if (last.ply && this.#hasResult) last.endsLine = true;
  }

  /** @param {Saved<Study>} saved */
  static async open(saved) {
    return new Session(saved, await server.tree(saved.content));
  }

  get review() {
    return this.reviewer.shown;
  }

  get #hasResult() {
    return !['', '*'].includes(this.tag('Result'));
  }

  /** What a story tells of: the main line and its result. */
  get plot() {
    return `${this.tag('Result')} ${movesOf(this.root.rest())}`;
  }

  /** @returns {Study} */
  get study() {
    const { tags, source, origin, root } = this;
    return {
      tags,
      review: this.reviewer.review,
      source,
      origin,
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

  /** Stands where some moves lead, as far as the study has them. @param {string[]} moves */
  standAfter(moves) {
    this.current = moves.reduce((at, move) => at.child(move) ?? at, this.root);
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
    const leavesDetour = this.detour && branch !== this.current;
    [this.current, this.standing] = [branch, null];
    if (leavesDetour) this.setDetour(null);
    this.changed();
    this.standing = await server.standing(this.lineTo(), this.#asking.restart());
    this.dispatchEvent(new Event('standing'));
  }

  /** @param {'back' | 'forward'} way */
  step(way) {
    if (this.detour) this.detour[way]?.();
    else this.visit(way === 'back' ? this.current.parent : this.current.children[0]);
  }

  /** @param {Detour | null} next */
  setDetour(next) {
    this.detour?.end();
    this.detour = next;
    this.dispatchEvent(new Event('detour'));
  }

  /** @param {Ply} ply */
  play(ply) {
    const { current } = this;
    const known = current.child(ply.move);
    if (known) return void this.visit(known);
    const child = new Branch(ply.after, current, ply);
    this.#edit(`playing ${ply.move}`, addition(current, child), child);
  }

  /**
   * Shows the first of an engine's moves after a branch. Those that are new become a variation.
   * @param {Branch} from
   * @param {string[]} more
   */
  async playLine(from, more) {
    const { start, moves } = this.lineTo(from);
    const { plies } = await server.standing({ start, moves: [...moves, ...more] });
    let [at, line] = [from, plies.slice(moves.length)];
    for (let known; line[0] && (known = at.child(line[0].move));)
      [at, line] = [known, line.slice(1)];
    // An edit meanwhile may have deleted the move that it follows.
    if (!from.path().every((step) => step.parent?.children.includes(step))) return;
    if (line.length > 0) this.#edit('adding the engine’s line', engineLine(at, line));
    this.visit(from.child(more[0]));
  }

  /** Makes the line on the board the main one. */
  promote() {
    this.#edit('changing the main line', promotion(this.current));
  }

  /** Deletes the move on the board, and all that follows it. */
  prune() {
    const { parent, ply } = this.current;
    if (!parent) return;
    this.#edit(`deleting ${ply?.move}`, deletion(this.current, parent, this.#hasResult), parent);
  }

  /** @param {string[]} comments */
  setComments(comments) {
    const [before, after] = [this.current.comments.join(''), comments.join('')];
    // Writing and erasing are undone apart, so that what was erased can be had back.
    const run = isWithin(before, after) ? 'writing' : isWithin(after, before) && 'erasing';
    const name = `${run || 'changing'} a comment`;
    this.#edit(name, [[this.current, { comments }]], this.current, Boolean(run));
  }

  /** Gives the move on the board one of the six glyphs, or takes it away again. @param {number} mark */
  toggleMark(mark) {
    const others = this.current.marks.filter((each) => !GLYPHS[each - 1]);
    const marks = this.current.marks.includes(mark) ? others : [mark, ...others];
    this.#edit('changing a mark', [[this.current, { marks }]]);
  }

  /** @param {Record<string, string>} values An empty one removes its tag. */
  setTags(values) {
    const tags = [...this.tags];
    for (const [name, value] of Object.entries(values)) {
      const place = tags.findIndex(([each]) => isSameTag(each, name));
      if (value === this.tag(name)) continue;
      if (place < 0) tags.push([name, value]);
      else if (value) tags[place] = [tags[place][0], value];
      else tags.splice(place, 1);
    }
    this.#edit('changing the details', [[this, { tags }]]);
  }

  undo() {
    this.#edited(this.history.undo());
  }

  redo() {
    this.#edited(this.history.redo());
  }

  changed() {
    this.dispatchEvent(new Event('change'));
  }

  /** @type {(name: string, changes: import('./history.js').Change[], to?: Branch, joins?: boolean) => void} */
  #edit(name, changes, to = this.current, joins = false) {
    const { plot, root } = this;
    this.history.apply({ name, changes, from: this.current, to, joins });
    // A story that came in a file is of the game as it was.
    if (this.plot !== plot)
      this.history.amend([root, { comments: root.comments.filter((text) => !isSigned(text)) }]);
    this.#edited(to);
  }

  /** @param {Branch | undefined} place Where it leaves the board, if there was an edit. */
  #edited(place) {
    if (!place) return;
    this.reviewer.fit();
    this.saver.save();
    if (place === this.current) this.changed();
    else this.visit(place);
  }
}

/** Whether one insertion makes the first text the second. @type {(part: string, whole: string) => boolean} */
function isWithin(part, whole) {
  let shared = 0;
  while (shared < part.length && part[shared] === whole[shared]) shared++;
  return whole.slice(shared).endsWith(part.slice(shared));
}

/** PDN calls Red's player Black, and some files call them Red. @type {(one: string, other: string) => boolean} */
const isSameTag = (one, other) => one === other || (one === 'Red' && other === 'Black');
