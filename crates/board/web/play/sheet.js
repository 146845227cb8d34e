// The score sheet, and the bar that names each player.

import { sideOf } from '../board/state.js';
import { classes, h } from '../ui/dom.js';
import { counted, moveNumber, other, sideName } from '../words.js';

/** @param {import('./match.js').Match} match */
export function sheetRows(match) {
  const { standing, shown } = match;
  return standing.plies.map(({ move, side }, place) => {
    const ply = place + 1;
    const isCurrent = ply === shown;
    const attributes = {
      type: 'button',
      class: `move ${side}`,
      'data-key': ply,
      'aria-current': isCurrent,
    };
    return [
      (side === 'red' || place === 0) &&
        h('span', { class: 'number' }, String(moveNumber(ply, side))),
      h(
        'button',
        {
          ...attributes,
          tabindex: isCurrent || (shown === 0 && place === 0) ? 0 : -1,
          onclick: () => match.view(ply),
        },
        move,
      ),
    ];
  });
}

/**
 * @param {import('./match.js').Match} match
 * @param {Color} side
 * @param {Diagram} diagram The position on the board.
 */
export function playerBar(match, side, diagram) {
  const count = (/** @type {Color} */ owner) =>
    [...diagram.squares].filter((letter) => sideOf(letter) === owner).length;
  const lead = count(side) - count(other(side));
  const isToMove = !match.game.ending && match.turn === side;
  return h(
    'div',
    { class: classes('player', isToMove && 'to-move') },
    h('span', { class: `disc ${side}`, role: 'img', 'aria-label': sideName(side) }),
    h('b', {}, match.game[side].name),
    lead > 0 && h('span', { class: 'lead', title: `${counted(lead, 'piece')} ahead` }, `+${lead}`),
    isToMove && h('span', { class: classes('turn', match.busy && 'busy') }, activity(match)),
  );
}

/** @param {import('./match.js').Match} match */
function activity(match) {
  if (match.busy) return match.busy === 'thinking' ? 'Thinking' : 'Coach is looking';
  if (match.advice || match.isPaused || match.failure) return 'Waiting';
  return match.awaitsPerson ? 'Your move' : '';
}
