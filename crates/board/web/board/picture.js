// Draws the board's state: squares, pieces, arrows and a verdict's badge.

import { classes, h, style, svg } from '../ui/dom.js';
import { VERDICT_MARKS } from '../words.js';
import { animate } from './animation.js';
import { arrow } from './arrows.js';
import { SQUARES, cell } from './geometry.js';
import { candidates, isMovers, letters, sideOf } from './state.js';

/** @typedef {import('./state.js').State} State */

/** @type {(letter: string) => string} */
export const pieceName = (letter) => `${sideOf(letter)} ${/[RW]/.test(letter) ? 'king' : 'man'}`;

export class Picture {
  squares = SQUARES.map((square) =>
    h(
      'button',
      { type: 'button', 'data-square': square, tabindex: square === 11 ? 0 : -1 },
      h('span', { 'data-number': square }),
    ),
  );
  pieces = SQUARES.map(() => h('div'));
  #arrows = svg('svg', { class: 'arrows', viewBox: '0 0 8 8', 'aria-hidden': true });
  #badge = h('div', { 'aria-hidden': true });
  #pieceLayer = h('div', { class: 'pieces' }, this.pieces);
  layers = [this.squares, this.#pieceLayer, this.#arrows, this.#badge];

  /** @param {State} state */
  draw(state) {
    const { scene, route, pointed, bottom, motion } = state;
    const shown = letters(state);
    const open = candidates(state);
    const jumped = route.length > 1 ? open[0].captured.slice(0, route.length - 1) : [];
    for (const square of SQUARES) {
      const letter = shown[square - 1];
      this.#drawSquare(state, open, square, letter);
      const piece = this.pieces[square - 1];
      piece.className = letter === '.' ? '' : `piece ${pieceName(letter)}`;
      piece.classList.toggle('jumped', jumped.includes(square));
      place(piece, square, bottom);
    }

    const arrows = pointed?.arrows ?? (route.length > 0 ? [] : (scene.arrows ?? []));
    this.#arrows.replaceChildren(...arrows.map((drawn) => arrow(drawn, bottom)));

    const mark = scene.isRight ? '✓' : scene.verdict && VERDICT_MARKS[scene.verdict];
    this.#badge.className = mark ? `badge ${scene.verdict ?? 'right'}` : '';
    this.#badge.dataset.mark = mark;
    place(this.#badge, scene.last?.path.at(-1) ?? 1, bottom);

    if (motion) {
      const ghosts = motion.taken.map(({ square, letter }) =>
        place(h('div', { class: `piece ${pieceName(letter)}` }), square, bottom),
      );
      this.#pieceLayer.append(...ghosts);
      const traveller = this.pieces[motion.path[motion.path.length - 1] - 1];
      animate(
        traveller,
        motion.path.map((square) => cell(square, bottom)),
        ghosts,
      );
    }
  }

  /**
   * @param {State} state
   * @param {Ply[]} open
   * @param {number} square
   * @param {string} letter
   */
  #drawSquare(state, open, square, letter) {
    const { scene, route, pointed, bottom } = state;
    const starting = scene.legal?.find(({ path }) => path[0] === square);
    const mustJump = route.length < 2 && Boolean(starting?.captured.length);
    const isNext = route.length > 0 && open.some(({ path }) => path[route.length] === square);
    const isLater =
      route.length > 0 && open.some(({ path }) => path.includes(square, route.length));
    const isHeld = route.at(-1) === square;

    const element = this.squares[square - 1];
    element.className = classes(
      'square',
      scene.last?.path.includes(square) && 'last',
      route.includes(square) && 'picked',
      isNext ? 'next' : isLater && 'later',
      mustJump && 'must-jump',
      (isHeld || isMovers(state, square)) && 'own',
      pointed?.squares.includes(square) && 'marked',
    );
    const can = isHeld ? 'picked up' : mustJump ? 'must capture' : starting && 'can move';
    const parts = [
      square,
      letter === '.' ? 'empty' : pieceName(letter),
      isNext ? 'move here' : can,
    ];
    element.setAttribute('aria-label', parts.filter(Boolean).join(', '));
    place(element, square, bottom);
  }
}

/** @type {(element: HTMLElement, square: number, bottom: Color) => HTMLElement} */
function place(element, square, bottom) {
  const { row, column } = cell(square, bottom);
  style(element, { '--row': row, '--column': column });
  return element;
}
