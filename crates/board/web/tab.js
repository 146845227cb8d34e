// What this tab remembers over a reload.

import { unsaved } from './saver.js';

/** @type {(name: string) => string} */
const key = (name) => `kingmoot.tab.1.${name}`;

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    sessionStorage.removeItem(key(name));
    sessionStorage.setItem(key(name), JSON.stringify(value));
  } catch {
    // Storage is full or switched off. What is saved can still be opened.
  }
}

/** @type {(name: string) => any} */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)) ?? 'null');
  } catch {
    return null;
  }
}

/** The saver that each name stands for now. @type {Map<string, object>} */
const followed = new Map();

/**
 * Remembers which game or study is open, and all of it while the disk has less.
 * @type {(name: string, saver: import('./saver.js').Saver<any>) => void}
 */
export function follow(name, saver) {
  const write = () => {
    if (followed.get(name) !== saver) return;
    const [{ stamp }, isUnsaved] = [saver, unsaved.has(saver)];
    remember(name, { stamp, isUnsaved, content: isUnsaved || !stamp ? saver.content() : null });
  };
  followed.set(name, saver);
  saver.addEventListener('change', write);
  write();
}

/**
 * What was open before the reload, unless an id names something else or it has been deleted.
 * @template Content
 * @param {string} name
 * @param {import('./server.js').Shelf<Content, unknown>} shelf
 * @param {Id} [id]
 * @returns {Promise<(Saved<Content> & { isUnsaved?: boolean }) | null>}
 */
export async function restore(name, shelf, id) {
  const kept = recall(name);
  if (!kept || (id && id !== kept.stamp?.id)) return null;
  if (kept.content) return kept;
  const exists = id || (await shelf.list()).some((entry) => entry.id === kept.stamp.id);
  return exists ? shelf.load(kept.stamp.id) : null;
}
