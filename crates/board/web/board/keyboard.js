// The board is one stop for Tab. Arrows move between squares, and Enter or Space picks one.

import { cell, squareAt } from './geometry.js';

/** @param {import('./board.js').Board} board */
export function listenToKeys(board) {
  const { squares } = board.picture;
  squares.forEach((element, place) => {
    element.addEventListener('click', (event) => {
      // A pointer's click has been handled as it was pressed.
      if (event.detail === 0) board.pick(place + 1);
    });
    element.addEventListener('focus', () => {
      for (const each of squares) each.tabIndex = each === element ? 0 : -1;
    });
    element.addEventListener('keydown', (event) => {
      const { bottom, route } = board.state;
      if (event.key === 'Escape' && route.length > 0) {
        event.preventDefault();
        board.putBack();
      } else if (event.key.startsWith('Arrow') && !event.altKey) {
        event.preventDefault();
        const next = neighbour(place + 1, event.key, bottom);
        if (next) squares[next - 1].focus();
      }
    });
  });
}

/** @type {(square: number, key: string, bottom: Color) => number | undefined} */
function neighbour(square, key, bottom) {
  const { row, column } = cell(square, bottom);
  if (key === 'ArrowLeft') return squareAt(row, column - 2, bottom);
  if (key === 'ArrowRight') return squareAt(row, column + 2, bottom);
  // Up and down zigzag within a pair of columns, so that each undoes the other.
  return squareAt(row + (key === 'ArrowUp' ? -1 : 1), column ^ 1, bottom);
}
