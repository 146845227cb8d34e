// Clicking, tapping and dragging.

import { cell, squareAt } from './geometry.js';
import { isMovers } from './state.js';

/** A press that moves less than this many squares is a click. */
const LEAST_DRAG = 0.12;

/** @param {import('./board.js').Board} board */
export function listenToPointer(board) {
  board.element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const { state } = board;
    const square = squareUnder(board, event);
    if (!square) return board.putBack();
    const wasHeld = state.route.at(-1) === square;
    if (!wasHeld) board.pick(square);
    const isInHand = state.route.length > 1 || isMovers(state, square);
    if (state.route.at(-1) === square && isInHand) drag(board, square, event, wasHeld);
  });
  // The arrow keys should go on stepping through the game, so a click takes no focus.
  board.element.addEventListener('mousedown', (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/**
 * @param {import('./board.js').Board} board
 * @param {number} square
 * @param {PointerEvent} press
 * @param {boolean} wasHeld
 */
function drag(board, square, press, wasHeld) {
  const piece = board.picture.pieces[square - 1];
  const [start, home] = [position(board, press), cell(square, board.state.bottom)];
  const dragging = new AbortController();
  const { signal } = dragging;
  let hasMoved = false;

  const follow = (/** @type {PointerEvent} */ event) => {
    const { x, y } = position(board, event);
    hasMoved ||= Math.hypot(x - start.x, y - start.y) > LEAST_DRAG;
    if (!hasMoved) return;
    const within = (/** @type {number} */ value) => Math.min(8, Math.max(0, value)) - 0.5;
    piece.style.translate = `${100 * (within(x) - home.column)}% ${100 * (within(y) - home.row)}%`;
    piece.dataset.dragged = '';
  };
  const finish = (/** @type {PointerEvent} */ event) => {
    dragging.abort();
    piece.style.translate = '';
    delete piece.dataset.dragged;
    if (event.type === 'pointercancel') return;
    const target = squareUnder(board, event);
    if (target && (target !== square || (wasHeld && !hasMoved))) board.pick(target, hasMoved);
  };
  addEventListener('pointermove', follow, { signal });
  addEventListener('pointerup', finish, { signal });
  addEventListener('pointercancel', finish, { signal });
}

/** @type {(board: import('./board.js').Board, event: PointerEvent) => { x: number, y: number }} */
function position(board, { clientX, clientY }) {
  const { left, top, width } = board.element.getBoundingClientRect();
  return { x: (8 * (clientX - left)) / width, y: (8 * (clientY - top)) / width };
}

/** @type {(board: import('./board.js').Board, event: PointerEvent) => number | undefined} */
function squareUnder(board, event) {
  const { x, y } = position(board, event);
  return squareAt(Math.floor(y), Math.floor(x), board.state.bottom);
}
