// The lasting mark that says whether the work in view is saved, and why not.

import { connection } from './connection.js';
import { PLACE, keeping } from './door.js';
import { COPY_NOTICE, savers, unsaved } from './saver.js';
import { workButtons } from './share/work.js';
import { dialog } from './ui/dialog.js';
import { h } from './ui/dom.js';
import { sentence } from './ui/toast.js';

const KEPT = 'This tab keeps your work, and saves it as soon as it can. Do not close it meanwhile.';

/** @type {View['saver']} */
let inView;

export const saveMark = h('button', { type: 'button', id: 'save-mark', onclick: explain });

/** @param {View['saver']} saver */
export function markSaver(saver) {
  inView = saver;
  draw();
}

/** A failure shows in every view, whichever game it befell. */
function state() {
  const failure = [...unsaved].find((saver) => saver.failure)?.failure;
  const cause = failure ?? (unsaved.size > 0 && connection.isLost && 'Kingmoot cannot be reached');
  if (cause) return { label: 'Not saved', look: 'failed', why: `${sentence(cause)} ${KEPT}` };
  const atRisk = keeping.risk && { look: 'copy', why: keeping.risk };
  if (!inView) return atRisk ? { label: 'Back up', ...atRisk } : null;
  if (unsaved.has(inView)) return { label: 'Saving', why: 'The last change is being saved.' };
  if (inView.stamp && inView.isCopy)
    return { label: 'Saved as a copy', look: 'copy', why: `${COPY_NOTICE} ${keeping.risk}` };
  if (inView.stamp && atRisk) return { label: 'Saved for now', ...atRisk };
  if (inView.stamp) return { label: 'Saved', why: `Every change is saved ${PLACE}.` };
  const label = inView.wasDeleted ? 'Deleted' : 'No changes';
  return { label, why: 'This game will be saved when you change it.' };
}

function draw() {
  const { label = '', look = '', why = '' } = state() ?? {};
  if (saveMark.textContent !== label) saveMark.textContent = label;
  Object.assign(saveMark, { className: look, title: why });
}

function explain() {
  dialog(saveMark.textContent, h('p', {}, saveMark.title), workButtons()).classList.add('question');
}

for (const news of [savers, connection, keeping]) news.addEventListener('change', draw);
