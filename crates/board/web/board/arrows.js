// An arrow along a move's whole route, in units of one square.

import { svg } from '../ui/dom.js';
import { squaresOf } from '../words.js';
import { cell } from './geometry.js';

const HEAD = 0.42;

/**
 * @param {Arrow} arrow
 * @param {Color} bottom
 */
export function arrow({ move, tone }, bottom) {
  const points = squaresOf(move).map((square) => {
    const { row, column } = cell(square, bottom);
    return [column + 0.5, row + 0.5];
  });
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const neck = [x - HEAD * Math.cos(angle), y - HEAD * Math.sin(angle)];
  return svg(
    'g',
    { class: tone },
    svg('polyline', { points: [...points.slice(0, -1), neck].join(' ') }),
    svg('polygon', {
      points: `0,0 ${-HEAD},0.27 ${-HEAD},-0.27`,
      transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}
