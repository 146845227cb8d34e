// All of the user's work as one file, to keep or to carry to another device.

import { showAddress } from '../desk.js';
import { unsavedProgress } from '../learn/progress.js';
import { catchUp } from '../play/games.js';
import { adoptPreferences, ownPreferences } from '../preferences.js';
import { unsaved } from '../saver.js';
import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { dialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { sentence } from '../ui/toast.js';
import { counted } from '../words.js';

export function workButtons() {
  const chooser = h('input', { type: 'file', hidden: true });
  chooser.addEventListener('change', () => {
    const [file] = chooser.files ?? [];
    // The same file, once mended, must count as a change.
    if (file) importWork(file).finally(() => (chooser.value = ''));
  });
  return actions(
    button('Export my work', exportWork, { icon: 'download' }),
    button('Import', () => chooser.click(), { icon: 'folder' }),
    chooser,
  );
}

/** What could not be saved goes too, since that is when a copy matters most. */
async function exportWork() {
  const held = (/** @type {server.Shelf<any, any>} */ { save }) =>
    [...unsaved].filter(({ write }) => write === save).map(({ content }) => content());
  const text = await server.exportWork({
    preferences: ownPreferences(),
    games: held(server.games),
    studies: held(server.studies),
    events: unsavedProgress(),
  });
  // Swedish dates sort, and have no slash.
  download(`kingmoot-work-${new Date().toLocaleDateString('sv')}.json`, text);
}

/** @param {File} file */
export const isWork = async (file) => (await file.slice(0, 100).text()).includes('kingmoot-work');

/** @param {File} file */
export async function importWork(file) {
  const answer = await server.importWork(await server.upload(file, 'a file of work', 256));
  if ('refused' in answer) {
    return tell('Nothing was imported', [`“${file.name}” ${answer.refused}`]);
  }
  const { games, studies, models, collections, events, copies, faults } = answer.accepted;
  const { left_out: leftOut, preferences } = answer.accepted;
  const added = [
    games && counted(games, 'game'),
    studies && counted(studies, 'study', 'studies'),
    models && counted(models, 'bot'),
    collections && counted(collections, 'collection'),
    events && counted(events, 'entry of progress', 'entries of progress'),
    adoptPreferences(preferences) && 'your preferences',
  ].flatMap((each) => each || []);
  const none = leftOut > 0 ? 'Nothing was added' : 'Everything in that file is here already';
  tell(leftOut > 0 ? 'Imported in part' : 'Imported', [
    added.length > 0 ? `Added ${new Intl.ListFormat('en-GB').format(added)}` : none,
    copies > 0 && `${counted(copies, 'was', 'were')} here in another form, and both forms are kept`,
    leftOut > 0 && `${counted(leftOut, 'thing was', 'things were')} left out`,
    ...faults,
  ]);
  if (games > 0) await catchUp();
  // Lists are read as their views open.
  showAddress(location.hash);
}

/** @type {(title: string, lines: (string | false)[]) => void} */
function tell(title, lines) {
  for (const open of document.querySelectorAll('dialog')) open.close();
  const paragraphs = lines.map((line) => line && h('p', {}, sentence(line)));
  dialog(title, paragraphs).classList.add('question');
}
