// A quoted line on the board. It plays itself, can be stepped through, and never joins the game.

import { duration } from '../board/animation.js';
import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { Latest, pause } from '../ui/time.js';
import { other, sideName } from '../words.js';
import { quoting } from './quotes.js';

export const PACE_MS = 650;

/** @typedef {import('../study/view.js').Stage} Stage */
/** @typedef {import('../study/tree.js').Branch} Branch */
/** @typedef {import('./quotes.js').Passage} Passage */

/** A passage whose lines start in a branch. @type {(stage: Stage, from: Branch, passage: Passage) => Child} */
export const quoted = (stage, from, passage) =>
  quoting(passage, (line) => playLine(stage, from, line, passage));

/** @type {(stage: Stage, from: Branch, line: Step[], passage: Passage) => Promise<void>} */
export async function playLine(stage, from, line, passage) {
  const { session, drawBoard, detour } = stage;
  const askedAt = session.current;
  const plies = await pliesOf(from.diagram, line);
  if (session.current !== askedAt) return;

  const playing = new Latest();
  let shown = 0;

  /** @param {number} count */
  function show(count) {
    playing.cancel();
    shown = Math.max(0, Math.min(count, plies.length));
    drawBoard();
  }

  async function run() {
    show(0);
    const signal = playing.restart();
    while (shown < plies.length) {
      await pause(PACE_MS + (shown ? duration(plies[shown - 1]) : 0), signal);
      shown++;
      drawBoard();
    }
  }

  /** @type {(ply: Ply, place: number) => Child} */
  const step = ({ move, side }, place) => [
    line[place] === 'pass' && h('i', {}, `${sideName(other(side))} passes`),
    h(
      'button',
      {
        type: 'button',
        'data-key': `step ${place}`,
        'aria-current': place === shown - 1,
        onclick: () => show(place + 1),
      },
      move,
    ),
  ];

  const card = () =>
    h(
      'section',
      { class: 'card quoted-line' },
      h('h2', {}, 'The line on the board'),
      h('p', { class: 'steps' }, plies.map(step)),
      h('p', {}, quoted(stage, from, passage)),
      actions(
        button('Play it again', run, { icon: 'play' }),
        button('Leave the line', () => detour(null), { look: 'primary' }),
      ),
    );

  detour({
    scene: () => ({ diagram: plies[shown - 1]?.after ?? from.diagram, last: plies[shown - 1] }),
    card,
    move: () => {},
    back: () => show(shown - 1),
    forward: () => show(shown + 1),
    end: () => playing.cancel(),
  });
  await run();
}

/** The moves of a line, without its pass. @type {(from: Diagram, line: Step[]) => Promise<Ply[]>} */
export async function pliesOf({ fen: start }, line) {
  const pass = line.indexOf('pass');
  if (pass < 0) return (await server.standing({ start, moves: line })).plies;
  const { start: from, plies } = await server.standing({ start, moves: line.slice(0, pass) });
  const reached = plies.at(-1)?.after ?? from;
  const fen = (reached.turn === 'red' ? 'W' : 'B') + reached.fen.slice(1);
  return [...plies, ...(await pliesOf({ ...reached, fen }, line.slice(pass + 1)))];
}
