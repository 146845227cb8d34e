// A line chart that stretches to its box.

import { h, svg } from './dom.js';

/**
 * @param {object} chart
 * @param {string} chart.label What it shows, for those who cannot see it.
 * @param {[x: number, y: number][]} chart.points Both from 0 to 1, with y upwards.
 * @param {[y: number, text: string][]} chart.levels
 * @param {[x: number, text: string][]} [chart.ticks]
 * @param {Child} [chart.overlay] Elements placed by `--x` and `--y`.
 */
export function chart({ label, points, levels, ticks = [], overlay }) {
  const line = points.map(([x, y]) => `${x.toFixed(4)},${(1 - y).toFixed(4)}`).join(' ');
  const area = `${points[0]?.[0]},1 ${line} ${points.at(-1)?.[0]},1`;
  const frame = {
    viewBox: '0 0 1 1',
    preserveAspectRatio: 'none',
    role: 'img',
    'aria-label': label,
  };
  return h(
    'div',
    { class: 'chart' },
    svg(
      'svg',
      frame,
      points.length > 0 && svg('polygon', { points: area }),
      levels.map(([y]) => svg('line', { x1: 0, x2: 1, y1: 1 - y, y2: 1 - y })),
      svg('polyline', { points: line }),
    ),
    levels.map(([y, text]) => h('span', { class: 'level', style: { '--y': y } }, text)),
    ticks.map(([x, text]) => h('span', { class: 'tick', style: { '--x': x } }, text)),
    overlay,
  );
}
