// What the screens of Learn share: links, lists and small boards.

import { SQUARES, cell } from '../board/geometry.js';
import { sideOf } from '../board/state.js';
import { showAddress } from '../desk.js';
import * as server from '../server.js';
import { icon } from '../ui/buttons.js';
import { classes, h, svg } from '../ui/dom.js';

/** @type {(path: string) => string} */
export const address = (path) => (path ? `#/learn/${path}` : '#/learn');

/** @type {(path: string) => void} */
export const open = (path) => showAddress(address(path));

/** Refuses an address. @type {(kind: string, name: string) => never} */
export const missing = (kind, name) => {
  throw new Error(`there is no ${kind} called "${name}"`);
};

/**
 * A link that looks like a button.
 * @param {string} path
 * @param {string} label
 * @param {{ icon?: import('../ui/buttons.js').Icon, isPrimary?: boolean }} [options]
 */
export const link = (path, label, { icon: name, isPrimary } = {}) =>
  h(
    'a',
    { href: address(path), class: classes('button', isPrimary && 'primary', name && 'quiet') },
    name && icon(name),
    label,
  );

/**
 * A row of a list of lessons, which begins with a `side`'s disc or else with the mark of its `grade`.
 * @param {{ path: string, title: Child, details?: Child, grade?: Grade, side?: Color, isCurrent?: boolean, extra?: Child }} row
 */
export function lessonRow({ path, title, details, grade, side, isCurrent = false, extra }) {
  const state = grade && (grade === 'solved' ? 'Done' : 'Done with help');
  return h(
    'li',
    {},
    h(
      'a',
      { href: address(path), 'aria-current': isCurrent, 'data-key': path },
      side
        ? h('span', { class: `disc ${side}` })
        : h('span', { class: classes('tick', grade), title: state }, grade && icon('tick')),
      h('span', { class: 'grow' }, h('b', {}, title), details && h('small', {}, details)),
      state && h('span', { class: 'unseen' }, state),
    ),
    extra,
  );
}

/** A page of Learn that has no board. @type {(title: string, ...children: Child[]) => View} */
export const page = (title, ...children) => ({
  element: h(
    'div',
    { class: 'learn-page stack' },
    h(
      'div',
      { class: 'page-title' },
      link('', 'All of Learn', { icon: 'previous' }),
      h('h2', {}, title),
    ),
    children,
  ),
});

/** A picture of a position, from the side that is to move. @param {string} fen */
export async function miniature(fen) {
  const { turn, squares } = (await server.standing({ start: fen, moves: [] })).start;
  const square = (/** @type {number} */ number) => {
    const [{ row, column }, letter] = [cell(number, turn), squares[number - 1]];
    const [side, centre] = [sideOf(letter), { cx: column + 0.5, cy: row + 0.5 }];
    return [
      svg('rect', { x: column, y: row, width: 1, height: 1 }),
      side && svg('circle', { ...centre, r: 0.38, class: side }),
      /[RW]/.test(letter) && svg('circle', { ...centre, r: 0.16, class: 'crown' }),
    ];
  };
  return svg(
    'svg',
    { class: 'miniature', viewBox: '0 0 8 8', 'aria-hidden': true },
    SQUARES.map(square),
  );
}

/**
 * A hidden field that asks for a file when it is clicked. While its page shows, it also takes a
 * file that is dropped, which would otherwise open as a game.
 * @type {(signal: AbortSignal, onChosen: (file: File) => Promise<unknown>) => HTMLInputElement}
 */
export function fileChooser(signal, onChosen) {
  const element = h('input', { type: 'file', hidden: true });
  element.addEventListener('change', () => {
    const [file] = element.files ?? [];
    // The same file, once mended, must count as a change.
    if (file) onChosen(file).finally(() => (element.value = ''));
  });
  const drop = (/** @type {DragEvent} */ event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    onChosen(file);
  };
  addEventListener('drop', drop, { capture: true, signal });
  return element;
}
