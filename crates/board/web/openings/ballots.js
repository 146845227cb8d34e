// Choosing a ballot, and telling which kind a game started from.

import { select } from '../ui/fields.js';

/** @type {Record<Deck, string>} */
export const DECKS = { 'three-move': 'Three-move', 'two-move': 'Two-move', 'eleven-man': '11-man' };

/**
 * A list of ballots. Its `first` entry stands for none of them.
 * @param {Opening[]} ballots
 * @param {string} first
 * @param {(moves: string[] | null) => unknown} onChange
 */
export function ballotList(ballots, first, onChange) {
  /** @type {[string, string][]} */
  const options = ballots.map(({ moves, title }) => [
    moves.join(' '),
    [moves.join(' '), title].filter(Boolean).join(' · '),
  ]);
  return select([['', first], ...options], '', (line) => onChange(line ? line.split(' ') : null));
}

/**
 * The deck that a game's opening came from, if any.
 * @type {(match: import('../play/match.js').Match) => Deck | null}
 */
export function deckOf({ game, standing }) {
  if (game.opening > 0) return game.opening === 2 ? 'two-move' : 'three-move';
  return standing.is_eleven_man ? 'eleven-man' : null;
}
