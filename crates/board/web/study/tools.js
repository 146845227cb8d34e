// What edits a study and takes it elsewhere: comments, marks, tags, PDN and FEN.

import { START_FEN, editPosition } from '../board/editor.js';
import { YOU } from '../play/games.js';
import { setUpGame } from '../play/setup.js';
import * as server from '../server.js';
import { shareButton } from '../share/dialog.js';
import { button, iconButton, repeating, submit } from '../ui/buttons.js';
import { confirmed, dialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { field, form, select } from '../ui/fields.js';

import { GLYPHS, resultText } from '../words.js';
import { isSigned, unlabelled } from './edits.js';
import { showLibrary } from './library.js';
import { blankStudy, putOnDesk, showStudy, studyOfLine } from './open.js';

/** @typedef {import('./session.js').Session} Session */

const GLYPH_NAMES = [
  'Good move',
  'Mistake',
  'Brilliant move',
  'Blunder',
  'Interesting move',
  'Dubious move',
];
const TAGS = { Black: 'Red', White: 'White', Event: 'Event', Site: 'Site', Date: 'Date' };

/**
 * The comment and the marks of the move on the board, and the buttons that edit the tree.
 * @param {Session} session
 */
export function notesEditor(session) {
  const label = 'Comment on this position';
  const text = h('textarea', { rows: 2, 'aria-label': label, placeholder: label });
  text.addEventListener('input', () => {
    session.setComments([text.value, ...session.current.comments.filter(isSigned)]);
  });
  text.addEventListener('keydown', ({ key }) => key === 'Escape' && text.blur());
  const row = h('div', { class: 'marks' });

  async function prune() {
    const { children, comments, alternatives } = session.current;
    const losesMore = children.length + comments.length + alternatives.length > 0;
    if (!losesMore || (await confirmed('Delete this move and all that follows it?', 'Delete')))
      session.prune();
  }

  /** @type {(icon: 'undo' | 'redo', label: string, edit?: { name: string }) => HTMLButtonElement} */
  function historyButton(icon, label, edit) {
    const element = repeating(iconButton(icon, label, () => session[icon]()));
    return Object.assign(element, { disabled: !edit, title: `${label} ${edit?.name ?? ''}` });
  }

  /** @param {boolean} isAway Whether the board shows something else, such as a proof or a retry. */
  function draw(isAway) {
    const { current, history } = session;
    const own = isAway ? '' : current.comments.filter((comment) => !isSigned(comment)).join('\n');
    if (text.value !== own) text.value = own;
    text.disabled = isAway;
    const mark = (/** @type {string} */ glyph, /** @type {number} */ place) => {
      const element = button(glyph, () => session.toggleMark(place + 1), { look: 'quiet' });
      element.setAttribute('aria-label', (element.title = GLYPH_NAMES[place]));
      element.setAttribute('aria-pressed', String(current.marks.includes(place + 1)));
      return element;
    };
    const promote = iconButton('raise', 'Make this the main line', () => session.promote());
    const edits = [...GLYPHS.map(mark), promote, iconButton('trash', 'Delete from here', prune)];
    for (const each of edits) each.disabled = !current.ply;
    promote.disabled = current.isInMainLine;
    const buttons = [
      ...edits,
      historyButton('undo', 'Undo', history.done.at(-1)),
      historyButton('redo', 'Redo', history.undone.at(-1)),
    ];
    for (const each of buttons) each.disabled ||= isAway;
    fill(row, buttons);
  }

  return { element: h('div', { class: 'notes' }, row, text), draw };
}

/** @param {Session} session */
export function heading(session) {
  const [red, white, result] = ['Black', 'White', 'Result'].map((name) => session.tag(name));
  const players = (red || white) && `${red || 'Red'} – ${white || 'White'}`;
  const event = session.tag('Event');
  const details = [result !== '*' && resultText(result), players && event, session.tag('Date')];
  return [
    h(
      'div',
      { class: 'grow' },
      h('h2', {}, players || event || 'Untitled game'),
      h('small', {}, details.filter(Boolean).join(' · ')),
    ),
    iconButton('pencil', 'Edit the players and the result', () => editTags(session)),
  ];
}

/** @param {Session} session */
function editTags(session) {
  /** @type {Record<string, string>} */
  const values = {};
  const fields = Object.entries(TAGS).map(([name, label]) => {
    /** @type {HTMLInputElement} */
    const input = h('input', {
      value: session.tag(name),
      oninput: () => (values[name] = input.value.trim()),
    });
    return field(label, input);
  });
  const results = Object.entries({
    '*': 'Unknown',
    '1-0': 'Red won',
    '0-1': 'White won',
    '1/2-1/2': 'Drawn',
  });
  const result = field(
    'Result',
    select(results, session.tag('Result'), (value) => (values.Result = value)),
  );
  const save = () => (session.setTags(values), element.close());
  const element = dialog('About this game', form(save, fields, result, submit('Save')));
}

/**
 * `shown` is the position on the board, which in a proof or a quoted line is not the game's.
 * @type {(session: Session, first: HTMLElement, shown: () => Diagram) => HTMLElement}
 */
export function toolbar(session, first, shown) {
  const begin = (/** @type {string} */ fen) => putOnDesk(blankStudy(fen)).then(showStudy);
  const setUp = () => editPosition(shown(), session.bottom, ({ fen }) => begin(fen));
  /** @returns {import('../share/dialog.js').Shared} */
  const shared = () => {
    const [{ bottom, current }, study] = [session, forOthers(session.study)];
    const line = session.lineTo(session.mainAt(Infinity));
    return {
      fen: shown().fen,
      bottom,
      game: { ...studyOfLine(line), tags: study.tags },
      annotated: hasNotes(study, line) ? study : undefined,
      ply: current.path().findLast((branch) => branch.isInMainLine)?.depth,
    };
  };
  const look = 'quiet';
  return h(
    'div',
    { class: 'controls tools' },
    first,
    button('Open', () => showLibrary('file'), { icon: 'folder', look }),
    button('New', () => begin(START_FEN), { icon: 'plus', look }),
    button('Set up', setUp, { icon: 'grid', look }),
    button('Save PDN', () => savePdn(session), { icon: 'download', look }),
    shareButton(shared, look),
    button('Play from here', () => setUpGame(shown()), { icon: 'play', look }),
  );
}

/** A study of format 1 calls the player “You”, which is no name to pass on. @type {(study: Study) => Study} */
const forOthers = (study) => ({
  ...unlabelled(study),
  tags: study.tags.filter(([name, value]) => value !== YOU.name || !/^(Black|White)$/.test(name)),
});

/** @type {(study: Study, mainLine: Line) => boolean} */
const hasNotes = ({ comments, moves }, mainLine) =>
  moves.length > mainLine.moves.length ||
  comments.some(Boolean) ||
  moves.some((move) => [...move.marks, ...move.comments].some(Boolean));

/** @param {Session} session */
async function savePdn(session) {
  const pdn = await server.writePdn(forOthers(session.study));
  const words = ['Black', 'White', 'Date'].flatMap(
    (name) => session.tag(name).match(/[\p{L}\p{N}]+/gu) ?? [],
  );
  download(`${words.join('-').slice(0, 80) || 'game'}.pdn`, pdn);
}
