// Which game this tab plays: a new one, a saved one, or the one left unfinished.

import { START_FEN } from '../board/editor.js';
import { desk, go } from '../desk.js';
import { unsaved } from '../saver.js';
import * as server from '../server.js';
import { follow, restore } from '../tab.js';
import { report, toast } from '../ui/toast.js';
import { Match } from './match.js';

/** @typedef {Pick<PlayedGame, 'red' | 'white' | 'coach'>} Pairing */

/** @type {Entrant} */
export const YOU = { name: 'You', seat: { kind: 'person' } };
/** @type {Pairing} */
const FIRST_PAIRING = {
  red: YOU,
  white: { name: 'Kingmoot level 3', seat: { kind: 'level', level: 3 } },
  coach: false,
};

const USUAL = /^r{12}\.{8}w{12}$/;

let releaseClaim = () => {};

/**
 * @param {Pairing} pairing
 * @param {Line} opening
 * @returns {PlayedGame}
 */
function newGame({ red, white, coach }, { start, moves } = { start: START_FEN, moves: [] }) {
  const today = new Date();
  const parts = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
  const date = parts.map((part) => String(part).padStart(2, '0')).join('.');
  const played = moves.map((move) => ({ move, why: null }));
  return {
    date,
    red,
    white,
    coach,
    start,
    opening: moves.length,
    second_game: false,
    moves: played,
    ending: null,
  };
}

/**
 * @param {Pairing} pairing
 * @param {Line} [opening]
 * @param {boolean} [isSecond] Whether it is the second game of a ballot.
 */
export async function startGame(pairing, opening, isSecond = false) {
  const content = { ...newGame(pairing, opening), second_game: isSecond };
  const match = await Match.open({ stamp: null, content });
  const old = desk.match;
  if (old?.saver.stamp && isBlank(old) && !unsaved.has(old.saver)) {
    match.saver.borrow(old.saver.stamp);
  }
  putOnDesk(match).saver.save();
  go('play');
}

/** Whether a game holds nothing worth keeping: no move, no result and no set-up. @param {Match} match */
const isBlank = ({ game, diagram }) =>
  game.moves.length === 0 && !game.ending && diagram.turn === 'red' && USUAL.test(diagram.squares);

/** Takes a person's last move back. A finished game is kept, and play goes on in a copy. @param {Match} match */
export function takeBack(match) {
  if (!match.game.ending || match.takeBackTo < 0) return match.takeBack();
  const content = structuredClone({ ...match.game, ending: null });
  const copy = new Match({ stamp: null, content }, match.standing);
  copy.bottom = match.bottom;
  putOnDesk(copy).takeBack();
  toast('The finished game is kept, and play goes on in a copy.');
  go('play');
}

/** @param {Id} id */
export async function continueGame(id) {
  await (id === desk.match?.saver.stamp?.id ? catchUp() : findMatch(id));
  go('play');
}

/**
 * The game with an id, or else this tab's, or else the one to greet the user with.
 * @param {Id} [id]
 */
export async function findMatch(id) {
  if (desk.match && (!id || id === desk.match.saver.stamp?.id)) return desk.match;
  try {
    const kept = desk.match ? null : await restore('game', server.games, id);
    const match = await Match.open(kept ?? (await (id ? server.games.load(id) : greeting())));
    if (kept?.isUnsaved) match.saver.save();
    return putOnDesk(match);
  } catch (error) {
    report(error, 'That game cannot be opened');
    return (
      desk.match ?? putOnDesk(await Match.open({ stamp: null, content: newGame(FIRST_PAIRING) }))
    );
  }
}

/** Takes up this tab's game where an import or another tab has left it. */
export async function catchUp() {
  const saver = desk.match?.saver;
  if (!saver?.stamp || unsaved.has(saver)) return;
  const saved = await server.games.load(saver.stamp.id);
  const isLater = saved.stamp?.revision !== saver.stamp.revision && !unsaved.has(saver);
  if (isLater) putOnDesk(await Match.open(saved));
}

/** The latest game, unless it is over or open in another tab: then a new one like it. */
async function greeting() {
  const latest = (await server.games.list()).find(({ summary }) => summary);
  if (!latest) return { stamp: null, content: newGame(FIRST_PAIRING) };
  const saved = await server.games.load(latest.id);
  const { held = [] } = await navigator.locks.query();
  if (!saved.content.ending && !held.some(({ name }) => name === latest.id)) return saved;
  const { red, white } = saved.content;
  const hasPerson = [red, white].some(({ seat }) => seat.kind === 'person');
  const models = await server.models.list();
  const lacksModel = [red, white].some(
    ({ seat }) =>
      seat.kind === 'mlp' &&
      seat.model &&
      !models.some(({ id, summary }) => summary && id === seat.model),
  );
  const pairing = hasPerson && !lacksModel ? saved.content : FIRST_PAIRING;
  return { stamp: null, content: newGame(pairing) };
}

/** @param {Match} match */
function putOnDesk(match) {
  desk.match?.suspend();
  desk.match = match;
  follow('game', match.saver);
  /** @type {Id | undefined} */
  let claimed;
  const claim = () => {
    const id = match.saver.stamp?.id;
    if (desk.match !== match || !id || id === claimed) return;
    releaseClaim();
    const released = new Promise((resolve) => (releaseClaim = () => resolve(null)));
    navigator.locks.request((claimed = id), { mode: 'shared' }, () => released);
  };
  releaseClaim();
  match.saver.addEventListener('change', claim);
  claim();
  return match;
}
