// Where each square is drawn.

export const SQUARES = Array.from({ length: 32 }, (_, place) => place + 1);

/**
 * A square's row and column from the top left, with one side at the bottom.
 * @param {number} square
 * @param {Color} bottom
 */
export function cell(square, bottom) {
  const place = bottom === 'white' ? square - 1 : 32 - square;
  const row = Math.floor(place / 4);
  return { row, column: 2 * (place % 4) + ((row + 1) % 2) };
}

/**
 * The square at a row and column, if it is a dark one.
 * @param {number} row
 * @param {number} column
 * @param {Color} bottom
 */
export function squareAt(row, column, bottom) {
  return SQUARES.find((square) => {
    const at = cell(square, bottom);
    return at.row === row && at.column === column;
  });
}
