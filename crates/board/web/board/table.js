// A board with a field for typed moves, and a line that says why a move was refused.

import * as server from '../server.js';
import { h } from '../ui/dom.js';
import { form } from '../ui/fields.js';
import { knownText, sideName } from '../words.js';
import { Board } from './board.js';

export class Table {
  /** A pupil is never told a legal move. @type {'player' | 'pupil'} */
  audience = 'player';
  #notice = h('p', { class: 'notice', role: 'status' });
  #opening = h('p', { class: 'opening-name' });
  #announcer = h('p', { class: 'unseen', role: 'status' });
  #typed = h('input', {
    id: 'typed-move',
    'aria-label': 'Type a move',
    placeholder: 'Type a move',
    autocomplete: 'off',
    enterkeyhint: 'go',
  });
  #isRefusing = false;

  /**
   * @param {Diagram} diagram
   * @param {Color} bottom
   * @param {(ply: Ply) => void} onMove
   * @param {() => string} whyNoMove Why the board takes no move just now.
   */
  constructor(diagram, bottom, onMove, whyNoMove) {
    this.onMove = onMove;
    this.whyNoMove = whyNoMove;
    this.board = new Board(diagram, bottom, {
      move: onMove,
      attempt: (squares) => this.#attempt(squares.join('-')),
      refuse: () => this.#say(whyNoMove(), true),
    });
    this.#typed.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#typed.blur());
    const entry = form(() => this.#submit(), this.#typed);
    this.element = h(
      'div',
      { class: 'table' },
      this.board.element,
      h('div', { class: 'under-board' }, entry, this.#notice, this.#opening, this.#announcer),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const { diagram, last, legal, known, opening, isPast = false } = scene;
    if (legal?.length && !this.board.state.scene.legal?.length) this.#isRefusing = false;
    if (diagram.fen !== this.board.state.scene.diagram.fen) {
      this.#isRefusing = false;
      this.#announcer.textContent = last ? `${sideName(last.side)} played ${last.move}.` : '';
    }
    this.board.element.dataset.fen = diagram.fen;
    this.board.element.toggleAttribute('data-open', Boolean(legal?.length));
    this.element.toggleAttribute('data-past', isPast);
    this.board.show(scene);
    if (opening !== undefined) this.#opening.textContent = opening;
    const mustCapture = Boolean(legal?.[0]?.captured.length);
    const news = [
      isPast && 'This is an earlier position.',
      mustCapture && `${sideName(diagram.turn)} must capture.`,
      known && knownText(known),
    ];
    if (!this.#isRefusing) this.#say(news.filter(Boolean).join(' '));
  }

  async #submit() {
    const text = this.#typed.value;
    if (!text.trim()) return;
    this.#typed.value = '';
    // Letters are keys again, and a digit comes back here. A square's name, such as f6, would not.
    if (/^\s*\d/.test(text)) this.#typed.blur();
    if ((await this.#attempt(text)) || this.#typed.value) return;
    this.#typed.value = text;
    this.#typed.focus();
    this.#typed.select();
  }

  /** @param {string} text */
  async #attempt(text) {
    const { fen } = this.board.state.scene.diagram;
    const read = await server.readMove(fen, text, this.audience);
    const { diagram, legal } = this.board.state.scene;
    if (!legal?.length || diagram.fen !== fen) this.#say(this.whyNoMove(), true);
    else if ('refused' in read) this.#say(read.refused, true);
    else this.onMove(read.accepted);
    return !this.#isRefusing;
  }

  /** @type {(text: string, isRefusal?: boolean) => void} */
  #say(text, isRefusal = false) {
    this.#isRefusing = isRefusal;
    this.#notice.classList.toggle('refusal', isRefusal);
    if (this.#notice.textContent !== text) this.#notice.textContent = text;
  }
}
