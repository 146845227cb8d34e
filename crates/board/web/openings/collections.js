// The dialog that adds files of games to the explorer, and removes them.

import * as server from '../server.js';
import { actions, button, iconButton } from '../ui/buttons.js';
import { confirmed, dialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { sentence, toast } from '../ui/toast.js';
import { counted } from '../words.js';
import { chooseSource, chosenSource } from './source.js';

/** Keeps a copy of a file, and turns the explorer to it. @param {File} file */
export async function addCollection(file) {
  const namesake = (await server.collections.list()).find(
    ({ summary }) => summary?.name === file.name && summary.file?.bytes !== file.size,
  );
  const question = `Replace the collection “${file.name}” with this file?`;
  const replaces = namesake && (await confirmed(question, 'Replace', 'Keep both'));
  const id = await server.addCollection(file, replaces ? namesake.id : undefined);
  const card = (await server.collections.list()).find((entry) => entry.id === id)?.summary;
  chooseSource(id);
  if (card?.bad_games) toast(`${size(card)}. Collections says why.`, 'warning');
}

/** @param {CollectionCard} card */
const size = ({ games, bad_games: bad }) =>
  counted(games, 'game') + (bad > 0 ? `, of which ${bad.toLocaleString('en')} cannot be read` : '');

export async function showCollections() {
  const list = h('ul', { class: 'games collections' });
  const status = h('p', { role: 'status' });
  const chooser = h('input', { type: 'file', hidden: true, onchange: add });

  async function add() {
    const [file] = chooser.files ?? [];
    if (!file) return;
    fill(status, h('span', { class: 'busy' }, `Reading ${file.name}…`));
    try {
      await addCollection(file);
      element.close();
    } catch (error) {
      fill(status, h('span', { class: 'problem' }, sentence(error)));
    }
    // The same file, once mended, must count as a change.
    chooser.value = '';
  }

  /** @param {Id} id */
  async function remove(id) {
    if (!(await confirmed('Remove Kingmoot’s copy of this file?', 'Remove'))) return;
    await server.collections.remove(id);
    chooseSource(chosenSource());
    await draw();
  }

  /** @param {Entry<CollectionCard>} entry */
  const item = ({ id, summary, error }) =>
    h(
      'li',
      {},
      h(
        'div',
        { class: 'grow' },
        summary && [h('b', {}, summary.name), h('small', {}, size(summary))],
        (summary?.faults ?? [error]).map((fault) =>
          h('small', { class: 'problem' }, sentence(fault)),
        ),
      ),
      iconButton('trash', `Remove ${summary?.name ?? 'it'}`, () => remove(id)),
    );

  const draw = async () => fill(list, (await server.collections.list()).map(item));

  await draw();
  const about =
    'The explorer finds any position in a PDN file of yours. Kingmoot keeps its own copy, and never changes your file.';
  const adds = button('Add a PDN file', () => chooser.click(), { icon: 'plus', look: 'primary' });
  const element = dialog('Collections', h('p', {}, about), list, status, actions(adds, chooser));
}
