// The pupil's progress. The tab keeps each event, even over a reload, until the server has saved it.

import * as server from '../server.js';
import { recall, remember } from '../tab.js';
import { h } from '../ui/dom.js';
import { sentence } from '../ui/toast.js';

const UNSAVED = 'unsaved progress';

/** @type {LearningEvent[]} */
let unsaved = recall(UNSAVED) ?? [];
let latest = 0;
/** Saves run in turn, so that the last answer is the newest. @type {Promise<unknown>} */
let saving = Promise.resolve();

/** Says why progress is not being saved, and is otherwise empty. */
export const progressWarning = h('p', { class: 'progress-warning', role: 'alert' });

/**
 * Saves what the pupil did, if anything, and gives the progress with it.
 * @param {Deed[]} deeds
 */
export function record(...deeds) {
  const dated = deeds.map((deed) => ({ at: (latest = Math.max(Date.now(), latest + 1)), ...deed }));
  keep([...unsaved, ...dated]);
  const saved = saving.then(save);
  saving = saved.catch(() => {});
  return saved;
}

export const loadProgress = () => record();

export const unsavedProgress = () => unsaved;

export const exportProgress = () => server.learn.export(unsaved);

async function save() {
  const sent = unsaved;
  const forget = () => keep(unsaved.slice(sent.length));
  const today = { now: Date.now(), offset: -new Date().getTimezoneOffset() };
  const { overview, failure } = await server.learn.progress(sent, today).catch((error) => {
    // An event that the server refuses would hold up all that follow it.
    if (!(error instanceof TypeError)) forget();
    throw error;
  });
  if (!failure) forget();
  progressWarning.textContent =
    failure &&
    `Your progress is not being saved. ${sentence(failure)} This tab keeps what you do, and saves it once that is put right.`;
  return overview;
}

/** @param {LearningEvent[]} events */
function keep(events) {
  unsaved = events;
  remember(UNSAVED, events);
}

/** @type {(overview: Overview) => DueCard[]} */
export const dueCards = ({ cards }) => cards.filter(({ days }) => days <= 0);
