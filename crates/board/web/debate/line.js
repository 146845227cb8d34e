// A quoted line on the board. It plays itself, can be stepped through, and never joins the game.

import { duration } from '../board/animation.js';
import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { h, prose } from '../ui/dom.js';
import { Latest, pause } from '../ui/time.js';
import { other, sideName } from '../words.js';

const PACE_MS = 650;

/**
 * @param {import('../study/view.js').Stage} stage
 * @param {import('../study/tree.js').Branch} from The position that the line starts in.
 * @param {Step[]} line
 * @param {string} text The passage that quotes it.
 */
export async function playLine({ session, drawBoard, detour }, from, line, text) {
  const askedAt = session.current;
  const passesAfter = line.includes('pass') ? line.indexOf('pass') : line.length;
  const plies = await pliesOf(from.diagram.fen, line.slice(0, passesAfter));
  const turned = (plies.at(-1)?.after ?? from.diagram).fen.replace(/^./, (side) =>
    side === 'W' ? 'B' : 'W',
  );
  if (passesAfter < line.length)
    plies.push(...(await pliesOf(turned, line.slice(passesAfter + 1))));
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
    place === passesAfter && h('i', {}, `${sideName(other(side))} passes`),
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
      h('p', {}, prose(text)),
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

/** @type {(start: string, moves: string[]) => Promise<Ply[]>} */
const pliesOf = async (start, moves) => (await server.standing({ start, moves })).plies;
