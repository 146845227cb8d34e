// The built-in puzzles, chosen to suit the solver's rating.

import * as server from '../server.js';
import { classes, h } from '../ui/dom.js';
import { counted } from '../words.js';
import { address, missing, open } from './parts.js';
import { record } from './progress.js';
import { lessonScreen } from './screen.js';
import { resume } from './unfinished.js';

/** @typedef {import('./view.js').Visit} Visit */

const MOST_SKIPPED = 200;
/** The puzzles that this tab has shown, so that one that was skipped does not come straight back. @type {string[]} */
let seen = [];

/** @type {(visit: Visit, key?: string) => ThemeEntry | undefined} */
const themeOf = ({ syllabus }, key) =>
  key ? (syllabus.themes.find((theme) => theme.key === key) ?? missing('theme', key)) : undefined;

/** Chooses a puzzle, and gives it an address of its own. @type {(visit: Visit, theme?: string) => Promise<View>} */
export async function nextPuzzleScreen(visit, theme) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const wish = { theme: themeOf(visit, theme)?.key, skipped: seen, seed };
  const id = await server.learn.nextPuzzle(wish, visit.signal);
  history.replaceState(null, '', address(['puzzle', id, theme].filter(Boolean).join('/')));
  return puzzleScreen(visit, id, theme);
}

/** @type {(visit: Visit, id?: string, theme?: string) => Promise<View>} */
export async function puzzleScreen(visit, id = '', theme) {
  const chosen = themeOf(visit, theme);
  const practice = await resume({ kind: 'puzzle', id }, `puzzle ${id}`, visit.signal, 'graded');
  seen = [...seen.slice(-MOST_SKIPPED), id];
  const { themes } = practice.task;
  const [rating, before] = [practice.task.rating ?? 0, visit.overview.rating];
  let isRecorded = false;
  const screen = lessonScreen(practice, {
    title: chosen ? `Puzzle · ${chosen.name}` : 'Puzzle',
    list: () => [
      h('div', { class: 'part' }, ratingFigure(visit.overview.rating, before)),
      h('div', { class: 'part' }, themeLinks(visit, theme ?? '')),
    ],
    result: () => [
      h(
        'p',
        { class: 'muted' },
        `This puzzle is rated about ${rating}. `,
        isRecorded && change(visit.overview.rating, before, practice.grade),
      ),
    ],
    more: () => practice.phase === 'solved' && themeCard(visit, themes),
    next: { label: 'Next puzzle', go: () => open(chosen ? `puzzles/${chosen.key}` : 'puzzles') },
    helps: 'solution',
  });
  practice.addEventListener('graded', async () => {
    visit.overview = await record({ kind: 'puzzle', id, rating, themes, grade: practice.grade });
    isRecorded = true;
    screen.draw();
  });
  return screen;
}

/** @type {(now: Rating, before: Rating, grade: Grade) => string} */
function change(now, before, grade) {
  if (now.puzzles === before.puzzles) return 'Only your first try at it counts.';
  const hinted = grade === 'helped' ? 'After a hint, it counts as a draw. ' : '';
  return `${hinted}Your estimate goes from ${before.value} to ${now.value}.`;
}

/** @type {(rating: Rating, before?: Rating) => HTMLElement} */
export function ratingFigure({ value, margin, puzzles }, before) {
  const gain = value - (before?.value ?? value);
  const basis = `An estimate from ${counted(puzzles, 'puzzle')}, give or take ${margin}`;
  return h(
    'div',
    { class: 'rating' },
    h('h3', {}, 'Your puzzle rating'),
    h(
      'p',
      {},
      h('b', {}, String(value)),
      gain !== 0 &&
        h('span', { class: gain > 0 ? 'up' : 'down' }, `${gain > 0 ? '+' : '−'}${Math.abs(gain)}`),
    ),
    h('small', {}, puzzles > 0 ? basis : 'A first guess, until you have solved some'),
  );
}

/** @type {(visit: Visit, current?: string) => HTMLElement} */
export function themeLinks({ syllabus, overview }, current) {
  /** @type {(theme: { key: string, name: string, meaning?: string }) => HTMLElement} */
  const chip = ({ key, name, meaning }) => {
    const isWeak = overview.themes.some((each) => each.theme === key && each.is_weak);
    const attributes = {
      class: classes('chip', isWeak && 'weak'),
      title: meaning,
      'data-key': key,
    };
    const href = address(key ? `puzzles/${key}` : 'puzzles');
    return h('a', { ...attributes, href, 'aria-current': key === current }, name);
  };
  const themes = syllabus.themes.filter(({ puzzles }) => puzzles > 0);
  const all = current === undefined ? [] : [{ key: '', name: 'Any theme' }];
  return h(
    'div',
    { class: 'chips', role: 'group', 'aria-label': 'Themes' },
    [...all, ...themes].map(chip),
  );
}

/** @type {(visit: Visit, keys: string[]) => Child} */
export function themeCard({ syllabus }, keys) {
  const themes = keys.flatMap((key) => syllabus.themes.filter((theme) => theme.key === key));
  const line = (/** @type {ThemeEntry} */ { name, meaning }) =>
    h('p', {}, h('b', {}, `${name}.`), ' ', meaning);
  return h('section', { class: 'card' }, themes.map(line));
}
