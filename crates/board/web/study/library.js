// The dialog that opens a game: one played here, a saved study, or one from a PDN file.

import { desk } from '../desk.js';
import { continueGame } from '../play/games.js';
import * as server from '../server.js';
import { actions, button, iconButton } from '../ui/buttons.js';
import { confirmed, dialog } from '../ui/dialog.js';
import { fill, h, isTyping } from '../ui/dom.js';
import { choice, field } from '../ui/fields.js';
import { sentence, toast } from '../ui/toast.js';
import { counted } from '../words.js';
import { gameList } from './listing.js';
import { blankStudy, putOnDesk, showStudy, studyOfGame } from './open.js';

const MOST_MEBIBYTES = 32;
const SHELVES = { games: 'Played here', studies: 'Studies', file: 'PDN file' };

/** The file opened last, kept so that another of its games is one click away. */
let file = { name: '', games: /** @type {FileGame[]} */ ([]) };

/** @param {keyof typeof SHELVES} [first] */
export function showLibrary(first = 'games') {
  closeLibrary();
  const contents = h('div', { class: 'stack shelf' });
  let showing = first;
  /** @param {keyof typeof SHELVES} shelf */
  async function show(shelf) {
    showing = shelf;
    const children = shelf === 'file' ? fileShelf() : await savedShelf(shelf, () => show(shelf));
    if (showing === shelf) fill(contents, children);
  }
  dialog('Open a game', choice('From', SHELVES, first, show), contents).classList.add(
    'wide',
    'library',
  );
  show(first);
}

function closeLibrary() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector('dialog.library'))?.close();
}

/** @type {(content: Study, stamp?: Stamp | null) => Promise<void>} */
async function open(content, stamp) {
  await putOnDesk(content, stamp);
  closeLibrary();
  showStudy();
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
    return h('p', { class: 'muted' }, { games, studies }[shelf]);
  }
  /** @type {(id: Id, heading: Heading | null) => Promise<void>} */
  const choose = async (id, heading) => {
    if (shelf === 'studies')
      return server.studies.load(id).then(({ content, stamp }) => open(content, stamp));
    const toPlay = heading?.result === '*' || location.hash.startsWith('#/play');
    if (toPlay) return continueGame(id).then(closeLibrary);
    return open(studyOfGame((await server.games.load(id)).content, id));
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
  return gameList(
    entries.map(({ id, summary, error }) => ({
      heading: summary,
      error,
      open: () => choose(id, summary),
      extra: () => iconButton('trash', 'Delete', () => remove(id)),
    })),
  );
}

function fileShelf() {
  const chooser = h('input', { type: 'file', hidden: true });
  chooser.addEventListener('change', () => chooser.files?.[0] && openFile(chooser.files[0]));
  const choose = button('Choose a file', () => chooser.click(), {
    icon: 'folder',
    look: 'primary',
  });
  if (file.games.length > 0) {
    const rows = file.games.map((game) => ({
      heading: game.heading,
      error: 'refused' in game.pdn ? game.pdn.refused : null,
      open: () => openFileGame(game),
    }));
    const forget = () => ((file = { name: '', games: [] }), showLibrary('file'));
    const name = h('b', { class: 'grow' }, `${file.name}: ${counted(rows.length, 'game')}`);
    return [actions(name, button('Another file', forget)), gameList(rows)];
  }
  const pasted = h('textarea', {
    rows: 6,
    spellcheck: 'false',
    placeholder: '1. 11-15 23-19 2. 8-11 22-17',
  });
  return [
    h('div', { class: 'drop' }, choose, chooser, h('span', {}, 'or drop one anywhere on the page')),
    field('Or paste a game or a FEN', pasted),
    h('p', { class: 'problem', role: 'status' }),
    actions(button('Open the text', () => openText(pasted.value))),
  ];
}

/** @param {FileGame} game */
async function openFileGame({ pdn, warnings }) {
  if ('refused' in pdn) throw new Error(pdn.refused);
  await open(await server.readPdn(pdn.accepted));
  if (warnings.length > 0) toast(warnings.slice(0, 2).map(sentence).join(' '), 'warning');
}

/** @param {File} chosen */
async function openFile(chosen) {
  try {
    // The server would refuse it too, but by hanging up before the browser has read why.
    if (chosen.size > MOST_MEBIBYTES << 20)
      throw new Error(`a PDN file may hold at most ${MOST_MEBIBYTES} MiB`);
    const games = await server.listPdn(new Blob([await chosen.arrayBuffer()]));
    if (games.length === 0) throw new Error(`${chosen.name} holds no game`);
    if (games.length === 1) return await openFileGame(games[0]);
    file = { name: chosen.name, games };
    showLibrary('file');
  } catch (error) {
    const problem = document.querySelector('.library .problem');
    if (!problem) throw error;
    problem.textContent = sentence(error);
  }
}

/** @param {string} text */
async function openText(text) {
  const fen = text.trim().includes('\n') ? null : await server.readFen(text);
  if (fen && 'accepted' in fen) return open(blankStudy(fen.accepted.fen));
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
