// The Ask why and Review views: one game and one board, with a different panel beside them.

import { Table } from '../board/table.js';
import { debatePanel } from '../debate/panel.js';
import { keepAddress } from '../desk.js';
import { explorerPanel } from '../openings/explorer.js';
import { reviewPanel } from '../review/panel.js';
import { button, stepper } from '../ui/buttons.js';
import { fill, h, revealCurrent } from '../ui/dom.js';
import { other, sideName } from '../words.js';
import { notation } from './notation.js';
import { findSession } from './open.js';
import { tableOffer } from './tables.js';
import { heading, notesEditor, toolbar } from './tools.js';

/**
 * What a panel may do with the board.
 * @typedef {object} Stage
 * @property {import('./session.js').Session} session
 * @property {import('../board/board.js').Board} board
 * @property {() => void} drawBoard Draws the board again, with any detour's card.
 * @property {(detour: Detour | null) => void} detour Hands the board over, or takes it back.
 */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {() => void} draw
 * @property {() => Pick<Scene, 'arrows' | 'verdict'>} overlay
 */

/**
 * @param {'why' | 'review'} name
 * @param {Id | undefined} id
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
export async function studyView(name, id, signal) {
  const session = await findSession(id);
  signal.throwIfAborted();
  /** @type {Detour | null} */
  let detour = null;
  let visited = session.current;

  const onMove = (/** @type {Ply} */ ply) => (detour ? detour.move(ply) : session.play(ply));
  const table = new Table(visited.diagram, session.bottom, onMove, () =>
    session.standing ? 'No move can be made here.' : '',
  );
  const [title, detourCard] = [
    h('div', { class: 'heading' }),
    h('div', { class: 'detour', 'aria-live': 'polite' }),
  ];
  const sheet = h('div', { class: 'sheet', role: 'group', 'aria-label': 'Moves' });
  const notes = notesEditor(session);
  const turn = h('p', { class: 'whose-turn unseen' });
  // A phone has room for the panel or for the moves, and this swaps them.
  const swaps = button('Game', () => showMoves(!element.classList.contains('shows-moves')), {
    icon: 'list',
    look: 'quiet',
  });
  swaps.classList.add('swaps');

  /** @param {boolean} isShown */
  function showMoves(isShown) {
    swaps.ariaPressed = String(element.classList.toggle('shows-moves', isShown));
    revealCurrent(sheet);
  }

  /** @param {Detour | null} next */
  function setDetour(next) {
    const hadFocus = [detourCard, explorer.element, panel.element].some((part) =>
      part.contains(document.activeElement),
    );
    detour?.end();
    detour = next;
    visited = session.current;
    table.board.point(null);
    draw();
    if (hadFocus) side.focus({ preventScroll: true });
    if (next) (showMoves(false), side.scrollTo(0, 0));
    if (next) table.board.element.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
  }

  function drawBoard() {
    const { diagram, ply: last } = session.current;
    const scene = detour?.scene() ?? {
      diagram,
      last,
      legal: session.standing?.legal,
      known: session.standing?.known,
      opening: session.standing?.opening,
      ...panel.overlay(),
    };
    table.show(scene);
    const mover = scene.diagram.turn;
    fill(turn, h('span', { class: `disc ${mover}` }), `${sideName(mover)} to move`);
    fill(detourCard, detour?.card());
  }

  function draw() {
    if (signal.aborted) return;
    if (detour && session.current !== visited) return setDetour(null);
    panel.element.hidden = Boolean(detour);
    panel.draw();
    explorer.draw(Boolean(detour));
    drawBoard();
    fill(title, heading(session));
    fill(sheet, notation(session, detour?.hidesNotes));
    revealCurrent(sheet);
    notes.draw(Boolean(detour));
  }

  const stage = { session, board: table.board, drawBoard, detour: setDetour };
  const panel = name === 'why' ? debatePanel(stage, signal) : reviewPanel(stage);
  const explorer = explorerPanel(stage, signal);
  const side = h(
    'div',
    { class: 'side', tabindex: -1 },
    detourCard,
    explorer.element,
    panel.element,
  );
  if (name === 'why') side.append(tableOffer(session, signal));
  const steps = stepper({
    first: () => session.visit(session.root),
    previous: () => (detour ? detour.back() : session.visit(session.current.parent)),
    next: () => (detour ? detour.forward?.() : session.visit(session.current.children[0])),
    last: () => session.visit(session.current.rest().at(-1)),
    flip: () => ((session.bottom = other(session.bottom)), table.board.flip()),
  });
  const game = h(
    'div',
    { class: 'panel record' },
    title,
    sheet,
    notes.element,
    toolbar(session, swaps, () => table.board.state.scene.diagram),
  );
  const element = h('div', { class: 'study columns' }, table.element, side, game);
  table.element.querySelector('.under-board')?.append(turn, explorer.toggle, steps.element);
  explorer.toggle.addEventListener('click', () => showMoves(false));
  showMoves(false);

  session.addEventListener('change', draw, { signal });
  session.addEventListener('standing', drawBoard, { signal });
  signal.addEventListener('abort', () => detour?.end());
  keepAddress(name, session.saver, signal);
  session.visit(session.current);
  return {
    element,
    saver: session.saver,
    keys: {
      ...steps.keys,
      e: () => explorer.toggle.click(),
      'Ctrl+z': () => detour ?? session.undo(),
      'Ctrl+y': () => detour ?? session.redo(),
      'Ctrl+Shift+z': () => detour ?? session.redo(),
      Escape: () => (table.board.putBack(), detour && setDetour(null)),
    },
  };
}
