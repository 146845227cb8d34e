// Shows the view that the address names, and hands it the keyboard.

import { watchConnection } from './connection.js';
import { loadPreferences, showPreferences } from './preferences.js';
import { playView } from './play/view.js';
import { acceptDroppedGames } from './study/library.js';
import { followMatch } from './study/open.js';
import { studyView } from './study/view.js';
import { trainView } from './train/view.js';
import { iconButton } from './ui/buttons.js';
import { h, isTyping } from './ui/dom.js';
import { report } from './ui/toast.js';

/** @type {Record<string, (id: string | undefined, signal: AbortSignal) => Promise<View>>} */
const VIEWS = {
  play: playView,
  why: (id, signal) => studyView('why', id, signal),
  review: (id, signal) => studyView('review', id, signal),
  train: (_, signal) => trainView(signal),
};

let visit = new AbortController();
/** @type {View | null} */
let view = null;

/** @param {HashChangeEvent} [event] */
async function route(event) {
  const isFromPlay = event?.oldURL.includes('#/play');
  const [, name = 'play', id] = location.hash.split('/');
  if (!Object.hasOwn(VIEWS, name)) return location.replace('#/play');
  visit.abort();
  const { signal } = (visit = new AbortController());
  view = null;
  if (isFromPlay && !id && (name === 'why' || name === 'review')) await followMatch();
  const next = await VIEWS[name](id, signal);
  if (signal.aborted) return;
  view = next;

  let title = '';
  for (const link of document.querySelectorAll('nav a')) {
    const isCurrent = link.getAttribute('href') === `#/${name}`;
    link.ariaCurrent = isCurrent ? 'page' : null;
    if (isCurrent) title = link.textContent ?? '';
  }
  document.title = `${title} · Kingmoot`;
  const heading = h('h1', { class: 'unseen' }, title);
  document.querySelector('main')?.replaceChildren(heading, view.element);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isForOthers = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  const isEntry =
    event.target instanceof HTMLInputElement &&
    event.target.matches('#typed-move:placeholder-shown');
  // The empty move field has no use for the keys that step through the game.
  const isForField = isTyping(event) && !(isEntry && event.key.length > 1);
  if (isForOthers || isForField || document.querySelector('dialog[open]')) return;
  const action = event.key === '?' ? showPreferences : view?.keys?.[event.key];
  if (action) {
    event.preventDefault();
    action();
  } else if (/^\d$/.test(event.key)) {
    document.getElementById('typed-move')?.focus();
  }
}

addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});
addEventListener('hashchange', route);
addEventListener('keydown', press);
document.querySelector('.top')?.append(iconButton('sliders', 'Preferences', showPreferences));
loadPreferences();
acceptDroppedGames();
watchConnection();
route();
