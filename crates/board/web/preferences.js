// The look and sound of the page, kept by the browser.

import { isStatic, keeping } from './door.js';
import { workButtons } from './share/work.js';
import { dialog } from './ui/dialog.js';
import { h } from './ui/dom.js';
import { choice, toggle } from './ui/fields.js';
import { toast } from './ui/toast.js';

const KEY = 'kingmoot.preferences.1';
const THEMES = { system: 'System', light: 'Light', dark: 'Dark' };
const SHORTCUTS = [
  ['0–9', 'Type a move, such as 11-15, then Enter'],
  ['← →', 'Step through the game'],
  ['Home End', 'Go to its start or its end'],
  ['f', 'Flip the board'],
  ['n', 'New game, or the next lesson'],
  ['h', 'Hint'],
  ['u', 'Take back'],
  ['e', 'Show or hide the explorer'],
  ['Ctrl+Z Ctrl+Y', 'Undo and redo an edit of a study'],
  ['Tab', 'Reach the board: arrows move, Enter picks up and puts down'],
  ['Esc', 'Put a piece back, or leave a proof'],
];

export const preferences = {
  theme: /** @type {keyof typeof THEMES} */ ('system'),
  numbers: true,
  sound: true,
};

export function loadPreferences() {
  Object.assign(preferences, ownPreferences());
  apply();
}

/** Those that the user has set in this browser, if any. @returns {Partial<typeof preferences>} */
export function ownPreferences() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
  } catch {
    // Storage may be switched off, and the defaults will do.
    return {};
  }
}

/**
 * Takes another browser's preferences, unless the user has set some here. It says whether it did.
 * @param {Record<string, unknown>} theirs
 */
export function adoptPreferences(theirs) {
  const isValid = (/** @type {[string, unknown]} */ [name, value]) =>
    name === 'theme'
      ? Object.keys(THEMES).some((theme) => theme === value)
      : Object.hasOwn(preferences, name) && typeof value === 'boolean';
  const valid = Object.entries(theirs).filter(isValid);
  const adopts = valid.length > 0 && Object.keys(ownPreferences()).length === 0;
  if (adopts) change(Object.fromEntries(valid));
  return adopts;
}

function apply() {
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.classList.toggle('numbered', preferences.numbers);
}

/** @param {Partial<typeof preferences>} changes */
function change(changes) {
  Object.assign(preferences, changes);
  apply();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    toast('This browser cannot store preferences, so they last until a reload.', 'warning');
  }
}

/** @type {(topic: 'risk' | 'offline', signal: AbortSignal) => HTMLElement} */
function keepingNote(topic, signal) {
  const note = h('p', { class: topic === 'risk' ? undefined : 'muted', role: 'status' });
  const draw = () => Object.assign(note, { textContent: keeping[topic], hidden: !keeping[topic] });
  keeping.addEventListener('change', draw, { signal });
  return draw();
}

export function showPreferences() {
  const open = new AbortController();
  dialog(
    'Preferences',
    choice('Theme', THEMES, preferences.theme, (theme) => change({ theme })),
    toggle('Square numbers', preferences.numbers, (numbers) => change({ numbers })),
    toggle('Sound', preferences.sound, (sound) => change({ sound })),
    isStatic && [h('h3', {}, 'Offline'), keepingNote('offline', open.signal)],
    h('h3', {}, 'Your work'),
    h(
      'p',
      { class: 'muted' },
      'One file holds your games, studies, progress, bots and collections. Import it on another device, to bring that one up to date.',
    ),
    keepingNote('risk', open.signal),
    workButtons(),
    h(
      'div',
      { class: 'stack not-touch' },
      h('h3', {}, 'Keyboard'),
      h(
        'dl',
        { class: 'shortcuts' },
        SHORTCUTS.map(([keys, action]) => [
          h(
            'dt',
            {},
            keys.split(' ').map((key) => h('kbd', {}, key)),
          ),
          h('dd', {}, action),
        ]),
      ),
    ),
  ).addEventListener('close', () => open.abort());
}
