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

/** @typedef {import('./session.js').Session} Session */

/**
 * What a panel may do with the board.
 * @typedef {object} Stage
 * @property {Session} session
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
  const { table, card, drawScene } = studyBoard(session);
  const drawBoard = () => drawScene(panel);
  // A line that was asked for may come after the view has closed.
  const detour = (/** @type {Detour | null} */ next) => signal.aborted || session.setDetour(next);
  const stage = { session, board: table.board, drawBoard, detour };
  const panel = name === 'why' ? debatePanel(stage, signal) : reviewPanel(stage);
  const explorer = explorerPanel(stage, signal);
  const record = recordPanel(session, () => table.board.state.scene.diagram);
  const side = h('div', { class: 'side', tabindex: -1 }, card, explorer.element, panel.element);
  if (name === 'why') side.append(tableOffer(session, signal));
  const element = h('div', { class: 'study columns' }, table.element, side, record.element);

  function draw() {
    panel.element.hidden = Boolean(session.detour);
    panel.draw();
    explorer.draw();
    drawBoard();
    record.draw();
  }

  function drawDetour() {
    const hadFocus = side.contains(document.activeElement);
    table.board.point(null);
    draw();
    if (hadFocus) side.focus({ preventScroll: true });
    if (!session.detour) return;
    record.showMoves(false);
    side.scrollTo(0, 0);
    table.board.element.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
  }

  const steps = stepper({
    first: () => session.visit(session.root),
    previous: () => session.step('back'),
    next: () => session.step('forward'),
    last: () => session.visit(session.current.rest().at(-1)),
    flip: () => ((session.bottom = other(session.bottom)), table.board.flip()),
  });
  table.element.querySelector('.under-board')?.append(explorer.toggle, steps.element);
  explorer.toggle.addEventListener('click', () => record.showMoves(false));

  session.addEventListener('change', draw, { signal });
  session.addEventListener('standing', drawBoard, { signal });
  session.addEventListener('detour', drawDetour, { signal });
  signal.addEventListener('abort', () => session.setDetour(null));
  keepAddress(name, session.saver, signal);
  session.visit(session.current);
  return {
    element,
    saver: session.saver,
    keys: {
      ...steps.keys,
      e: () => explorer.toggle.click(),
      'Ctrl+z': () => session.detour ?? session.undo(),
      'Ctrl+y': () => session.detour ?? session.redo(),
      'Ctrl+Shift+z': () => session.detour ?? session.redo(),
      Escape: () => (table.board.putBack(), session.detour && session.setDetour(null)),
    },
  };
}

/** The board, and the card of any detour. @param {Session} session */
function studyBoard(session) {
  const table = new Table(
    session.current.diagram,
    session.bottom,
    (ply) => (session.detour ? session.detour.move(ply) : session.play(ply)),
    () => (session.standing ? 'No move can be made here.' : ''),
  );
  const card = h('div', { class: 'detour', 'aria-live': 'polite' });
  const turn = h('p', { class: 'whose-turn unseen' });
  table.element.querySelector('.under-board')?.append(turn);

  /** @param {Panel} panel */
  function drawScene(panel) {
    const { diagram, ply: last } = session.current;
    const { legal, known, opening } = session.standing ?? {};
    const scene = session.detour?.scene() ?? {
      diagram,
      last,
      legal,
      known,
      opening,
      ...panel.overlay(),
    };
    table.show(scene);
    const mover = scene.diagram.turn;
    fill(turn, h('span', { class: `disc ${mover}` }), `${sideName(mover)} to move`);
    fill(card, session.detour?.card());
  }
  return { table, card, drawScene };
}

/**
 * The game's heading, moves, notes and tools.
 * @param {Session} session
 * @param {() => Diagram} shown
 */
function recordPanel(session, shown) {
  const title = h('div', { class: 'heading' });
  const sheet = h('div', { class: 'sheet', role: 'group', 'aria-label': 'Moves' });
  const notes = notesEditor(session);
  // A phone has room for the panel or for the moves, and this swaps them.
  const swaps = button('Game', () => showMoves(swaps.matches('[aria-pressed=false]')), {
    icon: 'list',
    look: 'quiet',
  });
  swaps.classList.add('swaps');
  swaps.setAttribute('aria-pressed', 'false');
  const tools = toolbar(session, swaps, shown);
  const element = h('div', { class: 'panel record' }, title, sheet, notes.element, tools);

  /** @param {boolean} isShown */
  function showMoves(isShown) {
    element.parentElement?.classList.toggle('shows-moves', isShown);
    swaps.setAttribute('aria-pressed', String(isShown));
    revealCurrent(sheet);
  }

  function draw() {
    fill(title, heading(session));
    fill(sheet, notation(session, session.detour?.hidesNotes));
    revealCurrent(sheet);
    notes.draw(Boolean(session.detour));
  }
  return { element, draw, showMoves };
}
