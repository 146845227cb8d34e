// A game's review: its chart, its verdicts and its turning point.

import { quoted } from '../debate/line.js';
import { addCards } from '../learn/mistakes.js';
import { progressWarning } from '../learn/progress.js';
import { actions, button } from '../ui/buttons.js';
import { chart } from '../ui/chart.js';
import { classes, fill, h, prose } from '../ui/dom.js';
import { toast } from '../ui/toast.js';
import { VERDICT_MARKS, capitalised, counted, numbered, percent, sideName } from '../words.js';
import { retry } from './retry.js';

/** @typedef {import('../study/view.js').Stage} Stage */

const BALLOT_PLIES = 3;
const FAULTS = /** @type {const} */ ([
  ['inaccuracy', 'inaccuracies'],
  ['mistake', 'mistakes'],
  ['blunder', 'blunders'],
]);

/** @type {(graded: ReviewedMove) => string} */
const written = ({ ply, side, move, verdict }) =>
  `${numbered(ply, side)} ${move}${VERDICT_MARKS[verdict] ?? ''}`;

/**
 * @param {Stage} stage
 * @returns {import('../study/view.js').Panel}
 */
export function reviewPanel(stage) {
  const { session } = stage;
  const element = h('section', { class: 'panel review' });
  return {
    element,
    draw: () =>
      fill(
        element,
        heading(stage),
        session.review?.moves.length ? findings(stage, session.review) : invitation(stage),
      ),
    overlay() {
      const graded = session.graded(session.current);
      return {
        verdict: graded?.verdict,
        arrows: graded?.better ? [{ move: graded.better, tone: 'good' }] : [],
      };
    },
  };
}

/** @param {Stage} stage */
function heading({ session }) {
  const { draft, review } = session.reviewer;
  const [done, all] = [draft?.checked ?? review?.moves.length ?? 0, session.root.rest().length];
  const { isRunning } = session.reviewer;
  const isWhole = done === all;
  // Neither button ever takes the other's place.
  const status = [
    isRunning
      ? h('span', { class: 'busy' }, `${done} of ${all} checked`)
      : button(isWhole ? 'Review again' : 'Review every move', () => session.reviewer.run(), {
          look: isWhole ? 'quiet' : undefined,
        }),
    button('Stop', () => session.reviewer.stop(), { look: 'quiet', disabled: !isRunning }),
  ];
  return h(
    'div',
    { class: 'heading' },
    h('h2', {}, 'Review'),
    h('div', { class: 'progress' }, (isRunning || Boolean(session.review?.moves.length)) && status),
  );
}

/** @param {Stage} stage */
function invitation({ session }) {
  if (session.reviewer.isRunning) return null;
  const isEmpty = session.root.children.length === 0;
  const text =
    'The engine grades every move, finds the turning point, and lets you retry each mistake.';
  return h(
    'div',
    { class: 'part stack' },
    h('p', {}, text),
    isEmpty && h('p', { class: 'muted' }, 'First enter a game on the board, or open a PDN file.'),
    button('Review the game', () => session.reviewer.run(), {
      icon: 'chart',
      look: 'primary',
      disabled: isEmpty,
    }),
  );
}

/** @type {(stage: Stage, review: Review) => Child} */
function findings(stage, review) {
  const { session } = stage;
  const faults = review.moves.filter(({ better }) => better);
  const fault = (/** @type {ReviewedMove} */ graded) =>
    h(
      'button',
      {
        type: 'button',
        class: classes('fault', graded.verdict),
        'data-key': `fault ${graded.ply}`,
        'aria-current': session.graded(session.current) === graded,
        onclick: () => session.visit(session.mainAt(graded.ply)),
      },
      h('span', { class: `disc ${graded.side}` }),
      h('b', {}, written(graded)),
      h(
        'span',
        {},
        graded.ply === review.turning_point ? 'Turning point' : capitalised(graded.verdict),
      ),
    );
  const { draft } = session.reviewer;
  const isWhole = !draft && review.moves.length === session.root.rest().length;
  const none = isWhole && h('p', { class: 'muted' }, 'The engine found no move to blame.');
  return h(
    'div',
    { class: 'scrolls' },
    account(stage),
    h('div', { class: 'part' }, expectation(stage, review)),
    h('div', { class: 'part stack verdict' }, verdict(stage, review)),
    h('div', { class: 'part tally' }, tally(stage, review, 'red'), tally(stage, review, 'white')),
    h('div', { class: 'part faults' }, faults.length > 0 ? faults.map(fault) : none),
  );
}

/** The game's story or, until there is one, how far the review has got. @param {Stage} stage */
function account({ session }) {
  const { draft, isRunning, story } = session.reviewer;
  if (!draft) return story && h('p', { class: 'part story' }, prose(story));
  const checked = `${draft.checked} of ${draft.moves.length} moves`;
  const text = isRunning
    ? 'These are quick grades. The engine is checking them from the last move back.'
    : `It was stopped with ${checked} checked, from the last move back. The other grades are quick ones, and none is saved.`;
  return h('p', { class: 'part story muted' }, h('b', {}, 'Unfinished. '), text);
}

/** @type {(stage: Stage, review: Review) => HTMLElement} */
function expectation({ session }, { moves, turning_point: turningPoint }) {
  const plies = Math.max(session.root.rest().length, 2);
  const x = (/** @type {number} */ ply) => Math.max(0, ply - 1) / (plies - 1);
  const dot = (/** @type {ReviewedMove} */ { ply, verdict, expected, better }) =>
    better &&
    h('i', {
      class: classes('dot', verdict, ply === turningPoint && 'turning'),
      style: { '--x': x(ply), '--y': expected },
    });
  const { current } = session;
  const element = chart({
    label: `Red’s expected share of the game, move by move. It ends at ${percent(moves[moves.length - 1].expected)}.`,
    points: moves.map(({ ply, expected }) => [x(ply), expected]),
    levels: [
      [1, 'Red'],
      [0.5, 'Level'],
      [0, 'White'],
    ],
    overlay: [
      current.isInMainLine && h('i', { class: 'cursor', style: { '--x': x(current.depth) } }),
      moves.map(dot),
    ],
  });
  element.addEventListener('click', ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    session.visit(
      session.mainAt(Math.max(1, 1 + Math.round(((clientX - left) / width) * (plies - 1)))),
    );
  });
  return element;
}

/** @type {(stage: Stage, review: Review, side: Color) => HTMLElement} */
function tally(stage, { moves }, side) {
  const own = moves.filter((graded) => graded.side === side);
  const faults = own.filter(({ better }) => better);
  const disabled = faults.length === 0 || Boolean(stage.session.reviewer.draft);
  const retries = button('Retry these', () => retry(stage, faults), { disabled });
  const learns = button('Add to Learn', () => learn(stage, faults), { disabled });
  learns.dataset.key = `Add to Learn: the mistakes of ${sideName(side)}`;
  retries.dataset.key = `Retry these mistakes of ${sideName(side)}`;
  for (const each of [learns, retries]) each.setAttribute('aria-label', String(each.dataset.key));
  return h(
    'div',
    {},
    h(
      'h3',
      {},
      h('span', { class: `disc ${side}` }),
      stage.session.tag(side === 'red' ? 'Black' : 'White') || sideName(side),
    ),
    FAULTS.map(([one, many]) => {
      const count = own.filter(({ verdict }) => verdict === one).length;
      return h('p', { class: count > 0 ? one : 'muted' }, counted(count, one, many));
    }),
    retries,
    learns,
  );
}

/** @type {(stage: Stage, faults: ReviewedMove[]) => Promise<void>} */
async function learn({ session }, faults) {
  const players = `${session.tag('Black') || 'Red'} – ${session.tag('White') || 'White'}`;
  const added = await addCards(players, faults, session.lineTo(session.mainAt(Infinity)));
  const news =
    added > 0
      ? `${counted(added, 'card is', 'cards are')} waiting in Learn.`
      : 'These are in Learn already.';
  const warning = progressWarning.textContent;
  toast(warning || news, warning ? 'warning' : 'news');
}

/** @type {(stage: Stage, review: Review) => Child} */
function verdict(stage, review) {
  const { session } = stage;
  const { current } = session;
  const graded = session.graded(current);
  const ply = review.turning_point;
  const toTurningPoint =
    ply !== null &&
    graded?.ply !== ply &&
    actions(button('Go to the turning point', () => session.visit(session.mainAt(ply))));
  if (!graded) {
    const text = current.isInMainLine
      ? 'Step through the game to see each move’s verdict.'
      : 'This is a variation. Ask why debates it.';
    return [h('p', { class: 'muted' }, text), toTurningPoint];
  }
  const { parent } = current;
  const turning = graded.ply === ply ? ', and the turning point' : '';
  const { draft } = session.reviewer;
  const isQuick = draft && graded.ply <= draft.moves.length - draft.checked;
  const known = graded.ply <= BALLOT_PLIES ? 'Ballot' : 'Book';
  const grade = graded.opening ? known : capitalised(graded.verdict);
  return [
    h(
      'h3',
      { class: graded.verdict },
      `${written(graded)} ${grade}${turning}${isQuick ? ' (unchecked)' : ''}`,
    ),
    parent && h('p', {}, quoted(stage, parent, graded)),
    graded.better &&
      parent &&
      !isQuick &&
      actions(
        button('Retry', () => retry(stage, [graded]), { icon: 'undo', look: 'primary' }),
        button('Better line', () => session.playLine(parent, graded.better_line)),
        graded.refutation.length > 0 &&
          button('Refutation', () => session.playLine(current, graded.refutation)),
      ),
    toTurningPoint,
  ];
}
