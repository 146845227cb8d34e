// Which game this tab studies: the one being played, a saved one, one from a file or a new one.

import { START_FEN } from '../board/editor.js';
import { desk, go } from '../desk.js';
import { lineOf } from '../play/match.js';
import { unsaved } from '../saver.js';
import * as server from '../server.js';
import { follow, recall, remember, restore } from '../tab.js';
import { report } from '../ui/toast.js';
import { Session } from './session.js';
import { movesOf } from './tree.js';

/** @typedef {import('../play/match.js').Match} Match */

/** @type {(start: string) => Study} */
export const blankStudy = (start) => ({
  tags: [],
  start,
  comments: [],
  moves: [],
  review: null,
  source: null,
});

/** A study of bare moves. @type {(line: Line) => Study} */
export const studyOfLine = ({ start, moves }) => ({
  ...blankStudy(start),
  moves: moves.map((move, place) => {
    return { parent: place > 0 ? place - 1 : null, move, marks: [], preface: [], comments: [] };
  }),
});

/** The board calls a person “You” or by their colour, and neither is a name. @param {Entrant} entrant */
const nameOf = ({ name, seat }) => (seat.kind === 'person' ? '?' : name);

/** @type {(game: PlayedGame, source: Id | null) => Study} */
export function studyOfGame(game, source) {
  const { red, white, date, ending } = game;
  const study = studyOfLine(lineOf(game));
  if (ending) study.moves.at(-1)?.comments.push(`${ending.reason}.`);
  study.tags = [
    ['Date', date],
    ['Black', nameOf(red)],
    ['White', nameOf(white)],
    ['Result', ending?.result ?? '*'],
  ];
  return { ...study, source };
}

/**
 * @param {Study} content
 * @param {Stamp | null} [stamp]
 */
export async function putOnDesk(content, stamp = null) {
  const session = await Session.open({ stamp, content });
  desk.session?.reviewer.stop();
  desk.session = session;
  follow('study', session.saver);
  session.addEventListener('change', () => {
    const { followsPlay, bottom, reviewer } = session;
    if (desk.session !== session) return;
    const { moves } = session.lineTo();
    remember('place', { moves, followsPlay, bottom, review: reviewer.progress });
  });
  remember('place', null);
  return session;
}

/** The study on the desk stays, with its unsaved work, unless the file is newer. @param {Saved<Study>} saved */
export async function openSaved({ content, stamp }) {
  const { session } = desk;
  if (!session) return putOnDesk(content, stamp);
  const [own, isAhead] = [session.saver.stamp, unsaved.has(session.saver)];
  const isOnDesk = stamp
    ? own?.id === stamp.id && (isAhead || own.revision === stamp.revision)
    : !own && content.origin !== undefined && session.origin === content.origin;
  return isOnDesk ? session : putOnDesk(content, stamp);
}

/** Opens the user's saved work on a game, or else the game. @param {Study} bare */
export async function openGame(bare) {
  const found = await server.findStudy(bare).catch((error) => {
    report(error, 'Any saved work on this game cannot be found');
    return { content: bare, stamp: null };
  });
  return Object.assign(await openSaved(found), { followsPlay: false });
}

/** Puts back the study that this tab had before a reload, at the same move. @param {Id} [id] */
async function restoreSession(id) {
  const [kept, place] = [await restore('study', server.studies, id), recall('place')];
  if (!kept) return null;
  const session = await putOnDesk(kept.content, kept.stamp);
  if (kept.isUnsaved) session.saver.save();
  if (!place) return session;
  Object.assign(session, { followsPlay: place.followsPlay, bottom: place.bottom });
  session.standAfter(place.moves);
  if (place.review) session.reviewer.restore(place.review);
  return session;
}

/** Shows the study on the desk, in the study view that is open or else in Review. */
export function showStudy() {
  go(location.hash.startsWith('#/why') ? 'why' : 'review');
}

/**
 * The study with an id, or else this tab's.
 * @param {Id} [id]
 */
export async function findSession(id) {
  const { session } = desk;
  if (session && (!id || id === session.saver.stamp?.id)) return session;
  try {
    const restored = session ? null : await restoreSession(id);
    if (restored) return restored;
    if (id)
      return await server.studies.load(id).then(({ content, stamp }) => putOnDesk(content, stamp));
  } catch (error) {
    report(error, 'That game cannot be opened');
  }
  return session ?? Object.assign(await putOnDesk(blankStudy(START_FEN)), { followsPlay: true });
}

/** Coming from Play, the game being played is what the user means, unless they opened another. */
export async function followMatch() {
  const [{ match }, session] = [desk, await findSession()];
  if (!match || !session.followsPlay) return;
  const { fen } = match.standing.start;
  if (match.game.moves.length > 0) await studyMatch(match, match.viewed ?? Infinity);
  // A game with no move yet lends only its position, since the user may be about to enter another.
  else if (session.source || session.root.diagram.fen !== fen) {
    Object.assign(await putOnDesk(blankStudy(fen)), { followsPlay: true, bottom: match.bottom });
  } else session.bottom = match.bottom;
}

/** @type {(match: Match, ply: number) => Promise<Session>} */
async function studyMatch(match, ply) {
  const source = match.saver.stamp?.id ?? null;
  let session = await findSession();
  const isOpen =
    source &&
    session.source === source &&
    session.root.diagram.fen === match.standing.start.fen &&
    session.tag('Result') === (match.game.ending?.result ?? '*') &&
    movesOf(session.root.rest()).join() === lineOf(match.game).moves.join();
  if (!isOpen) session = await openGame(studyOfGame(match.game, source));
  session.followsPlay = true;
  session.bottom = match.bottom;
  session.standAfter(lineOf(match.game).moves.slice(0, ply));
  return session;
}

/** @type {(match: Match, ply: number) => Promise<void>} */
export async function askWhyOfMatch(match, ply) {
  await studyMatch(match, ply);
  go('why');
}

/** @param {Match} match */
export async function reviewMatch(match) {
  const session = await studyMatch(match, 0);
  if (!session.review && session.root.children.length > 0) session.reviewer.run();
  go('review');
}
