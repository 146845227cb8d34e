// What the board shows, and what picking a square means. It knows only the moves that it is given.

/**
 * A piece's journey, with the pieces that vanish as it passes.
 * @typedef {{ path: number[], taken: { square: number, letter: string }[] }} Motion
 */

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {Color} bottom
 * @property {number[]} route The squares picked so far of the move being made.
 * @property {{ squares: number[], arrows: Arrow[] } | null} pointed What a reason is about.
 * @property {Motion | null} motion To be animated at the next redraw.
 */

/** @type {(letter: string) => Color | null} */
export const sideOf = (letter) => (letter === '.' ? null : /r/i.test(letter) ? 'red' : 'white');

/** @type {(state: State, square: number) => boolean} */
export const isMovers = ({ scene: { diagram, legal } }, square) =>
  Boolean(legal?.length) && sideOf(diagram.squares[square - 1]) === diagram.turn;

/**
 * The legal moves that begin with the route so far.
 * @param {State} state
 */
export function candidates({ scene: { legal = [] }, route }) {
  return legal.filter(({ path }) => route.every((square, place) => path[place] === square));
}

/**
 * What follows from picking a square: a move, a new route, or squares that make no single move.
 * @param {State} state
 * @param {number} square
 * @returns {{ ply: Ply } | { route: number[] } | { attempt: number[] }}
 */
export function pick(state, square) {
  const { route } = state;
  if (route.length === 0) return { route: isMovers(state, square) ? [square] : [] };
  const open = candidates(state);
  const onwards = open.find(({ path }) => path[route.length] === square);
  if (onwards?.path.length === route.length + 1) return { ply: onwards };
  if (onwards) return { route: [...route, square] };
  if (square === route[0]) return { route: [] };
  if (square === route.at(-1)) return { route };
  const arriving = open.filter(({ path }) => path.at(-1) === square);
  if (arriving.length === 1) return { ply: arriving[0] };
  return isMovers(state, square) ? { route: [square] } : { attempt: [...route, square] };
}

/**
 * The letter on each square, with the piece in hand as far as it has come.
 * @param {State} state
 */
export function letters({ scene, route }) {
  const shown = [...scene.diagram.squares];
  if (route.length > 1) {
    const piece = shown[route[0] - 1];
    shown[route[0] - 1] = '.';
    shown[route[route.length - 1] - 1] = piece;
  }
  return shown;
}

/**
 * The motion from one scene to the next, if they are one move apart either way.
 * @param {Scene} from
 * @param {Scene} to
 * @returns {Motion | null}
 */
export function motionBetween(from, to) {
  const [before, after] = [from.diagram.squares, to.diagram.squares];
  const explains = (/** @type {Ply} */ { path, captured }) =>
    [...before].every(
      (letter, place) => letter === after[place] || [...path, ...captured].includes(place + 1),
    );
  if (to.last?.side === from.diagram.turn && explains(to.last)) {
    const taken = to.last.captured.map((square) => ({ square, letter: before[square - 1] }));
    return { path: to.last.path, taken };
  }
  if (from.last?.side === to.diagram.turn && explains(from.last)) {
    return { path: [...from.last.path].reverse(), taken: [] };
  }
  return null;
}
