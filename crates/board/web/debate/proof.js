// A proof on the board: the user picks any defence, and the proof answers.

import { duration } from '../board/animation.js';
import * as server from '../server.js';
import { actions, button, repeating } from '../ui/buttons.js';
import { h, prose } from '../ui/dom.js';
import { Latest, pause } from '../ui/time.js';
import { counted, other, sideName } from '../words.js';

const PACE_MS = 450;

/**
 * @param {import('../study/view.js').Stage} stage
 * @param {Witness} witness
 * @param {Proof} proof
 */
export function playProof({ session, drawBoard, detour }, witness, proof) {
  const { start, moves: before } = session.lineTo();
  const { diagram, ply: last } = session.current;
  const work = new Latest();
  /** The moves of the proof that are on the board. @type {Ply[]} */
  let played = [];
  /** What the user may try. @type {Ply[]} */
  let defences = [];
  /** @type {string | null} */
  let conclusion = null;
  /** What the tables say of the position on the board. */
  let known = session.standing?.known;

  const remainder = () =>
    played.reduce((tree, { move }) => tree[move], { [proof.move]: proof.tree });
  const isDefence = (/** @type {Ply} */ { side }, /** @type {number} */ place) =>
    place > 0 && side !== proof.side;

  /** @param {Ply[]} plies */
  async function show(plies) {
    const signal = work.restart();
    [played, defences, conclusion, known] = [plies, [], null, null];
    drawBoard();
    const moves = [...before, ...plies.map(({ move }) => move)];
    const { legal, ending, ...standing } = await server.standing({ start, moves }, signal);
    known = standing.known;
    const next = legal.filter(({ move }) => move in remainder());
    if (next.length === 0) conclusion = ending ? `${ending.reason}.` : claimMet(proof);
    else if (isDefence(next[0], plies.length)) defences = next;
    else {
      drawBoard();
      await pause(PACE_MS + (plies.length ? duration(plies[plies.length - 1]) : 0), signal);
      return show([...plies, next[0]]);
    }
    drawBoard();
  }

  const defend = (/** @type {Ply} */ ply) => show([...played, ply]);

  function back() {
    const place = played.findLastIndex(isDefence);
    if (place >= 0) show(played.slice(0, place));
  }

  function card() {
    const defender = sideName(other(proof.side));
    const prompt =
      defences.length > 1 ? `Pick any defence for ${defender}:` : `${defender} has one move:`;
    return h(
      'section',
      { class: 'card proof' },
      h('h2', {}, `The proof for ${proof.move}`),
      h('p', {}, prose(witness.text)),
      h('p', { class: 'line' }, prose(played.map(({ move }) => move).join(' '))),
      defences.length > 0 &&
        h(
          'div',
          { class: 'actions defences' },
          h('b', {}, prompt),
          defences.map((ply) => button(ply.move, () => defend(ply))),
        ),
      conclusion && h('p', { class: 'conclusion' }, conclusion),
      actions(
        repeating(button('Step back', back, { icon: 'undo', disabled: !played.some(isDefence) })),
        button('Leave the proof', () => detour(null), { look: conclusion ? 'primary' : undefined }),
      ),
    );
  }

  const scene = () => ({
    diagram: played.at(-1)?.after ?? diagram,
    last: played.at(-1) ?? last,
    legal: defences,
    known,
  });
  detour({ scene, card, move: defend, back, end: () => work.cancel() });
  show([]);
}

/** @param {Proof} proof */
function claimMet({ side, claim }) {
  const name = sideName(side);
  if (claim.kind === 'won_ending') return `The endgame tables give this ending as won for ${name}.`;
  if (claim.kind !== 'lead') return 'The proof ends here.';
  const pieces = counted(Math.abs(claim.pieces), 'piece');
  const lead =
    claim.pieces > 0
      ? `at least ${pieces} ahead`
      : claim.pieces < 0
        ? `at most ${pieces} behind`
        : 'at least level';
  return `${name} is ${lead}, with no capture pending.`;
}
