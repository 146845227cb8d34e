// Which game this tab plays: a new one, a saved one, or the one left unfinished.

import { START_FEN } from '../board/editor.js';
import { desk, go } from '../desk.js';
import * as server from '../server.js';
import { report } from '../ui/toast.js';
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
  return { date, red, white, coach, start, opening: moves.length, moves: played, ending: null };
}

/**
 * @param {Pairing} pairing
 * @param {Line} [opening]
 */
export async function startGame(pairing, opening) {
  // A game in which nobody has moved is not worth keeping.
  const old = desk.match;
  const stamp = old && old.game.moves.length === old.game.opening ? old.saver.stamp : null;
  const match = await Match.open({ stamp, content: newGame(pairing, opening) });
  putOnDesk(match);
  match.saver.save();
  go('play');
}

/** @param {Id} id */
export async function continueGame(id) {
  await findMatch(id);
  go('play');
}

/**
 * The game with an id, or else the one on the desk, or else the one to greet the user with.
 * @param {Id} [id]
 */
export async function findMatch(id) {
  if (desk.match && (!id || id === desk.match.saver.stamp?.id)) return desk.match;
  try {
    return putOnDesk(await Match.open(await (id ? server.games.load(id) : greeting())));
  } catch (error) {
    report(error, 'That game cannot be opened');
    return (
      desk.match ?? putOnDesk(await Match.open({ stamp: null, content: newGame(FIRST_PAIRING) }))
    );
  }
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
    ({ seat }) => seat.kind === 'mlp' && seat.model && !models.some(({ id }) => id === seat.model),
  );
  const pairing = hasPerson && !lacksModel ? saved.content : FIRST_PAIRING;
  return { stamp: null, content: newGame(pairing) };
}

/** @param {Match} match */
function putOnDesk(match) {
  desk.match?.suspend();
  desk.match = match;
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
  match.saver.addEventListener('stamp', claim);
  claim();
  return match;
}
