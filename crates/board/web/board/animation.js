// Slides a piece that is already drawn at its journey's end.

const HOP_MS = 190;

/** @type {(ply: Ply) => number} */
export const duration = ({ path }) => (path.length - 1) * HOP_MS;

/**
 * @param {HTMLElement} piece
 * @param {{ row: number, column: number }[]} cells
 * @param {HTMLElement[]} ghosts The pieces taken, each of which fades as it is jumped.
 */
export function animate(piece, cells, ghosts) {
  const hop = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : HOP_MS;
  const end = cells[cells.length - 1];
  const frames = cells.map(({ row, column }) => ({
    translate: `${100 * (column - end.column)}% ${100 * (row - end.row)}%`,
    zIndex: 2,
    easing: 'ease-in-out',
  }));
  for (const earlier of piece.getAnimations()) earlier.cancel();
  piece.animate(frames, hop * (cells.length - 1));
  ghosts.forEach((ghost, place) => {
    const timing = { delay: hop * (place + 0.5), duration: hop };
    ghost.animate({ opacity: 0, scale: 0.7 }, timing).onfinish = () => ghost.remove();
  });
}
