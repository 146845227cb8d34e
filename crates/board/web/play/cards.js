// What is said beside a game: its result, the coach, a hint, and each program's reason.

import { deckOf } from '../openings/ballots.js';
import * as server from '../server.js';
import { askWhyOfMatch, reviewMatch } from '../study/open.js';
import { actions, button } from '../ui/buttons.js';
import { h, prose } from '../ui/dom.js';
import { numbered, resultText } from '../words.js';
import { startGame } from './games.js';
import { lineOf } from './match.js';
import { replacePlayer } from './setup.js';

/** @typedef {import('./match.js').Match} Match */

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

/**
 * @param {Match} match
 * @param {() => void} showRefutation
 */
export function coachCard(match, showRefutation) {
  const [{ advice }, { ending }] = [match, match.standing];
  if (!advice) return null;
  const refutation = ending ? [] : advice.refutation;
  return card(
    `coach ${advice.verdict}`,
    `${advice.move} is a ${advice.verdict}`,
    h('p', {}, prose(advice.text)),
    ending && h('p', {}, `It ends the game. ${ending.reason}.`),
    refutation.length > 0 &&
      !advice.text.includes(refutation[0]) &&
      h('p', { class: 'line' }, prose(`Expect ${refutation.join(' ')}`)),
    actions(
      button('Take it back', () => match.takeBack(), { look: 'primary' }),
      refutation.length > 0 && button('Show me', showRefutation),
      button('Play on', () => match.playOn()),
    ),
  );
}

/** @param {Match} match */
export function noticeCards(match) {
  const { hint, refusal, failure, game, turn } = match;
  const taken = match.takenBack.at(-1)?.[0].map(({ move }) => move);
  const waysOn = actions(
    button('Try again', () => match.resume()),
    !match.isPerson(turn) && button('Choose another player', () => replacePlayer(match, turn)),
  );
  const cause = match.isPerson(turn) ? failure : `${game[turn].name} cannot move. ${failure}`;
  return [
    failure && card('blunder', 'The game is held up', h('p', {}, cause), waysOn),
    refusal && !game.ending && card('', 'No draw', h('p', {}, refusal)),
    hint && card('hint', `Hint: ${hint.ply.move}`, h('p', {}, prose(hint.why))),
    taken &&
      card(
        '',
        `Taken back: ${taken.join(' ')}`,
        actions(button('Undo the take-back', () => match.putBack(), { icon: 'redo' })),
      ),
  ];
}

/** The reason for the latest program's move on the board. @param {Match} match */
export function reasonCard(match) {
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
  return card(
    'reason',
    [h('span', { class: `disc ${side}` }), `Why ${numbered(place + 1, side)} ${move}?`],
    h('p', {}, prose(moves[place].why)),
    actions(button('See the whole debate', () => askWhyOfMatch(match, place))),
  );
}
