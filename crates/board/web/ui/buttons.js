// Buttons and their icons.

import { classes, h, svg } from './dom.js';

const ICONS = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  flip: 'M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4',
  undo: 'M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4',
  redo: 'M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h4',
  list: 'M4 6h16M4 12h16M4 18h16',
  bulb: 'M9.5 21h5M9 17.5h6c0-3.5 3.5-4 3.5-8a6.5 6.5 0 00-13 0c0 4 3.5 4.5 3.5 8z',
  equal: 'M5 9h14M5 15h14',
  flag: 'M5 21V4h13l-3 4.5 3 4.5H5',
  tick: 'M4 13l5 5L20 7',
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  play: 'M7 5l12 7-12 7z',
  pause: 'M8 5v14M16 5v14',
  folder: 'M3 19V5h6l2 3h10v11z',
  download: 'M12 4v11M7 10l5 5 5-5M5 20h14',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  share: 'M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3',
  grid: 'M4 4h16v16H4zM12 4v16M4 12h16',
  pencil: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  book: 'M12 6v14M12 6C10 4 6 4 3 5v13c3-1 7-1 9 2 2-3 6-3 9-2V5c-3-1-7-1-9 1',
  chart: 'M4 4v16h16M8 15l4-5 3 3 5-7',
  raise: 'M12 20V5M6 11l6-6 6 6',
  sliders: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6',
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true };
  return svg('svg', attributes, svg('path', { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{ icon?: Icon, look?: 'primary' | 'quiet', disabled?: boolean }} [options]
 */
export function button(label, onclick, { icon: name, look, disabled } = {}) {
  const attributes = {
    type: 'button',
    class: classes('button', look),
    'data-key': label,
    disabled,
  };
  return h('button', { ...attributes, onclick: () => onclick() }, name && icon(name), label);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: 'button', class: 'button quiet', title: label, 'aria-label': label };
  return h('button', { ...attributes, 'data-key': label, onclick: () => onclick() }, icon(name));
}

/**
 * Makes every press of a button count, however quick. On any other, a double click counts once.
 * @param {HTMLButtonElement} element
 */
export function repeating(element) {
  element.dataset.repeats = '';
  return element;
}

/** @type {(label: string) => HTMLButtonElement} */
export const submit = (label) => h('button', { type: 'submit', class: 'button primary' }, label);

/** @type {(...buttons: Child[]) => HTMLElement} */
export const actions = (...buttons) => h('div', { class: 'actions' }, buttons);

/**
 * The buttons that step through a game, and the keys that do the same.
 * @param {Record<'first' | 'previous' | 'next' | 'last' | 'flip', () => void>} steps
 */
export function stepper({ first, previous, next, last, flip }) {
  const element = h(
    'div',
    { class: 'stepper' },
    repeating(iconButton('flip', 'Flip the board', flip)),
    iconButton('first', 'Start of the game', first),
    repeating(iconButton('previous', 'Previous move', previous)),
    repeating(iconButton('next', 'Next move', next)),
    iconButton('last', 'End of the game', last),
  );
  return {
    element,
    keys: { Home: first, ArrowLeft: previous, ArrowRight: next, End: last, f: flip },
  };
}
