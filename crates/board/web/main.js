// Shows the view that the address names, and hands it the keyboard.

import { watchConnection } from './connection.js';
import { learnView } from './learn/view.js';
import { loadPreferences, showPreferences } from './preferences.js';
import { playView } from './play/view.js';
import { markSaver, saveMark } from './save-mark.js';
import { isLink, openLink } from './share/open.js';
import { acceptDroppedGames } from './study/library.js';
import { followMatch } from './study/open.js';
import { studyView } from './study/view.js';
import { trainView } from './train/view.js';
import { iconButton } from './ui/buttons.js';
import { h, isTyping } from './ui/dom.js';
import { report, sentence } from './ui/toast.js';

/** @type {Record<string, (path: string[], signal: AbortSignal) => Promise<View>>} */
const VIEWS = {
  play: ([id], signal) => playView(id, signal),
  learn: learnView,
  why: ([id], signal) => studyView('why', id, signal),
  review: ([id], signal) => studyView('review', id, signal),
  train: (_, signal) => trainView(signal),
};

let visit = new AbortController();
/** @type {View | null} */
let view = null;

/** @param {HashChangeEvent} [event] */
async function route(event) {
  if (isLink(location.hash)) return followLink(location.hash);
  const isFromPlay = event?.oldURL.includes('#/play');
  const [, name = 'play', ...path] = location.hash.split('/');
  if (!Object.hasOwn(VIEWS, name)) return location.replace('#/play');
  visit.abort();
  const { signal } = (visit = new AbortController());
  view = null;
  if (isFromPlay && !path[0] && (name === 'why' || name === 'review')) await followMatch();
  const next = await VIEWS[name](path, signal).catch(failedView);
  if (signal.aborted) return;
  view = next;
  markSaver(view.saver);

  let title = '';
  for (const link of document.querySelectorAll('nav a')) {
    const isCurrent = link.getAttribute('href') === `#/${name}`;
    if (isCurrent) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
    if (isCurrent) title = link.textContent?.trim() ?? '';
  }
  document.title = `${title} · Kingmoot`;
  const heading = h('h1', { class: 'unseen' }, title);
  document.querySelector('main')?.replaceChildren(heading, view.element);
  if (event?.oldURL) scrollTo(0, 0);
}

/** @type {(error: unknown) => View} */
const failedView = (error) => ({
  element: h('p', { class: 'starting', role: 'alert' }, sentence(error)),
});

/** The link leaves the history, so that Back and a reload do not open it again. @param {string} link */
async function followLink(link) {
  const address = await openLink(link);
  if (location.hash === link) location.replace(address ?? '#/play');
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  const isEntry =
    event.target instanceof HTMLInputElement &&
    event.target.matches('#typed-move:placeholder-shown');
  // The empty move field has no use for the keys that step through the game.
  const isForField = isTyping(event) && !(isEntry && (isCommand || event.key.length > 1));
  const isForOthers = event.defaultPrevented || event.altKey || isForField;
  if (isForOthers || document.querySelector('dialog[open]')) return;
  const shift = event.shiftKey ? 'Shift+' : '';
  const key = isCommand ? `Ctrl+${shift}${event.key.toLowerCase()}` : event.key;
  const action = key === '?' ? showPreferences : view?.keys?.[key];
  if (action) {
    event.preventDefault();
    action();
  } else if (/^\d$/.test(key)) {
    document.getElementById('typed-move')?.focus();
  }
}

addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});
addEventListener('hashchange', route);
addEventListener('keydown', press);
document
  .querySelector('.top')
  ?.append(saveMark, iconButton('sliders', 'Preferences', showPreferences));
loadPreferences();
acceptDroppedGames();
watchConnection();
route();
