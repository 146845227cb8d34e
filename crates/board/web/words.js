// How sides, players, moves and scores are written.

/** @type {(side: Color) => string} */
export const sideName = (side) => (side === 'red' ? 'Red' : 'White');

/** @type {(side: Color) => Color} */
export const other = (side) => (side === 'red' ? 'white' : 'red');

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(result: string) => string} */
export const resultText = (result) => result.replaceAll('1/2', '½').replace('-', '–');

/** @type {(move: string) => number[]} */
export const squaresOf = (move) => move.split(/[-x]/).map(Number);

/**
 * The number of the move that is played at a ply, counting plies from 1.
 * @type {(ply: number, side: Color) => number}
 */
export const moveNumber = (ply, side) => Math.floor((side === 'red' ? ply + 2 : ply + 1) / 2);

/** @type {(ply: number, side: Color) => string} */
export const numbered = (ply, side) => `${moveNumber(ply, side)}${side === 'red' ? '.' : '…'}`;

/** @type {Partial<Record<Verdict, string>>} */
export const VERDICT_MARKS = { inaccuracy: '?!', mistake: '?', blunder: '??' };

/** PDN's first six glyphs, from 1. */
export const GLYPHS = ['!', '?', '!!', '??', '!?', '?!'];

/** Its other glyphs that have a usual sign. */
const SIGNS = new Map([
  [7, '□'],
  [10, '='],
  [13, '∞'],
  [14, '+='],
  [15, '=+'],
  [16, '±'],
  [17, '∓'],
  [18, '+−'],
  [19, '−+'],
]);

/** A glyph past the first six. @type {(mark: number) => string} */
export const glyphSign = (mark) => SIGNS.get(mark) ?? `$${mark}`;

/** @type {(seconds: number) => string} */
export const savedAt = (seconds) =>
  `saved ${new Date(1000 * seconds).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}`;

/** @param {{ score_text: string, bound?: Bound }} evaluation */
export const scoreText = ({ score_text: text, bound = 'exact' }) =>
  ({ exact: '', at_least: '≥ ', at_most: '≤ ' })[bound] + text.replace('-', '−');

/** @param {Known} known */
export function knownText({ winner, plies, spoiled }) {
  if (winner && spoiled)
    return `Endgame tables: the forty-move rule spoils ${sideName(winner)}'s win.`;
  const soon = plies ? ` in ${counted(plies, 'ply', 'plies')}` : '';
  const result = winner ? `${sideName(winner)} wins${soon}` : 'a draw';
  return `Endgame tables: ${result} with best play.`;
}
