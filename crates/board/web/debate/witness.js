// What the list and the graph both need of a witness.

/** @typedef {NonNullable<import('../board/state.js').State['pointed']>} Pointed */

/** @type {(witness: Witness) => boolean} */
export const isFor = ({ label }) => /^(pro|defense):/.test(label);

/** @type {(witness: Witness) => Proof | null} */
export const proofOf = ({ evidence }) => (evidence.kind === 'proof' ? evidence.detail : null);

/**
 * What to mark for a move, or for one of its witnesses.
 * @type {(move: string, witness?: Witness) => Pointed}
 */
export function pointedAt(move, witness) {
  /** @type {Arrow[]} */
  const arrows = [{ move, tone: witness && isFor(witness) ? 'good' : 'plain' }];
  const [answer] = Object.keys((witness && !isFor(witness) && proofOf(witness)?.tree) || {});
  if (answer) arrows.push({ move: answer, tone: 'bad' });
  return { squares: witness?.squares ?? [], arrows };
}

/**
 * The listeners that mark squares while an element has the pointer or the focus.
 * @param {(pointed: Pointed | null) => void} point
 * @param {Pointed} pointed
 */
export const pointing = (point, pointed) => ({
  onpointerenter: () => point(pointed),
  onfocusin: () => point(pointed),
  onpointerleave: () => point(null),
  onfocusout: () => point(null),
});
