// Retrying mistakes: the user looks for a better move, and the engine grades it.

import { quoted } from '../debate/line.js';
import { refutationOf } from '../debate/quotes.js';
import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { Latest } from '../ui/time.js';
import { VERDICT_MARKS, numbered, sideName } from '../words.js';

/**
 * @param {import('../study/view.js').Stage} stage
 * @param {ReviewedMove[]} faults
 * @param {number} [place] Which of them to retry now.
 */
export function retry(stage, faults, place = 0) {
  const { session, drawBoard, detour } = stage;
  const fault = faults[place];
  const from = session.mainAt(fault.ply - 1);
  const grading = new Latest();
  /** @type {{ ply: Ply, graded?: ReviewedMove, wasShown: boolean } | null} */
  let attempt = null;

  /** @type {(ply: Ply, wasShown?: boolean) => Promise<void>} */
  async function attemptMove(ply, wasShown = false) {
    attempt = { ply, wasShown };
    drawBoard();
    const graded = await server.verdict(session.lineTo(from), ply.move, grading.restart(), fault);
    attempt = { ply, graded, wasShown };
    drawBoard();
  }

  function back() {
    grading.cancel();
    attempt = null;
    drawBoard();
  }

  function showSolution() {
    const better = session.standing?.legal.find(({ move }) => move === fault.better);
    if (better) attemptMove(better, true);
  }

  /** @returns {Scene} */
  function scene() {
    if (attempt)
      return { diagram: attempt.ply.after, last: attempt.ply, verdict: attempt.graded?.verdict };
    const arrows = [{ move: fault.move, tone: /** @type {const} */ ('bad') }];
    return { diagram: from.diagram, last: from.ply, legal: session.standing?.legal, arrows };
  }

  function card() {
    const { graded, wasShown } = attempt ?? {};
    const isSolved = Boolean(graded && !graded.better);
    const isLast = place === faults.length - 1;
    const played = `${numbered(fault.ply, fault.side)} ${fault.move}${VERDICT_MARKS[fault.verdict]}`;
    const onwards = isLast ? () => detour(null) : () => retry(stage, faults, place + 1);
    return h(
      'section',
      { class: 'card retry' },
      h('h2', {}, faults.length > 1 ? `Retry ${place + 1} of ${faults.length}` : 'Retry'),
      h('p', {}, `${played} was played. Find a better move for ${sideName(fault.side)}.`),
      attempt && !graded && h('p', { class: 'busy muted' }, `Grading ${attempt.ply.move}`),
      graded &&
        isSolved &&
        h(
          'p',
          { class: 'conclusion' },
          h('b', {}, wasShown ? `${graded.move}. ` : 'Well found. '),
          quoted(aside, from, graded),
        ),
      // The engine's sentence would give the answer away.
      graded &&
        !isSolved &&
        h(
          'p',
          { class: graded.verdict },
          h(
            'b',
            {},
            `${graded.move} is ${graded.verdict === 'inaccuracy' ? 'an' : 'a'} ${graded.verdict}.`,
          ),
        ),
      graded &&
        graded.refutation.length > 0 &&
        h('p', { class: 'line' }, quoted(aside, from, refutationOf(graded))),
      // Each button keeps its place.
      actions(
        isSolved
          ? button(isLast ? 'Done' : 'Next', onwards, { look: 'primary' })
          : button('Try again', back, { look: 'primary', disabled: !attempt }),
        button('Show the answer', showSolution, { disabled: isSolved }),
        faults.length > 1 && button('Skip', onwards, { disabled: isSolved || isLast }),
        button('Leave', () => detour(null)),
      ),
    );
  }

  /** @type {Detour} */
  const own = {
    hidesNotes: true,
    scene,
    card,
    move: attemptMove,
    back,
    end: () => grading.cancel(),
  };
  /** Leaving a quoted line comes back here. @type {typeof stage} */
  const aside = { ...stage, detour: (line) => detour(line ? { ...line, hidesNotes: true } : own) };
  session.visit(from);
  detour(own);
}
