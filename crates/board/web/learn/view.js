// The Learn view: it shows the screen that the rest of the address names.

import * as server from '../server.js';
import { h } from '../ui/dom.js';
import { sentence } from '../ui/toast.js';
import { endingScreen, stepScreen } from './courses.js';
import { homePage } from './home.js';
import { mistakeScreen, mistakesPage } from './mistakes.js';
import { missing, page } from './parts.js';
import { problemScreen, problemsPage, sharedScreen } from './problems.js';
import { loadProgress, progressWarning } from './progress.js';
import { nextPuzzleScreen, puzzleScreen } from './puzzles.js';
import { reportPage } from './report.js';

/**
 * What a screen is given. It replaces the `overview` when it records something.
 * @typedef {{ syllabus: Syllabus, overview: Overview, signal: AbortSignal }} Visit
 */

/** @type {Record<string, (visit: Visit, ...parts: string[]) => View | Promise<View>>} */
const SCREENS = {
  steps: stepScreen,
  endings: endingScreen,
  puzzles: nextPuzzleScreen,
  puzzle: puzzleScreen,
  mistakes: mistakesPage,
  mistake: mistakeScreen,
  problems: problemsPage,
  problem: problemScreen,
  shared: sharedScreen,
  progress: reportPage,
};

/** A part with a broken escape stays as it is, and so names nothing. @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @type {Syllabus | undefined} */
let syllabus;

/** @type {(path: string[], signal: AbortSignal) => Promise<View>} */
export async function learnView([name, ...parts], signal) {
  syllabus ??= await server.learn.syllabus();
  const visit = { syllabus, overview: await loadProgress(), signal };
  let view;
  try {
    if (name && !Object.hasOwn(SCREENS, name)) missing('part of Learn', name);
    view = await (name ? SCREENS[name] : homePage)(visit, ...parts.filter(Boolean).map(decoded));
  } catch (error) {
    view = page('That lesson cannot be opened', h('p', { class: 'card' }, sentence(error)));
  }
  signal.throwIfAborted();
  return { ...view, element: h('div', {}, progressWarning, view.element) };
}
