// A study's moves as a tree, to and from the flat list that the server keeps.

export class Branch {
  /** The first goes on with this line, and the rest are variations. @type {Branch[]} */
  children = [];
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
    for (let at = this.children[0]; at; at = at.children[0]) rest.push(at);
    return rest;
  }

  get isInMainLine() {
    return this.path().every((branch) => branch.parent?.children[0] === branch);
  }
}

/** @type {(branches: Branch[]) => string[]} */
export const movesOf = (branches) => branches.map(({ ply }) => ply?.move ?? '');

/** @type {(study: Study, tree: Tree) => Branch} */
export function grow({ comments, moves }, { start, plies }) {
  const root = Object.assign(new Branch(start), { comments });
  /** @type {Branch[]} */
  const branches = [];
  moves.forEach(({ parent, marks, preface, comments }, place) => {
    const branch = (parent === null ? root : branches[parent]).add(plies[place]);
    branches.push(Object.assign(branch, { marks, preface, comments }));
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
      const { marks, preface, comments } = child;
      waiting.push([child, moves.length]);
      moves.push({ parent, move: child.ply?.move ?? '', marks, preface, comments });
    }
  }
  return moves;
}
