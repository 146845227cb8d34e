// A model's loss and score as training went on.

import { chart } from '../ui/chart.js';
import { h } from '../ui/dom.js';
import { counted, percent } from '../words.js';

/**
 * @param {Point[]} history
 * @param {number} lastGame Where the axis ends.
 */
export function charts(history, lastGame) {
  const latest = history.at(-1);
  const highest = roundedUp(Math.max(0.01, ...history.map(({ loss }) => loss)));
  /** @type {[number, string][]} */
  const ticks = [
    [0, '0'],
    [1, counted(lastGame, 'game')],
  ];

  /** @type {(name: 'loss' | 'score', top: number, write: (value: number) => string) => HTMLElement} */
  const plot = (name, top, write) =>
    chart({
      label: `The ${name}, game by game`,
      points: history.map((point) => [point.games / lastGame, point[name] / top]),
      levels: [0, 0.5, 1].map((share) => [share, write(share * top)]),
      ticks,
    });
  /** @type {(name: string, value: string | undefined, meaning: string, plot: HTMLElement) => HTMLElement} */
  const figure = (name, value, meaning, drawn) =>
    h(
      'figure',
      { class: name.toLowerCase() },
      h(
        'figcaption',
        {},
        h('h3', {}, name, h('b', {}, value ?? '–')),
        h('p', { class: 'muted' }, meaning),
      ),
      drawn,
    );

  return [
    figure(
      'Score',
      latest && percent(latest.score),
      'Its share of the points against minimax, over up to 100 recent games. Higher is better.',
      plot('score', 1, percent),
    ),
    figure(
      'Loss',
      latest?.loss.toFixed(4),
      'The mean squared error of its values in those games. Lower is better.',
      plot('loss', highest, (loss) => String(Number(loss.toPrecision(2)))),
    ),
  ];
}

/** Up to one significant figure. @param {number} value */
function roundedUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit) * unit;
}
