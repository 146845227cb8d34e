// The two courses: the first steps, and the endings to master.

import * as server from '../server.js';
import { h, prose } from '../ui/dom.js';
import { address, lessonRow, missing, open } from './parts.js';
import { record } from './progress.js';
import { lessonScreen } from './screen.js';
import { resume } from './unfinished.js';

/** @typedef {import('./view.js').Visit} Visit */

/** @type {(course: 'steps' | 'endings', visit: Visit, current?: string) => HTMLElement} */
export function chapterList(course, { syllabus, overview }, current) {
  const row = (/** @type {Chapter} */ { name, title, summary }) =>
    lessonRow({
      path: `${course}/${name}`,
      title,
      details: summary,
      grade: overview[course][name],
      isCurrent: name === current,
    });
  return h('ol', { class: 'lessons' }, syllabus[course].map(row));
}

/** The first chapter that is not done, or else the first. @type {(course: 'steps' | 'endings', visit: Visit) => Chapter} */
export const nextChapter = (course, { syllabus, overview }) =>
  syllabus[course].find(({ name }) => !overview[course][name]) ?? syllabus[course][0];

/** @type {(visit: Visit, name?: string, number?: string) => Promise<View>} */
export async function stepScreen(visit, name = nextChapter('steps', visit).name, number) {
  const [{ title, boards }, following] = chapterAndNext(visit.syllabus.steps, name);
  const places = [...boards.keys()];
  const undone = () =>
    visit.overview.steps[name]
      ? []
      : places.filter((place) => !visit.overview.exercises[name]?.includes(place));
  const exercise = number ? Number(number) - 1 : (undone()[0] ?? 0);
  if (!places.includes(exercise)) missing('exercise', `${name}/${number}`);
  const path = (/** @type {number} */ place) => `steps/${name}/${place + 1}`;
  const lesson = /** @type {const} */ ({ kind: 'step', name, exercise });
  const practice = await resume(lesson, path(exercise), visit.signal, 'solved');
  history.replaceState(null, '', address(path(exercise)));

  const isLast = exercise === boards.length - 1;
  const skipped = undone().filter((place) => place !== exercise);
  const isFinishing = skipped.length === 0 && (isLast || undone().length > 0);
  const onwards = following
    ? { label: 'Next lesson', path: `steps/${following.name}` }
    : { label: 'Try a puzzle', path: 'puzzles' };
  const place = skipped.find((later) => later > exercise) ?? skipped[0] ?? exercise + 1;
  const next = isFinishing ? onwards : { label: 'Next', path: path(place) };
  const result = isFinishing
    ? `You have finished “${title}”.`
    : place < exercise && `To finish “${title}”, do what you skipped.`;
  const screen = lessonScreen(practice, {
    title: `${title} · ${exercise + 1} of ${boards.length}`,
    lead: practice.task.notes.map((note) => h('p', { class: 'lead-in' }, note)),
    list: () => chapterList('steps', visit, name),
    result: () => result && h('p', { class: 'muted' }, result),
    next: {
      label: next.label,
      // Whoever skips the last exercise wants to leave, and not to go round again.
      go: () => open(isLast && practice.phase !== 'solved' ? onwards.path : next.path),
    },
    helps: 'hint',
    showsNumbers: name === 'numbers',
  });
  practice.addEventListener('solved', async () => {
    visit.overview = await record({ kind: 'exercise', name, exercise });
    screen.draw();
  });
  return screen;
}

/** @type {(visit: Visit, name?: string) => Promise<View>} */
export async function endingScreen(visit, name = nextChapter('endings', visit).name) {
  const lesson = /** @type {const} */ ({ kind: 'ending', name });
  const [{ title }, following] = chapterAndNext(visit.syllabus.endings, name);
  const practice = await resume(lesson, `ending ${name}`, visit.signal, 'solved');
  // An ending of five pieces is solved on first use, which can happen while the pupil reads.
  server.learn.hints(lesson, [], visit.signal);
  const method = h(
    'section',
    { class: 'card method' },
    h('h3', {}, 'The method'),
    practice.task.notes.map((note) => h('p', {}, prose(note))),
  );
  const result = () =>
    practice.grade === 'solved'
      ? 'You have mastered it, with no hint and no slip.'
      : 'To master it, restart and play it with no hint and no slip.';
  const screen = lessonScreen(practice, {
    title,
    list: () => chapterList('endings', visit, name),
    more: () => method,
    result: () => h('p', { class: 'muted' }, result()),
    next: following
      ? { label: 'Next ending', go: () => open(`endings/${following.name}`) }
      : { label: 'All of Learn', go: () => open('') },
    helps: 'replay',
    showsNumbers: true,
  });
  practice.addEventListener('solved', async () => {
    visit.overview = await record({ ...lesson, grade: practice.grade });
    screen.draw();
  });
  return screen;
}

/** @type {(chapters: Chapter[], name: string) => (Chapter[])} */
function chapterAndNext(chapters, name) {
  const place = chapters.findIndex((chapter) => chapter.name === name);
  return place < 0 ? missing('lesson', name) : chapters.slice(place);
}
