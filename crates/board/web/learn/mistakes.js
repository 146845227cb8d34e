// The pupil's own mistakes, as cards that come back.

import { actions, iconButton } from '../ui/buttons.js';
import { confirmed } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { VERDICT_MARKS, counted, numbered } from '../words.js';
import { lessonRow, link, open, page } from './parts.js';
import { dueCards, loadProgress, record } from './progress.js';
import { lessonScreen } from './screen.js';
import { resume } from './unfinished.js';

/** @typedef {import('./view.js').Visit} Visit */

export const HOW_TO_ADD =
  'Review one of your games, and press “Add to Learn”. Each mistake comes back here just before you would forget it.';

/** Makes cards of those mistakes that have none, and counts them. @type {(source: string, mistakes: ReviewedMove[], game: Line) => Promise<number>} */
export async function addCards(source, mistakes, { start, moves }) {
  const { cards } = await loadProgress();
  const isNew = (/** @type {ReviewedMove} */ { fen }) =>
    cards.every(({ card }) => card.mistake.fen !== fen);
  /** @type {Deed[]} */
  const deeds = mistakes.filter(isNew).map((mistake) => {
    const history = { start, moves: moves.slice(0, mistake.ply - 1) };
    return { kind: 'card', card: { source, mistake, history } };
  });
  return (await record(...deeds)).cards.length - cards.length;
}

/** @type {(days: number) => string} */
const when = (days) => (days <= 0 ? 'today' : days === 1 ? 'tomorrow' : `in ${days} days`);

/** @type {(card: Card) => string} */
export const cardPath = ({ mistake }) => `mistake/${mistake.fen}`;

/** @type {(card: Card) => string} */
const written = ({ mistake: { ply, side, move, verdict } }) =>
  `${numbered(ply, side)} ${move}${VERDICT_MARKS[verdict] ?? ''}`;

/** @type {(cards: DueCard[], options?: { current?: string, extra?: (card: Card) => Child }) => HTMLElement} */
export function cardList(cards, { current, extra } = {}) {
  const row = (/** @type {DueCard} */ { card, days }) =>
    lessonRow({
      path: cardPath(card),
      title: written(card),
      details: `${card.source} · due ${when(days)}`,
      side: card.mistake.side,
      isCurrent: card.mistake.fen === current,
      extra: extra?.(card),
    });
  return h('ul', { class: 'lessons' }, cards.map(row));
}

/** What is due, in a sentence. @param {Overview} overview */
export function dueText(overview) {
  const [{ cards }, due] = [overview, dueCards(overview).length];
  if (cards.length === 0) return 'You have no cards yet.';
  if (due > 0) return `${counted(due, 'card is', 'cards are')} due today.`;
  return `Nothing is due. The next card comes back ${when(cards[0].days)}.`;
}

/** @type {(visit: Visit) => View} */
export function mistakesPage({ overview }) {
  const [first] = dueCards(overview);
  const remove = async (/** @type {Card} */ card) => {
    if (!(await confirmed(`Remove the card of ${written(card)}?`, 'Remove'))) return;
    await record({ kind: 'remove', fen: card.mistake.fen });
    open('mistakes');
  };
  const extra = (/** @type {Card} */ card) =>
    iconButton('trash', `Remove ${written(card)}`, () => remove(card));
  return page(
    'Your mistakes',
    h(
      'section',
      { class: 'card' },
      h('h3', {}, dueText(overview)),
      h('p', { class: 'muted' }, HOW_TO_ADD),
      actions(
        first && link(cardPath(first.card), 'Practise', { isPrimary: true }),
        h('a', { class: 'button', href: '#/review' }, 'Review a game'),
      ),
    ),
    overview.cards.length > 0 &&
      h('section', { class: 'panel' }, cardList(overview.cards, { extra })),
  );
}

/** @type {(visit: Visit, fen?: string) => Promise<View>} */
export async function mistakeScreen(visit, fen = '') {
  const own = () => visit.overview.cards.find(({ card }) => card.mistake.fen === fen);
  const card = own()?.card;
  if (!card) throw new Error('there is no card of that position');
  const practice = await resume({ kind: 'card', card }, `card ${fen}`, visit.signal, 'graded');
  const order = visit.overview.cards.map(({ card }) => card.mistake.fen);
  // The list keeps its order while a card is open, though that card's turn has changed.
  const cards = () =>
    [...visit.overview.cards].sort(
      (one, other) => order.indexOf(one.card.mistake.fen) - order.indexOf(other.card.mistake.fen),
    );
  const due = dueCards(visit.overview).map(({ card }) => card);
  const place = due.indexOf(card);
  const [following] = [...due.slice(place + 1), ...due.slice(0, Math.max(0, place))];
  let isRecorded = false;
  const screen = lessonScreen(practice, {
    title: `Your mistake · ${card.source}`,
    lead: practice.task.notes.map((note) => h('p', { class: 'lead-in' }, note)),
    list: () => cardList(cards(), { current: fen }),
    result: () =>
      isRecorded && h('p', { class: 'muted' }, `It comes back ${when(own()?.days ?? 0)}.`),
    next: following
      ? { label: 'Next card', go: () => open(cardPath(following)) }
      : { label: 'Finish', go: () => open('mistakes') },
    helps: 'solution',
    arrows: [{ move: card.mistake.move, tone: 'bad' }],
  });
  practice.addEventListener('graded', async () => {
    visit.overview = await record({ kind: 'recall', fen, grade: practice.grade });
    isRecorded = true;
    screen.draw();
  });
  return screen;
}
