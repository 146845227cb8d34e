// Finds the lines that a passage quotes, and makes each one a link that plays it.

import { h, prose } from '../ui/dom.js';
import { proofOf } from './witness.js';

/**
 * A line to play from the position debated. A side passes after the first `passesAfter` moves.
 * @typedef {{ moves: string[], passesAfter?: number }} Quoted
 */

const MOVE = String.raw`\d+(?:[-x]\d+)+`;
/** Two or more moves in a row, or one that is the whole line of its clause. */
const RUN = new RegExp(`((?:${MOVE} )+${MOVE}|(?<=: )${MOVE}(?=\\.)|(?<=after )${MOVE}(?=,))`);

/**
 * @param {string} text
 * @param {Analysis} analysis
 * @param {Reason[]} reasons The witnesses that the text rests on.
 * @param {(line: Quoted, text: string) => void} play
 * @returns {Child}
 */
export function quoting(text, { moves }, reasons, play) {
  const sources = reasons.flatMap(({ move, witness }) => {
    const probe = moves.find((each) => each.move === move);
    return probe ? [{ probe, witness: probe.witnesses[witness] }] : [];
  });
  return text.split(RUN).map((part, place) => {
    const found = place % 2 ? sources.map((source) => lineOf(part, source)).find(Boolean) : null;
    if (!found) return prose(part);
    const onclick = (/** @type {Event} */ event) => (event.preventDefault(), play(found, text));
    const link = { class: 'quoted', href: '#', title: 'Play this line', 'data-key': part, onclick };
    return h('a', link, prose(part));
  });
}

/** @type {(run: string, source: { probe: Probe, witness: Witness }) => Quoted | undefined} */
function lineOf(run, { probe, witness }) {
  const [{ claim }, proof] = [witness, proofOf(witness)];
  const quotes = (/** @type {string[]} */ moves) => ` ${moves.join(' ')} `.includes(` ${run} `);
  if (claim?.line) {
    const passesAfter = { threat: 1, stops: 0 }[claim.kind];
    return quotes(claim.line) ? { moves: claim.line, passesAfter } : undefined;
  }
  const begun = [probe.move, ...run.split(' ')];
  if (proof) {
    const rest = begun.slice(1).reduce((tree, move) => tree?.[move], proof.tree);
    return rest && { moves: [...begun, ...longest(rest)] };
  }
  // What is left quotes the replies to its own move: an exchange, or the expected play.
  if (!witness.text.includes(run) && !quotes(probe.evaluation?.line ?? [])) return undefined;
  return { moves: begun };
}

/** @type {(tree: ProofTree) => string[]} */
function longest(tree) {
  const lines = Object.entries(tree).map(([move, rest]) => [move, ...longest(rest)]);
  return lines.reduce((best, line) => (line.length > best.length ? line : best), []);
}
