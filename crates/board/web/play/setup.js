// The dialogs that start a game, and that change one of its players.

import { START_FEN, editPosition } from '../board/editor.js';
import { go } from '../desk.js';
import { DECKS, ballotList, deckOf } from '../openings/ballots.js';
import * as server from '../server.js';
import { button, iconButton, submit } from '../ui/buttons.js';
import { dialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, form, toggle } from '../ui/fields.js';
import { report, sentence } from '../ui/toast.js';
import { findMatch, startGame } from './games.js';
import { entrant, seatFields } from './seats.js';

const STARTS = { usual: 'Usual start', ballot: 'Ballot', position: 'Position' };

/** A game needs no storage. */
const savedModels = () => server.models.list().catch((error) => (report(error), []));

/** @param {Diagram} [given] A position to play from. */
export async function setUpGame(given) {
  const [match, models, ballots] = await Promise.all([
    findMatch(),
    savedModels(),
    server.ballots(),
  ]);
  const seats = structuredClone({ red: match.game.red.seat, white: match.game.white.seat });
  let { coach } = match.game;
  /** @type {keyof typeof STARTS} */
  let start = given ? 'position' : 'usual';
  let deck = deckOf(match) ?? 'three-move';
  /** The ballot's moves, unless it is to be dealt. @type {string[] | null} */
  let picked = null;

  const fen = h('input', {
    value: (given ?? match.diagram).fen,
    spellcheck: 'false',
    autocomplete: 'off',
  });
  const problem = h('p', { class: 'problem', role: 'status' });
  const [players, startFields] = [h('div', { class: 'seats' }), h('div', { class: 'stack' })];
  const swap = iconButton('flip', 'Swap sides', () => {
    [seats.red, seats.white] = [seats.white, seats.red];
    drawPlayers();
  });

  function drawPlayers() {
    fill(players, seatFields('red', seats, models), swap, seatFields('white', seats, models));
  }

  async function edit() {
    const read = await server.readFen(fen.value);
    const diagram = 'accepted' in read ? read.accepted : match.diagram;
    editPosition(diagram, match.bottom, (edited) => (fen.value = edited.fen));
  }

  function drawStart() {
    problem.textContent = '';
    if (start === 'usual') return fill(startFields);
    if (start === 'position') {
      const editor = button('Edit on a board', edit, { icon: 'grid' });
      return fill(startFields, h('div', { class: 'beside' }, field('FEN', fen), editor));
    }
    const list = h('div');
    const drawList = () => ((picked = null), fill(list, ballotField()));
    fill(
      startFields,
      choice('Deck', DECKS, deck, (chosen) => ((deck = chosen), drawList())),
      list,
    );
    drawList();
  }

  function ballotField() {
    if (deck === 'eleven-man')
      return h('p', { class: 'muted' }, 'Each side loses a man and makes a move, all by lot.');
    const own = ballots.filter((ballot) => ballot.deck === deck);
    const first = `Deal one of the ${own.length}`;
    return field(
      'Opening',
      ballotList(own, first, (moves) => (picked = moves)),
    );
  }

  /** @returns {Promise<Line>} */
  async function opening() {
    if (start === 'position') {
      const read = await server.readFen(fen.value);
      if ('refused' in read) throw new Error(read.refused);
      return { start: read.accepted.fen, moves: [] };
    }
    if (start === 'ballot' && !picked) return server.deal(deck);
    return { start: START_FEN, moves: (start === 'ballot' && picked) || [] };
  }

  async function begin() {
    begins.disabled = true;
    try {
      const [red, white] = [entrant('red', seats, models), entrant('white', seats, models)];
      await startGame({ red, white, coach }, await opening());
      element.close();
    } catch (error) {
      problem.textContent = sentence(error);
      begins.disabled = false;
    }
  }

  const begins = submit('Start the game');
  const element = dialog(
    'New game',
    form(
      begin,
      players,
      choice('Start from', STARTS, start, (chosen) => ((start = chosen), drawStart())),
      startFields,
      toggle('Coach: stop me when I go wrong', coach, (on) => (coach = on)),
      problem,
      begins,
    ),
  );
  drawPlayers();
  drawStart();
  begins.focus();
}

/**
 * Hands a side to another player, when its own cannot move.
 * @type {(match: import('./match.js').Match, side: Color) => Promise<void>}
 */
export async function replacePlayer(match, side) {
  const models = await savedModels();
  const seats = structuredClone({ red: match.game.red.seat, white: match.game.white.seat });
  const replace = () => {
    match.replacePlayer(side, entrant(side, seats, models));
    element.close();
    go('play');
  };
  const fields = seatFields(side, seats, models);
  const element = dialog('Choose another player', form(replace, fields, submit('Go on')));
}
