// A study's score sheet: the main line in two columns, broken by comments and variations.

import { classes, h } from '../ui/dom.js';
import { GLYPHS, VERDICT_MARKS, glyphSign, moveNumber, numbered } from '../words.js';
import { withoutLabel } from './edits.js';

/** @typedef {import('./tree.js').Branch} Branch */
/** @typedef {import('./session.js').Session} Session */

/** Comments without the commands, such as `[%clk 1:00]`, that programs keep in them. @param {string[]} comments */
const readable = (comments) =>
  comments
    .join(' ')
    .replace(/\[%[^\]]*\]/g, '')
    .trim();

/** @type {(session: Session, hidesNotes?: boolean) => Child} */
export function notation(session, hidesNotes) {
  let isBroken = true;
  const aside = (/** @type {Branch} */ branch) => {
    const comment = readable(branch.comments);
    const variations = [...branch.alternatives, ...branch.continuations];
    // What opened a variation still stands before it once it is the game, which is not the engine's.
    const preface = readable(withoutLabel(branch.next?.preface ?? []));
    if (hidesNotes || (!comment && !preface && variations.length === 0)) return null;
    isBroken = true;
    const lines = variations.map((first) =>
      h('p', { class: 'variation' }, variation(session, first)),
    );
    const [after, before] = [comment, preface].map(
      (text) => text && h('p', { class: 'comment' }, text),
    );
    return h('div', { class: 'aside' }, after, lines, before);
  };
  const opening = aside(session.root);
  const rows = session.root.rest().map((branch) => {
    const side = branch.ply?.side ?? 'red';
    const number = (isBroken || side === 'red') && String(moveNumber(branch.depth, side));
    isBroken = false;
    const verdict = session.review?.moves[branch.depth - 1]?.verdict;
    return [
      number && h('span', { class: 'number' }, number),
      move(session, branch, '', verdict),
      aside(branch),
    ];
  });
  if (rows.length > 0 || opening) return [opening, rows];
  return h('p', { class: 'aside muted' }, 'Make moves on the board to enter a game, or open one.');
}

/** @type {(session: Session, first: Branch) => Child[]} */
function variation(session, first) {
  const comment = (/** @type {string[]} */ texts) =>
    readable(texts) && h('span', { class: 'comment' }, `${readable(texts)} `);
  let isBroken = true;
  return [first, ...first.rest()].map((branch) => {
    const side = branch.ply?.side ?? 'red';
    const number = isBroken || side === 'red' ? `${numbered(branch.depth, side)} ` : '';
    const others = [...branch.alternatives, ...branch.continuations];
    isBroken = others.length > 0 || Boolean(readable(branch.comments));
    return [
      comment(branch.preface),
      move(session, branch, number),
      ' ',
      comment(branch.comments),
      others.map((other) => h('span', {}, '(', variation(session, other), ') ')),
    ];
  });
}

/** @type {(session: Session, branch: Branch, number: string, verdict?: Verdict) => HTMLElement} */
function move(session, branch, number, verdict) {
  const own = branch.marks.map((mark) => GLYPHS[mark - 1] ?? '').join('');
  const signs = branch.marks.flatMap((mark) => (GLYPHS[mark - 1] ? [] : ` ${glyphSign(mark)}`));
  const isCurrent = branch === session.current;
  const isStop = isCurrent || session.current === branch.parent;
  return h(
    'button',
    {
      type: 'button',
      class: classes('move', branch.ply?.side, verdict),
      'aria-current': isCurrent,
      'data-key': `${branch.depth} ${branch.diagram.fen}`,
      // The arrow keys reach the rest.
      tabindex: isStop ? 0 : -1,
      onclick: () => session.visit(branch),
    },
    number + branch.ply?.move + (own || (verdict && VERDICT_MARKS[verdict]) || ''),
    signs.join(''),
  );
}
