// Edits that can be undone. An edit assigns fields, and never changes a value in place.

/** New values for some fields of an object. @typedef {[target: object, values: object]} Change */

/**
 * @template Place
 * @typedef {object} Edit
 * @property {string} name
 * @property {Change[]} changes
 * @property {Place} from Where the user was before it.
 * @property {Place} to
 * @property {boolean} [joins] Whether a run of such edits at one place is undone as one.
 */

/** @template Place */
export class History {
  /** @type {Edit<Place>[]} */
  done = [];
  /** @type {Edit<Place>[]} */
  undone = [];

  /** @param {Edit<Place>} edit */
  apply(edit) {
    const last = this.done.at(-1);
    const isSameRun = last?.joins && last.name === edit.name && last.to === edit.from;
    swap(edit);
    if (!(edit.joins && isSameRun && this.undone.length === 0)) this.done.push(edit);
    this.undone = [];
  }

  /** Makes one more change as part of the last edit. @param {Change} change */
  amend(change) {
    this.done.at(-1)?.changes.unshift(assign(change));
  }

  /** Returns where to go, if there was anything to undo. */
  undo() {
    return move(this.done, this.undone)?.from;
  }

  redo() {
    return move(this.undone, this.done)?.to;
  }
}

/** @type {<Place>(from: Edit<Place>[], to: Edit<Place>[]) => Edit<Place> | undefined} */
function move(from, to) {
  const edit = from.pop();
  if (!edit) return;
  swap(edit);
  to.push(edit);
  return edit;
}

/** Makes an edit's changes, and leaves it with those that reverse them. @param {Edit<unknown>} edit */
function swap(edit) {
  edit.changes = edit.changes.map(assign).reverse();
}

/** Makes a change, and gives the one that reverses it. @type {(change: Change) => Change} */
function assign([target, values]) {
  const old = Object.keys(values).map((name) => [name, Reflect.get(target, name)]);
  return [Object.assign(target, values), Object.fromEntries(old)];
}
