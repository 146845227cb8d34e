// The board: state, input and one redraw a frame.

import { h } from '../ui/dom.js';
import { other } from '../words.js';
import { listenToKeys } from './keyboard.js';
import { listenToPointer } from './pointer.js';
import { Picture } from './picture.js';
import { knock } from './sound.js';
import { motionBetween, pick } from './state.js';

/**
 * @typedef {object} Handlers
 * @property {(ply: Ply) => void} [move]
 * @property {(squares: number[]) => void} [attempt] Squares that make no single legal move.
 * @property {() => void} [refuse] A square is picked while the board takes no move.
 * @property {(square: number) => void} [edit] If given, squares are edited and no move is made.
 */

export class Board {
  #frame = 0;
  /** How much of the move just made is on the board already, and needs no animation. */
  #entered = { move: '', hops: 0 };

  /**
   * @param {Diagram} diagram
   * @param {Color} bottom
   * @param {Handlers} handlers
   */
  constructor(diagram, bottom, handlers) {
    /** @type {import('./state.js').State} */
    this.state = { scene: { diagram }, bottom, route: [], pointed: null, motion: null };
    this.handlers = handlers;
    this.picture = new Picture();
    this.element = h(
      'div',
      { class: 'board', role: 'group', 'aria-label': 'Board' },
      this.picture.layers,
    );
    listenToPointer(this);
    listenToKeys(this);
    this.picture.draw(this.state);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { state } = this;
    if (scene.diagram.fen !== state.scene.diagram.fen) {
      state.motion = motionBetween(state.scene, scene);
      if (state.motion) knock(state.motion.taken.length > 0);
      if (state.motion && scene.last?.move === this.#entered.move) {
        const { hops } = this.#entered;
        state.motion = {
          path: state.motion.path.slice(hops),
          taken: state.motion.taken.slice(hops),
        };
      }
      this.#entered = { move: '', hops: 0 };
      state.pointed = null;
      state.route = [];
    } else if (!scene.legal?.length) {
      state.route = [];
    }
    state.scene = scene;
    this.#redraw();
  }

  /**
   * Marks what a reason is about, or with `null` stops.
   * @param {import('./state.js').State['pointed']} pointed
   */
  point(pointed) {
    this.state.pointed = pointed;
    this.#redraw();
  }

  flip() {
    this.state.bottom = other(this.state.bottom);
    this.#redraw();
  }

  /**
   * @param {number} square
   * @param {boolean} [wasDragged] Whether the piece is there already.
   */
  pick(square, wasDragged = false) {
    if (this.handlers.edit) return this.handlers.edit(square);
    const { state } = this;
    if (!state.scene.legal?.length) return this.handlers.refuse?.();
    const picked = pick(state, square);
    if ('ply' in picked) {
      const { move, path } = picked.ply;
      this.#entered = { move, hops: (wasDragged ? path : state.route).length - 1 };
      this.handlers.move?.(picked.ply);
    } else if ('route' in picked) {
      const isHop = picked.route.length > Math.max(1, state.route.length);
      if (isHop && !wasDragged) state.motion = { path: picked.route.slice(-2), taken: [] };
      state.route = picked.route;
    } else {
      this.handlers.attempt?.(picked.attempt);
    }
    this.#redraw();
  }

  putBack() {
    this.state.route = [];
    this.#redraw();
  }

  #redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.picture.draw(this.state);
      this.state.motion = null;
    });
  }
}
