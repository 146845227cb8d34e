// A user's own file of problems. Each becomes a puzzle when its turn comes, or is left out.

import * as server from '../server.js';
import { recall, remember } from '../tab.js';
import { actions, button } from '../ui/buttons.js';
import { fill, h } from '../ui/dom.js';
import { sentence, toast } from '../ui/toast.js';
import { counted } from '../words.js';
import { address, fileChooser, lessonRow, missing, open, page } from './parts.js';
import { record } from './progress.js';
import { themeCard, themeLinks } from './puzzles.js';
import { lessonScreen } from './screen.js';
import { resume } from './unfinished.js';

/** @typedef {import('./view.js').Visit} Visit */
/** @typedef {{ title: string, fen?: string, text?: string, puzzle?: string, leftOut?: string }} Problem */

const KEY = 'problems';
/** The file that this tab has open. @type {{ name: string, problems: Problem[] } | null} */
let file = recall(KEY);

/** @param {File} chosen */
async function openFile(chosen) {
  const listed = await server.learn.problems(await server.upload(chosen, 'a file of problems', 4));
  if (listed.length === 0) throw new Error(`${chosen.name} holds no problem`);
  const problems = listed.map((entry, place) =>
    'accepted' in entry ? entry.accepted : { title: `Number ${place + 1}`, leftOut: entry.refused },
  );
  remember(KEY, (file = { name: chosen.name, problems }));
  open('problems');
}

/** @type {(visit: Visit, current?: Problem) => HTMLElement} */
function problemList({ overview }, current) {
  const row = (/** @type {Problem} */ problem, /** @type {number} */ place) =>
    problem.leftOut
      ? h(
          'li',
          { class: 'left-out' },
          h('span', {}, problem.title, h('small', {}, `Left out. ${sentence(problem.leftOut)}`)),
        )
      : lessonRow({
          path: `problem/${place + 1}`,
          title: problem.title,
          grade: overview.problems[problem.fen ?? ''],
          isCurrent: problem === current,
        });
  return h('ol', { class: 'lessons' }, file?.problems.map(row));
}

/** @type {(visit: Visit) => View} */
export function problemsPage(visit) {
  const failure = h('p', { class: 'problem', role: 'status' });
  const chooser = fileChooser(visit.signal, (chosen) =>
    openFile(chosen).catch((error) => fill(failure, sentence(error))),
  );
  const first =
    file?.problems.findIndex(
      ({ fen = '', leftOut }) => !leftOut && !visit.overview.problems[fen],
    ) ?? -1;
  const about =
    'Open a PDN file of problems or a list of FENs, and solve them here. Kingmoot works out each answer itself, and leaves out a position that has no one clear answer.';
  return page(
    'Your own problems',
    h(
      'section',
      { class: 'card' },
      file && h('h3', {}, `${file.name}: ${counted(file.problems.length, 'problem')}`),
      h('p', { class: 'muted' }, about),
      failure,
      actions(
        first >= 0 && button('Solve them', () => open(`problem/${first + 1}`), { look: 'primary' }),
        button('Choose a file', () => chooser.click(), {
          icon: 'folder',
          look: file ? undefined : 'primary',
        }),
        chooser,
      ),
    ),
    file && h('section', { class: 'panel' }, problemList(visit)),
  );
}

/** The problem of a number, or the first after it that is not left out. @type {(visit: Visit, number?: string) => Promise<View>} */
export async function problemScreen(visit, number = '1') {
  const [problems, first] = [file?.problems ?? [], Math.max(0, parseInt(number) - 1 || 0)];
  for (let place = first; place < problems.length; place++) {
    const problem = problems[place];
    if (problem.text && !problem.puzzle && !problem.leftOut) {
      toast(`Working out problem ${place + 1}`);
      const made = await server.learn.problem(problem.text, visit.signal);
      Object.assign(
        problem,
        'accepted' in made ? { puzzle: made.accepted } : { leftOut: made.refused },
      );
      remember(KEY, file);
    }
    if (!problem.puzzle) continue;
    toast(leftOutNotice(problems.slice(first, place)), 'warning');
    history.replaceState(null, '', address(`problem/${place + 1}`));
    const isLast = place + 1 === problems.length;
    return solve(visit, problem, () => problemList(visit, problem), {
      label: isLast ? 'Finish' : 'Next problem',
      go: () => open(isLast ? 'problems' : `problem/${place + 2}`),
    });
  }
  toast(leftOutNotice(problems.slice(first)), 'warning');
  history.replaceState(null, '', address('problems'));
  return problemsPage(visit);
}

/** A puzzle that came in a link, and is not built in. @type {(visit: Visit, fen?: string) => Promise<View>} */
export async function sharedScreen(visit, fen = '') {
  if ('refused' in (await server.readFen(fen))) missing('position', fen);
  const made = await server.learn.problem(fen, visit.signal);
  if ('refused' in made) throw new Error(`The position ${fen} makes no puzzle: ${made.refused}`);
  const problem = { title: 'A shared puzzle', fen, puzzle: made.accepted };
  const list = () => h('div', { class: 'part' }, themeLinks(visit));
  return solve(visit, problem, list, { label: 'More puzzles', go: () => open('puzzles') });
}

/** @param {Problem[]} passed */
function leftOutNotice(passed) {
  if (passed.length === 1) return `${passed[0].title} is left out. ${sentence(passed[0].leftOut)}`;
  return passed.length > 0 ? `${passed.length} problems are left out. The list says why.` : '';
}

/** @type {(visit: Visit, problem: Problem, list: () => Child, next: import('./screen.js').Frame['next']) => Promise<View>} */
async function solve(visit, problem, list, next) {
  const { title, fen = '', puzzle = '' } = problem;
  const lesson = /** @type {const} */ ({ kind: 'problem', puzzle });
  const practice = await resume(lesson, `problem ${fen}`, visit.signal, 'solved');
  const judged = 'This answer is the search’s judgement, and is not proven.';
  const screen = lessonScreen(practice, {
    title,
    list,
    result: () => practice.task.is_judged && h('p', { class: 'muted' }, judged),
    more: () => practice.phase === 'solved' && themeCard(visit, practice.task.themes),
    next,
    helps: 'solution',
  });
  practice.addEventListener('solved', async () => {
    visit.overview = await record({ kind: 'problem', fen, grade: practice.grade });
    screen.draw();
  });
  return screen;
}
