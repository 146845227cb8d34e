// What is said beside a game: its result, the coach, a hint, and each program's reason.

import { quoting, refutationOf } from '../debate/quotes.js';
import { deckOf } from '../openings/ballots.js';
import * as server from '../server.js';
import { askWhyOfMatch, reviewMatch } from '../study/open.js';
import { actions, button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { numbered, resultText } from '../words.js';
import { startGame } from './games.js';
import { lineOf } from './match.js';
import { replacePlayer } from './setup.js';

/** @typedef {import('./match.js').Match} Match */
/** Plays a line from the game after so many plies, and returns to the game. @typedef {(plies: number, line: Step[]) => void} ShowLine */

/** @type {(look: string, title: Child, ...children: Child[]) => HTMLElement} */
export const card = (look, title, ...children) =>
  h('section', { class: `card ${look}` }, h('h2', {}, title), children);

/** @param {Match} match */
export function resultCard(match) {
  const { ending } = match.game;
  if (!ending) return null;
  return card(
    'result',
    [h('span', { class: 'score' }, resultText(ending.result)), ' Game over'],
    h('p', {}, `${ending.reason}.`),
    actions(
      button('Review the game', () => reviewMatch(match), { icon: 'chart', look: 'primary' }),
      nextGame(match),
    ),
  );
}

/** A ballot may favour one side, so it is played twice before the next is dealt. @param {Match} match */
function nextGame(match) {
  const { red, white, coach, start, opening } = match.game;
  const line = { start, moves: lineOf(match.game).moves.slice(0, opening) };
  // Two people keep their colours, which are their names.
  const swaps = red.seat.kind !== 'person' || white.seat.kind !== 'person';
  const pairing = swaps ? { red: white, white: red, coach } : { red, white, coach };
  const deck = deckOf(match);
  if (!deck) return button('Rematch', () => startGame(pairing, line));
  if (match.game.second_game)
    return button('Next ballot', async () => startGame(pairing, await server.deal(deck)));
  const second = button('Second game', () => startGame(pairing, line, true));
  return Object.assign(second, { title: 'The same ballot, with the colours changed' });
}

/** @type {(match: Match, showLine: ShowLine) => HTMLElement | null} */
export function coachCard(match, showLine) {
  const [{ advice }, { ending }] = [match, match.standing];
  if (!advice) return null;
  const show = (/** @type {Step[]} */ line) => showLine(advice.ply - 1, line);
  const refutation = ending ? [] : advice.refutation;
  const isQuoted = advice.spans?.some(
    ({ line }) => line?.[0] === advice.move && line[1] === refutation[0],
  );
  return card(
    `coach ${advice.verdict}`,
    `${advice.move} is a ${advice.verdict}`,
    h('p', {}, quoting(advice, show)),
    ending && h('p', {}, `It ends the game. ${ending.reason}.`),
    refutation.length > 0 &&
      !isQuoted &&
      h('p', { class: 'line' }, 'Expect ', quoting(refutationOf(advice), show)),
    actions(
      button('Take it back', () => match.takeBack(), { look: 'primary' }),
      refutation.length > 0 && button('Show me', () => show([advice.move, ...refutation])),
      button('Play on', () => match.playOn()),
    ),
  );
}

/** @type {(match: Match, showLine: ShowLine) => (HTMLElement | '' | false | null | undefined)[]} */
export function noticeCards(match, showLine) {
  const { hint, refusal, failure, game, turn } = match;
  const show = (/** @type {Step[]} */ line) => showLine(game.moves.length, line);
  const taken = match.takenBack.at(-1)?.[0].map(({ move }) => move);
  const waysOn = actions(
    button('Try again', () => match.resume()),
    !match.isPerson(turn) && button('Choose another player', () => replacePlayer(match, turn)),
  );
  const cause = match.isPerson(turn) ? failure : `${game[turn].name} cannot move. ${failure}`;
  return [
    failure && card('blunder', 'The game is held up', h('p', {}, cause), waysOn),
    refusal && !game.ending && card('', 'No draw', h('p', {}, refusal)),
    hint &&
      card(
        'hint',
        `Hint: ${hint.ply.move}`,
        h('p', {}, quoting({ ...hint, text: hint.why }, show)),
      ),
    taken &&
      card(
        '',
        `Taken back: ${taken.join(' ')}`,
        actions(button('Undo the take-back', () => match.putBack(), { icon: 'redo' })),
      ),
  ];
}

/** The reason for the latest program's move on the board. @type {(match: Match, showLine: ShowLine) => HTMLElement | null} */
export function reasonCard(match, showLine) {
  const [{ moves }, { shown }] = [match.game, match];
  const place = moves.findLastIndex(({ why }, each) => each < shown && why);
  if (place < 0) {
    if (match.game.ending || match.advice || match.hint || shown > match.game.opening) return null;
    const { legal } = match.standing;
    const example = legal.find(({ move }) => move === '11-15') ?? legal[0];
    const typing =
      example && h('span', { class: 'typing' }, `, or type a move such as ${example.move}`);
    const how = match.awaitsPerson && typing && h('p', {}, 'Pick or drag a piece', typing, '.');
    const hasProgram = !match.isPerson('red') || !match.isPerson('white');
    const promise = hasProgram && h('p', {}, 'A program’s reason for each move appears here.');
    const steps = h('a', { href: '#/learn/steps' }, 'Take the first steps');
    const welcome = shown === 0 && h('p', {}, 'New to draughts? ', steps, '.');
    const title = (deckOf(match) && match.standing.opening) ?? 'A new game';
    return card('muted', title, how, welcome, promise);
  }
  const { side, move } = match.standing.plies[place];
  const reason = { text: moves[place].why, spans: match.spans.get(moves[place]) };
  return card(
    'reason',
    [h('span', { class: `disc ${side}` }), `Why ${numbered(place + 1, side)} ${move}?`],
    h(
      'p',
      {},
      quoting(reason, (line) => showLine(place, line)),
    ),
    actions(button('See the whole debate', () => askWhyOfMatch(match, place))),
  );
}
