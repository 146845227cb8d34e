// All of the user's work as one file, to keep or to carry to another device.

import { desk, showAddress } from '../desk.js';
import { unsavedProgress } from '../learn/progress.js';
import { catchUp } from '../play/games.js';
import { adoptPreferences, ownPreferences } from '../preferences.js';
import { unsaved } from '../saver.js';
import * as server from '../server.js';
import { openSaved } from '../study/open.js';
import { actions, button } from '../ui/buttons.js';
import { dialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { report, sentence } from '../ui/toast.js';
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
async function exportWork(onlyUnsaved = false) {
  const held = (/** @type {server.Shelf<any, any>} */ { save }) =>
    [...unsaved].filter(({ write }) => write === save).map(({ content }) => content());
  const own = {
    games: held(server.games),
    studies: held(server.studies),
    events: unsavedProgress(),
  };
  try {
    const options = { preferences: ownPreferences(), only_unsaved: onlyUnsaved };
    const text = await server.exportWork({ ...own, ...options });
    // Swedish dates sort, and have no slash.
    const today = new Date().toLocaleDateString('sv');
    download(`kingmoot-${onlyUnsaved ? 'unsaved' : 'work'}-${today}.json`, text);
  } catch (error) {
    const rescue = button('Export only what this tab has not saved', () => exportWork(true));
    const canRescue = Object.values(own).flat().length > 0;
    tell('Nothing was exported', [sentence(error)], canRescue && actions(rescue));
  }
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
  const { updated, older, left_out: leftOut, preferences } = answer.accepted;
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
    added.length > 0 ? `Added ${new Intl.ListFormat('en-GB').format(added)}` : !updated && none,
    updated > 0 && `${counted(updated, 'thing was', 'things were')} brought up to date`,
    older > 0 && `${counted(older, 'thing is', 'things are')} newer here than in that file`,
    copies > 0 && `${counted(copies, 'was', 'were')} here in another form, and both forms are kept`,
    leftOut > 0 && `${counted(leftOut, 'thing was', 'things were')} left out`,
    ...faults,
  ]);
  if (updated > 0) await Promise.all([catchUp(), catchUpStudy()]).catch(report);
  // Lists are read as their views open.
  showAddress(location.hash);
}

/** An edit of the earlier form would go on in a copy. */
async function catchUpStudy() {
  const stamp = desk.session?.saver.stamp;
  if (stamp) await openSaved(await server.studies.load(stamp.id));
}

/** @type {(title: string, lines: (string | false)[], more?: Child) => void} */
function tell(title, lines, more) {
  for (const open of document.querySelectorAll('dialog')) open.close();
  const paragraphs = lines.map((line) => line && h('p', {}, sentence(line)));
  dialog(title, paragraphs, more).classList.add('question');
}
