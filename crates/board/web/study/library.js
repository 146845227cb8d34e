// The dialog that opens a game: one played here, a saved study, or one from a PDN file.

import { desk, showAddress } from '../desk.js';
import { addCollection } from '../openings/collections.js';
import { continueGame } from '../play/games.js';
import * as server from '../server.js';
import { linkIn, openLink } from '../share/open.js';
import { importWork, isWork, workButtons } from '../share/work.js';
import { actions, button, iconButton } from '../ui/buttons.js';
import { confirmed, dialog } from '../ui/dialog.js';
import { fill, h, isTyping } from '../ui/dom.js';
import { choice, field } from '../ui/fields.js';
import { sentence, toast } from '../ui/toast.js';
import { counted, savedAt } from '../words.js';
import { forgetFile, keepFile, lastFile, listFile } from './last-file.js';
import { gameList } from './listing.js';
import { blankStudy, openGame, openSaved, putOnDesk, showStudy, studyOfGame } from './open.js';

const SHELVES = { games: 'Played here', studies: 'Studies', file: 'PDN file' };

/** @param {keyof typeof SHELVES} [first] */
export function showLibrary(first = 'games') {
  const contents = h('div', { class: 'stack shelf' });
  let showing = first;
  /** @param {keyof typeof SHELVES} shelf */
  async function show(shelf) {
    showing = shelf;
    const children = await (shelf === 'file' ? fileShelf() : savedShelf(shelf, () => show(shelf)));
    if (showing === shelf) fill(contents, children);
  }
  dialog('Open a game', choice('From', SHELVES, first, show), contents).classList.add(
    'wide',
    'library',
  );
  show(first);
}

function closeLibrary() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector('dialog.library[open]'))?.close();
}

/** @param {Promise<unknown>} opening */
async function showOpened(opening) {
  await opening;
  closeLibrary();
  showStudy();
}

/** @type {(summary: GameSummary | null, saved: number) => string} */
function details(summary, saved) {
  if (!summary) return savedAt(saved);
  const { set_up: setUp, plies, first_moves: moves } = summary;
  const line = moves.join(' ') + (plies > moves.length ? ' …' : '');
  const parts = [setUp && `From ${setUp}`, line, counted(plies, 'ply', 'plies'), savedAt(saved)];
  return parts.filter(Boolean).join(' · ');
}

/**
 * @param {'games' | 'studies'} shelf
 * @param {() => void} refresh
 */
async function savedShelf(shelf, refresh) {
  const entries = await server[shelf].list();
  if (entries.length === 0) {
    const games = 'Each game that you play is saved here as you go.';
    const studies = 'A game is saved here once you review it, or add a move or a comment.';
    return [h('p', { class: 'muted' }, { games, studies }[shelf]), workButtons()];
  }
  /** @type {(id: Id, heading: Heading | null) => Promise<void>} */
  const choose = async (id, heading) => {
    if (shelf === 'studies') return showOpened(server.studies.load(id).then(openSaved));
    const toPlay = heading?.result === '*' || location.hash.startsWith('#/play');
    if (toPlay) return continueGame(id).then(closeLibrary);
    return showOpened(openGame(studyOfGame((await server.games.load(id)).content, id)));
  };
  /** @param {Id} id */
  const remove = async (id) => {
    if (!(await confirmed('Delete this game for good?', 'Delete'))) return;
    await server[shelf].remove(id);
    for (const each of [desk.match, desk.session]) {
      if (each?.saver.stamp?.id === id) each.saver.forget();
    }
    refresh();
  };
  const list = gameList(
    `list of ${shelf}`,
    entries.map(({ id, summary, error, saved }) => ({
      heading: summary,
      details: details(summary, saved),
      error,
      open: error ? null : () => choose(id, summary),
      extra: () => iconButton('trash', 'Delete', () => remove(id)),
    })),
  );
  return [list, workButtons()];
}

async function fileShelf() {
  const file = await lastFile();
  if (file) {
    const rows = file.games.map((game) => ({
      heading: game.heading,
      error: 'refused' in game.pdn ? game.pdn.refused : null,
      open: 'accepted' in game.pdn || game.text ? () => openFileGame(game) : null,
    }));
    const forget = () => (forgetFile(), showLibrary('file'));
    const name = h('b', { class: 'grow' }, file.name);
    const explore = () => showOpened(addCollection(new File([file.bytes], file.name)));
    const buttons = [
      button('Explore it', explore, { icon: 'book' }),
      button('Another file', forget),
    ];
    return [actions(name, buttons), gameList('list of file', rows)];
  }
  const chooser = h('input', { type: 'file', hidden: true });
  chooser.addEventListener('change', async () => {
    if (chooser.files?.[0]) await openFile(chooser.files[0]);
    // The same file, once mended, must count as a change.
    chooser.value = '';
  });
  const choose = button('Choose a file', () => chooser.click(), {
    icon: 'folder',
    look: 'primary',
  });
  const pasted = h('textarea', {
    rows: 6,
    spellcheck: 'false',
    placeholder: '1. 11-15 23-19 2. 8-11 22-17',
  });
  return [
    h(
      'div',
      { class: 'drop' },
      choose,
      chooser,
      h('span', { class: 'not-touch' }, 'or drop one anywhere on the page'),
    ),
    field('Or paste a game or a FEN, or a link', pasted),
    h('div', { class: 'failure stack', role: 'status' }),
    actions(button('Open the text', () => openText(pasted.value))),
  ];
}

/** A bad game opens as far as its fault. @param {FileGame} game */
async function openFileGame({ pdn, warnings, text }) {
  const read = 'accepted' in pdn ? server.readPdn(pdn.accepted) : server.readPdn(text ?? '', true);
  await showOpened(read.then(openGame));
  const notices = 'refused' in pdn ? [pdn.refused, 'the moves before that are shown'] : warnings;
  if (notices.length > 0) toast(notices.slice(0, 2).map(sentence).join(' '), 'warning');
}

/** @param {File} chosen */
async function openFile(chosen) {
  if (await isWork(chosen)) return importWork(chosen);
  const failure = document.querySelector('.library .failure');
  /** @type {(error: unknown, ...more: Child[]) => void} */
  const refuse = (error, ...more) => {
    if (!failure) throw error;
    fill(failure, h('p', { class: 'problem' }, sentence(error)), more);
  };
  try {
    const file = await listFile(chosen);
    const [game] = file.games;
    if (file.games.length > 1) return await keepFile(file).then(() => showLibrary('file'));
    if ('accepted' in game.pdn) return await openFileGame(game);
    if (!game.text) throw new Error(game.pdn.refused);
    if (!failure) return await openFileGame(game);
    const salvage = button('View the moves before that', () => openFileGame(game).catch(refuse));
    refuse(game.pdn.refused, actions(salvage));
  } catch (error) {
    refuse(error);
  }
}

/** @param {string} text */
async function openText(text) {
  const link = linkIn(text);
  if (link) {
    const address = await openLink(link);
    return address && (closeLibrary(), showAddress(address));
  }
  const fen = text.trim().includes('\n') ? null : await server.readFen(text);
  if (fen && 'accepted' in fen) return showOpened(putOnDesk(blankStudy(fen.accepted.fen)));
  return openFile(new File([text], 'The pasted text'));
}

/** Opens what is dropped or pasted on the page. */
export function acceptDroppedGames() {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    openFile(dropped);
  });
  addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    const isInOtherDialog = document.querySelector('dialog:not(.library)');
    if (text?.trim() && !isTyping(event) && !isInOtherDialog) openText(text);
  });
}
