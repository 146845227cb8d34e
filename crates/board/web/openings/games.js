// The games that reach the explorer's position. One opens at that position.

import * as server from '../server.js';
import { gameItem } from '../study/listing.js';
import { openGame, showStudy, studyOfGame } from '../study/open.js';
import { mainLine } from '../study/tree.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';

/**
 * @param {Source} source
 * @param {Exploration} found
 * @param {(skip: number) => Promise<Exploration>} ask Asks for the page after so many games.
 * @returns {Child}
 */
export function gameRows(source, { games, results }, ask) {
  if (source === 'masters') return null;
  if (games.length === 0) return h('p', { class: 'part muted' }, 'None of these games reaches it.');

  /** @param {ExploredGame} game */
  async function open({ id, number, ply }) {
    const study =
      typeof source === 'object'
        ? await server.collectedGame(source.collection, number)
        : studyOfGame((await server.games.load(String(id))).content, id);
    (await openGame(study)).standAfter(mainLine(study).slice(0, ply));
    showStudy();
  }

  /** @param {ExploredGame} game */
  const item = (game) => {
    const details = game.next ? `${game.next} was played here` : 'It ends here';
    const row = { heading: game.heading, details, error: null, open: () => open(game) };
    return gameItem(row, game.number);
  };
  const list = h('ul', { class: 'games', 'aria-label': 'Games' }, games.map(item));
  const more = button('More games', async () => {
    const shown = list.children.length;
    const page = (await ask(shown)).games.map(item);
    if (list.children.length === shown) list.append(...page);
    page[0]?.querySelector('button')?.focus({ preventScroll: true });
    more.hidden = list.children.length >= results.games;
  });
  more.hidden = games.length >= results.games;
  return [list, more];
}
