// The front page of Learn: each kind of lesson, and where the pupil stands in it.

import { actions } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { chapterList, nextChapter } from './courses.js';
import { HOW_TO_ADD, cardList, cardPath, dueText } from './mistakes.js';
import { link, miniature } from './parts.js';
import { dueCards } from './progress.js';
import { themeLinks } from './puzzles.js';
import { doneText } from './report.js';

const A_SHOT = 'W:W19,27,31:B5,12,17';
const A_BLUNDER = 'B:W21,22,25,27,30:B3,4,6,12,14';
const SHOWN_CARDS = 4;

/** @type {(visit: import('./view.js').Visit) => Promise<View>} */
export async function homePage(visit) {
  const { overview } = visit;
  const { rating, cards } = overview;
  const [step, ending] = [nextChapter('steps', visit), nextChapter('endings', visit)];
  const [due] = dueCards(overview);
  const begun = (/** @type {object} */ finished) => Object.keys(finished).length > 0;
  const isNewcomer = !overview.steps[step.name] && rating.puzzles === 0 && !begun(overview.endings);
  const advised = due ? 'mistakes' : isNewcomer ? 'steps' : 'puzzles';
  const weak = overview.themes.find((theme) => theme.is_weak);
  const weakName = visit.syllabus.themes.find(({ key }) => key === weak?.theme)?.name;

  const tiles = await Promise.all([
    tile({
      title: 'First steps',
      about: 'New to draughts? Learn the rules by playing them.',
      status: doneText('steps', visit),
      fen: step.boards[step.boards.length - 1],
      buttons: link(
        `steps/${step.name}`,
        begun(overview.steps) || begun(overview.exercises) ? 'Go on' : 'Start here',
        {
          isPrimary: advised === 'steps',
        },
      ),
      contents: chapterList('steps', visit),
    }),
    tile({
      title: 'Puzzles',
      about: 'Find the one move that works. They get harder as you get better.',
      status: rating.puzzles > 0 ? `Your estimated rating is ${rating.value}` : 'No rating yet',
      fen: A_SHOT,
      buttons: [
        link('puzzles', 'Solve a puzzle', { isPrimary: advised === 'puzzles' }),
        weakName && link(`puzzles/${weak?.theme}`, `Work on: ${weakName}`),
      ],
      contents: themeLinks(visit),
    }),
    tile({
      title: 'Endings to master',
      about: 'Read the method, and then win or hold against perfect play.',
      status: doneText('endings', visit),
      fen: ending.boards[0],
      buttons: link(
        `endings/${ending.name}`,
        begun(overview.endings) ? 'Next ending' : 'Play an ending',
      ),
      contents: chapterList('endings', visit),
    }),
    tile({
      title: 'Your mistakes',
      about: HOW_TO_ADD,
      status: dueText(overview),
      fen: cards[0]?.card.mistake.fen ?? A_BLUNDER,
      buttons: [
        due && link(cardPath(due.card), 'Practise', { isPrimary: true }),
        cards.length > 0
          ? link('mistakes', 'All cards')
          : h('a', { class: 'button', href: '#/review' }, 'Review a game'),
      ],
      contents: cards.length > 0 && cardList(cards.slice(0, SHOWN_CARDS)),
    }),
  ]);
  // What is due comes first.
  if (due) tiles.unshift(...tiles.splice(-1));
  const title = h(
    'div',
    { class: 'page-title' },
    h('h2', { class: 'grow' }, 'Get better at draughts'),
    link('progress', 'Your progress', { icon: 'chart' }),
    link('problems', 'Your own problems', { icon: 'folder' }),
  );
  return {
    element: h('div', { class: 'learn-home stack' }, title, h('div', { class: 'tiles' }, tiles)),
  };
}

/** @param {{ title: string, about: string, status: string, fen: string, buttons: Child, contents: Child }} tile */
async function tile({ title, about, status, fen, buttons, contents }) {
  return h(
    'section',
    { class: 'card tile', 'aria-label': title },
    h(
      'div',
      { class: 'tile-head' },
      await miniature(fen),
      h(
        'div',
        { class: 'stack grow' },
        h('h3', {}, title),
        h('p', {}, about),
        h('small', {}, status),
        actions(buttons),
      ),
    ),
    contents,
  );
}
