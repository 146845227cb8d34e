// A study's moves as a tree, to and from the flat list that the server keeps.

export class Branch {
  /** The first goes on with this line, and the rest are variations. @type {Branch[]} */
  children = [];
  /** Whether its line ends here all the same, so that every child is a variation. */
  endsLine = false;
  /** @type {number[]} */
  marks = [];
  /** @type {string[]} */
  preface = [];
  /** @type {string[]} */
  comments = [];

  /**
   * @param {Diagram} diagram
   * @param {Branch | null} parent
   * @param {Ply | null} ply
   */
  constructor(diagram, parent = null, ply = null) {
    this.diagram = diagram;
    this.parent = parent;
    this.ply = ply;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** The branch that goes on with this line. @returns {Branch | undefined} */
  get next() {
    return this.endsLine ? undefined : this.children[0];
  }

  /** The variations that replace this move, unless it opens one itself. @returns {Branch[]} */
  get alternatives() {
    return this.parent?.next === this ? this.parent.children.slice(1) : [];
  }

  /** The variations that go on from the end of its line. */
  get continuations() {
    return this.endsLine ? this.children : [];
  }

  /** @param {Ply} ply */
  add(ply) {
    const child = new Branch(ply.after, this, ply);
    this.children.push(child);
    return child;
  }

  /** @param {string} move */
  child(move) {
    return this.children.find(({ ply }) => ply?.move === move);
  }

  /** The branches from the first move to this one. */
  path() {
    const path = [];
    for (let at = /** @type {Branch} */ (this); at.parent; at = at.parent) path.push(at);
    return path.reverse();
  }

  /** The branches that follow this one in its line. */
  rest() {
    const rest = [];
    for (let at = this.next; at; at = at.next) rest.push(at);
    return rest;
  }

  get isInMainLine() {
    return this.path().every((branch) => branch.parent?.next === branch);
  }
}

/** @type {(branches: Branch[]) => string[]} */
export const movesOf = (branches) => branches.map(({ ply }) => ply?.move ?? '');

/** @param {Study} study */
export function mainLine({ moves }) {
  /** @type {number | null} */
  let last = null;
  return moves.flatMap(({ parent, move }, place) =>
    parent === last ? ((last = place), move) : [],
  );
}

// PDN and the server have no variation after a line's end. There it is one that repeats the last move.

/** @type {(study: Study, tree: Tree) => Branch} */
export function grow({ comments, moves }, { start, plies }) {
  const root = Object.assign(new Branch(start), { comments });
  const parents = new Set(moves.map(({ parent }) => parent));
  /** @type {Branch[]} */
  const branches = [];
  /** The branches that have no move after them. @type {Set<Branch>} */
  const ends = new Set();
  moves.forEach(({ parent, move, marks, preface, comments }, place) => {
    const before = parent === null ? root : branches[parent];
    const elder = before.children.at(-1);
    const isBare = marks.length + comments.length === 0 && parents.has(place);
    if (isBare && elder?.ply?.move === move && ends.delete(elder)) {
      return void branches.push(Object.assign(elder, { endsLine: true }));
    }
    if (parent !== null && before.endsLine && !before.children[0]) {
      preface = [...moves[parent].preface, ...preface];
    }
    branches.push(Object.assign(before.add(plies[place]), { marks, preface, comments }));
    if (!parents.has(place)) ends.add(branches[place]);
  });
  return root;
}

/** @param {Branch} root */
export function flatten(root) {
  /** @type {StudyMove[]} */
  const moves = [];
  /** @type {[Branch, number | null][]} */
  const waiting = [[root, null]];
  for (const [branch, parent] of waiting) {
    for (const child of branch.children) {
      const [{ marks, comments }, move] = [child, child.ply?.move ?? ''];
      const preface = child === branch.continuations[0] ? [] : child.preface;
      moves.push({ parent, move, marks, preface, comments });
      const [first] = child.continuations;
      if (first) moves.push({ parent, move, marks: [], preface: first.preface, comments: [] });
      waiting.push([child, moves.length - 1]);
    }
  }
  return moves;
}
