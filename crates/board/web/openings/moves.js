// The explorer's table of moves.

import { playLine } from '../debate/line.js';
import { pointedAt, pointing } from '../debate/witness.js';
import * as server from '../server.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { capitalised, counted, percent, scoreText } from '../words.js';

/** A part of the bar that is narrower than this has no room for its figure. */
const LEAST_LABELLED = 0.2;
/** One that is this wide has room for its name too. */
const LEAST_NAMED = 0.6;

/**
 * @param {import('../study/view.js').Stage} stage
 * @param {import('../study/tree.js').Branch} branch The position explored.
 * @param {Exploration} found
 * @returns {Child}
 */
export function moveTable(stage, branch, { in_book: inBook, moves, results }) {
  const { session, board } = stage;

  /** @param {string} move */
  async function play(move) {
    const { legal } = session.standing ?? (await server.standing(session.lineTo(branch)));
    const ply = legal.find((each) => each.move === move);
    if (ply && session.current === branch) session.play(ply);
  }

  /** @param {string} move */
  async function refute(move) {
    const found = await server.refutation(session.lineTo(branch), move);
    if (session.current === branch) await playLine(stage, branch, found.moves, found);
  }

  /** @type {(move: string, book: BookVerdict) => HTMLElement} */
  function trapRow(move, { masters }) {
    const shows = button('Show why', () => refute(move), { icon: 'play', look: 'quiet' });
    shows.setAttribute('aria-label', (shows.dataset.key = `Show why ${move} is a trap`));
    const caught =
      ['It looks natural.', 'A master played it.'][masters] ??
      `Masters played it in ${counted(masters, 'game')}.`;
    return h('tr', { class: 'trap-note' }, h('td', { colspan: 4 }, h('div', {}, caught, shows)));
  }

  /** @param {ExploredMove} explored */
  function row({ move, results, book }) {
    const pointer = pointing((pointed) => board.point(pointed), pointedAt(move));
    const score = book && scoreText(book);
    return [
      h(
        'tr',
        { class: 'explored', onclick: () => play(move) },
        h('th', { scope: 'row' }, h('button', { type: 'button', ...pointer }, move)),
        h('td', { title: score && `${score}, in men` }, book && verdict(book)),
        figures(results),
      ),
      book?.trap && trapRow(move, book),
    ];
  }

  const beyond = 'The book has no next move here: its lines stop at or before this position.';
  const notice = !inBook && h('p', { class: 'part muted' }, beyond);
  if (moves.length + results.games === 0) return notice;
  const titles = ['Move', 'Outlook', 'Games', 'Red, draw, White'];
  return [
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          titles.map((title) => h('th', { scope: 'col' }, title)),
        ),
      ),
      h('tbody', {}, moves.map(row)),
      h('tfoot', {}, h('tr', {}, h('th', { scope: 'row', colspan: 2 }, 'All'), figures(results))),
    ),
    notice,
  ];
}

/** @param {BookVerdict} book */
const verdict = ({ outlook, only, trap }) => [
  `${capitalised(outlook)} `,
  only && h('span', { class: 'status contender' }, 'Only move'),
  trap && h('span', { class: 'status refuted' }, 'Trap'),
];

/** The games, and a bar of those that have a result. @param {Results} results */
function figures({ games, red_wins: red, draws, white_wins: white }) {
  const all = red + draws + white;
  const label = `${counted(red, 'Red win')}, ${counted(draws, 'draw')}, ${counted(white, 'White win')}`;
  const parts = Object.entries({ Red: red, drawn: draws, White: white }).map(([name, count]) => {
    const share = count / all;
    const text = [share >= LEAST_LABELLED && percent(share), share >= LEAST_NAMED && ` ${name}`];
    return (
      count > 0 && h('span', { class: name.toLowerCase(), style: { 'flex-grow': count } }, text)
    );
  });
  const bar = h('div', { class: 'results', role: 'img', 'aria-label': label, title: label }, parts);
  return [h('td', { class: 'count' }, games.toLocaleString('en')), h('td', {}, all > 0 && bar)];
}
