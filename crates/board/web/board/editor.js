// A dialog in which a position is set up, or its FEN is typed.

import * as server from '../server.js';
import { actions, button, icon, submit } from '../ui/buttons.js';
import { dialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, form } from '../ui/fields.js';
import { Latest } from '../ui/time.js';
import { sentence } from '../ui/toast.js';
import { capitalised } from '../words.js';
import { Board } from './board.js';
import { SQUARES } from './geometry.js';
import { pieceName } from './picture.js';
import { sideOf } from './state.js';

export const START_FEN = 'B:W21-32:B1-12';
const TOOLS = ['r', 'R', 'w', 'W', '.'];

/**
 * @param {Diagram} diagram Where the editing starts.
 * @param {Color} bottom
 * @param {(diagram: Diagram) => void} onDone
 */
export function editPosition(diagram, bottom, onDone) {
  let tool = TOOLS[0];
  const checking = new Latest();
  const board = new Board(diagram, bottom, { edit: paint });
  const typed = h('input', { spellcheck: 'false', autocomplete: 'off', oninput: check });
  const problem = h('p', { class: 'problem', role: 'status' });
  const [palette, turn] = [
    h('div', { class: 'palette', role: 'group', 'aria-label': 'Pieces' }),
    h('div'),
  ];

  /** @param {number} square */
  function paint(square) {
    const letters = [...diagram.squares];
    letters[square - 1] = letters[square - 1] === tool ? '.' : tool;
    setUp(letters.join(''), diagram.turn);
  }

  /** @type {(squares: string, turn: Color) => void} */
  function setUp(squares, side) {
    diagram = { squares, turn: side, fen: fenOf(squares, side) };
    board.show({ diagram });
    typed.value = diagram.fen;
    check();
  }

  /** Shows the typed position, and says whether it is one. */
  async function check() {
    const signal = checking.restart();
    const read = await server.readFen(typed.value);
    signal.throwIfAborted();
    problem.textContent = 'refused' in read ? sentence(read.refused) : '';
    if ('refused' in read) return false;
    const isNewTurn = read.accepted.turn !== diagram.turn;
    board.show({ diagram: (diagram = read.accepted) });
    if (isNewTurn) drawTurn();
    return true;
  }

  function drawTurn() {
    const sides = { red: 'Red', white: 'White' };
    fill(
      turn,
      choice('To move', sides, diagram.turn, (side) => setUp(diagram.squares, side)),
    );
  }

  function drawPalette() {
    const toolButton = (/** @type {string} */ letter) => {
      const name = letter === '.' ? 'Remove' : capitalised(pieceName(letter));
      const onclick = () => ((tool = letter), drawPalette());
      return h(
        'button',
        {
          type: 'button',
          title: name,
          'aria-label': name,
          'aria-pressed': tool === letter,
          'data-key': name,
          onclick,
        },
        letter === '.' ? icon('trash') : h('span', { class: `piece ${pieceName(letter)}` }),
      );
    };
    fill(palette, TOOLS.map(toolButton));
  }

  async function finish() {
    if (!(await check())) return;
    element.close();
    onDone(diagram);
  }

  const controls = form(
    finish,
    h('p', { class: 'muted' }, 'Choose a piece, then its squares. Pick one again to empty it.'),
    palette,
    turn,
    actions(
      button('Clear', () => setUp('.'.repeat(SQUARES.length), diagram.turn)),
      button('Usual start', () => ((typed.value = START_FEN), check())),
      button('Flip', () => board.flip()),
    ),
    field('FEN', typed),
    problem,
    submit('Use this position'),
  );
  const element = dialog(
    'Set up a position',
    h('div', { class: 'editor' }, board.element, controls),
  );
  element.classList.add('wide');
  typed.value = diagram.fen;
  drawPalette();
  drawTurn();
}

/** @type {(squares: string, turn: Color) => string} */
function fenOf(squares, turn) {
  const list = (/** @type {Color} */ side) =>
    SQUARES.filter((square) => sideOf(squares[square - 1]) === side).map((square) =>
      /[RW]/.test(squares[square - 1]) ? `K${square}` : square,
    );
  return `${turn === 'red' ? 'B' : 'W'}:W${list('white')}:B${list('red')}`;
}
