// The page of progress: what is due, the rating over time, the themes, and the file.

import { PLACE } from '../door.js';
import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { chart } from '../ui/chart.js';
import { download } from '../ui/download.js';
import { classes, fill, h } from '../ui/dom.js';
import { sentence, toast } from '../ui/toast.js';
import { counted } from '../words.js';
import { dueText } from './mistakes.js';
import { address, fileChooser, link, open, page } from './parts.js';
import { exportProgress } from './progress.js';
import { ratingFigure } from './puzzles.js';

/** @typedef {import('./view.js').Visit} Visit */

const WEEK = 7;

/** @type {(visit: Visit) => View} */
export function reportPage(visit) {
  const { rating } = visit.overview;
  return page(
    'Your progress',
    h(
      'section',
      { class: 'card' },
      ratingFigure(rating),
      rating.history.length > 1 && ratingChart(rating),
    ),
    dueCard(visit),
    themesCard(visit),
    fileCard(visit),
  );
}

/** @type {(course: 'steps' | 'endings', visit: Visit) => string} */
export function doneText(course, { syllabus, overview }) {
  const grades = syllabus[course].flatMap(({ name }) => overview[course][name] ?? []);
  const done = `${grades.length} of ${syllabus[course].length} done`;
  const mastered = grades.filter((grade) => grade === 'solved').length;
  return course === 'endings' && grades.length > 0 ? `${done}, ${mastered} mastered` : done;
}

/** @param {Rating} rating */
function ratingChart({ history }) {
  const values = history.map(({ value }) => value);
  const low = 100 * Math.floor(Math.min(...values) / 100);
  const high = 100 * Math.floor(Math.max(...values) / 100) + 100;
  const day = (/** @type {Rated} */ { at }) =>
    new Date(at).toLocaleDateString('en-GB', { dateStyle: 'medium' });
  return chart({
    label: `Your estimated rating, puzzle by puzzle, from ${values[0]} to ${values.at(-1)}.`,
    points: values.map((value, place) => [
      place / (values.length - 1),
      (value - low) / (high - low),
    ]),
    levels: [0, 0.5, 1].map((y) => [y, String(low + y * (high - low))]),
    ticks: [
      [0, day(history[0])],
      [1, day(history[history.length - 1])],
    ],
  });
}

/** @param {Visit} visit */
function dueCard(visit) {
  const { overview } = visit;
  const soon = overview.cards.filter(({ days }) => days > 0 && days <= WEEK).length;
  const week = soon > 1 ? ` ${soon} cards fall due in the next week.` : '';
  /** @type {(path: string, name: string, text: string) => Child} */
  const row = (path, name, text) => [
    h('dt', {}, h('a', { href: address(path) }, name)),
    h('dd', {}, text),
  ];
  return h(
    'section',
    { class: 'card' },
    h('h3', {}, 'Lessons'),
    h(
      'dl',
      { class: 'shortcuts' },
      row('mistakes', 'Your mistakes', dueText(overview) + week),
      row('steps', 'First steps', doneText('steps', visit)),
      row('endings', 'Endings', doneText('endings', visit)),
    ),
  );
}

/** @param {Visit} visit */
function themesCard({ overview, syllabus }) {
  const row = (/** @type {ThemeRecord} */ { theme, tried, solved, is_weak: isWeak }) => {
    const name = syllabus.themes.find(({ key }) => key === theme)?.name;
    return (
      name &&
      h(
        'li',
        { class: classes(isWeak && 'weak') },
        h(
          'span',
          {},
          h('a', { href: address(`puzzles/${theme}`) }, name),
          isWeak && h('small', {}, 'Needs work'),
        ),
        h('i', { style: { '--share': solved / tried } }),
        h('span', { class: 'muted' }, `${solved} of ${tried}`),
      )
    );
  };
  const about =
    'Puzzles solved with no help. First come the themes that went worst for your rating.';
  return h(
    'section',
    { class: 'card' },
    h('h3', {}, 'Themes'),
    overview.themes.length > 0
      ? [
          h('p', { class: 'muted' }, about),
          h('ul', { class: 'theme-records' }, overview.themes.map(row)),
        ]
      : [
          h('p', { class: 'muted' }, 'Your weak themes will show here.'),
          actions(link('puzzles', 'Solve a puzzle')),
        ],
  );
}

/** @param {Visit} visit */
function fileCard({ signal }) {
  const failure = h('p', { class: 'problem', role: 'status' });
  const fail = (/** @type {unknown} */ error) => fill(failure, sentence(error));
  const chooser = fileChooser(signal, (file) => importFile(file).catch(fail));
  const save = async () => download('kingmoot-progress.json', await exportProgress());
  const about = `Your progress is saved ${PLACE}. Export it to keep a copy, or to carry it to another. Importing adds to what is here, and removes nothing.`;
  return h(
    'section',
    { class: 'card' },
    h('h3', {}, 'Your file'),
    h('p', { class: 'muted' }, about),
    failure,
    actions(
      button('Export', () => save().catch(fail), { icon: 'download' }),
      button('Import', () => chooser.click(), { icon: 'folder' }),
      chooser,
    ),
  );
}

/** @param {File} file */
async function importFile(file) {
  const merged = await server.learn.import(await server.upload(file, 'a file of progress'));
  if ('refused' in merged) throw new Error(`“${file.name}” ${merged.refused}. Nothing has changed`);
  const added = counted(merged.accepted, 'new entry', 'new entries');
  toast(merged.accepted > 0 ? `Imported ${added}.` : 'Everything in that file is here already.');
  open('progress');
}
