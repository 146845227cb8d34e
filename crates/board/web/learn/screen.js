// The screen of a lesson: the board, what is asked and answered, and the buttons.

import { Table } from '../board/table.js';
import { go } from '../desk.js';
import { shareButton } from '../share/dialog.js';
import { putOnDesk, studyOfLine } from '../study/open.js';
import { button, stepper } from '../ui/buttons.js';
import { classes, fill, h, prose, revealCurrent } from '../ui/dom.js';
import { other, squaresOf } from '../words.js';
import { link } from './parts.js';

/** @typedef {import('./practice.js').Practice} Practice */

const WHY_NO_MOVE = {
  turn: 'No move can be made here.',
  busy: '',
  wrong: 'First take back the wrong try.',
  solved: 'This one is finished.',
};

/**
 * What one kind of lesson adds to the screen. Its functions are called at each redraw.
 * @typedef {object} Frame
 * @property {string} title
 * @property {() => Child} list What stands beside the board, where there is room.
 * @property {{ label: string, go: () => unknown }} next
 * @property {Child} [lead] What is said before the task.
 * @property {() => Child} [more] What is said below the buttons.
 * @property {() => Child} [result] What is said once it is solved.
 * @property {'hint' | 'solution' | 'replay'} helps Besides hints: nothing, the solution, or take-backs.
 * @property {Arrow[]} [arrows] What is drawn on the first position.
 * @property {boolean} [showsNumbers] Whether the squares are numbered, whatever the preferences.
 */

/** @type {(practice: Practice, frame: Frame) => View & { draw: () => void }} */
export function lessonScreen(practice, frame) {
  const { posed, task } = practice;
  const whyNoMove = () => WHY_NO_MOVE[practice.phase];
  const table = new Table(posed, posed.turn, (ply) => practice.attempt(ply), whyNoMove);
  table.audience = 'pupil';
  const { board } = table;
  const { refuse } = board.handlers;
  board.handlers.refuse = () => (practice.phase === 'solved' ? refuse?.() : backToTurn());
  if (task.find) board.handlers.edit = (square) => practice.point(square);
  table.element.classList.toggle('numbered', Boolean(frame.showsNumbers));

  const [list, bar, more] = [h('div', { class: 'scrolls' }), h('div'), h('div', { class: 'more' })];
  const answer = h('div', { class: 'answer stack', role: 'status' });
  const question = h(
    'section',
    { class: 'card task' },
    h('small', {}, frame.title),
    frame.lead,
    h('h2', {}, h('span', { class: `disc ${posed.turn}` }), prose(task.text)),
    answer,
  );
  const coaching = h('div', { class: 'coaching', tabindex: 0 }, question, bar, more);
  bar.className = 'bar';
  let said = '';

  function backToTurn() {
    if (practice.phase === 'wrong') practice.tryAgain();
    else practice.view(Infinity);
  }

  function draw() {
    table.show(scene(practice, frame));
    board.point(pointed(practice));
    element.dataset.phase = practice.phase;
    fill(list, frame.list());
    fill(bar, buttons(practice, frame));
    fill(more, frame.more?.());
    // A screen reader reads the answer out whenever it is replaced.
    const next = h('div', {}, feedback(practice, frame));
    if (next.textContent === said) return;
    said = next.textContent ?? '';
    fill(answer, [...next.children]);
    answer.scrollIntoView({ block: 'nearest' });
  }

  const steps = stepper({
    first: () => practice.view(0),
    previous: () => practice.view(practice.shown - 1),
    next: () => practice.view(practice.shown + 1),
    last: () => practice.view(Infinity),
    flip: () => board.flip(),
  });
  table.element.querySelector('.under-board')?.append(steps.element);
  const heading = h('div', { class: 'heading' }, link('', 'All of Learn', { icon: 'previous' }));
  const contents = h('div', { class: 'panel contents' }, heading, list);
  const element = h('div', { class: 'practice columns' }, table.element, coaching, contents);

  practice.addEventListener('change', draw);
  draw();
  revealCurrent(list);
  return {
    element,
    draw,
    keys: {
      ...steps.keys,
      h: () => practice.hint(),
      n: () => frame.next.go(),
      u: () => (frame.helps === 'replay' ? takeBack(practice) : backToTurn()),
      Escape: () => board.putBack(),
    },
  };
}

/** @type {(practice: Practice, frame: Frame) => Scene} */
function scene({ start, task, plies, first, shown, kept, phase, legal }, { arrows }) {
  const last = plies[shown - 1];
  const isTurn = phase === 'turn' && shown === kept;
  return {
    diagram: last?.after ?? start,
    last: last ?? lastMove(task, start),
    legal: isTurn && !task.find ? legal : [],
    arrows: shown === first ? arrows : [],
    verdict: phase === 'wrong' && shown === kept + 1 ? 'mistake' : undefined,
    isRight: phase === 'solved' && shown === kept && (kept - first) % 2 === 1,
    isPast: phase === 'turn' && !isTurn,
  };
}

/** The move that led to the task, to mark its squares. @type {(task: Task, after: Diagram) => Ply | null} */
const lastMove = ({ last_move: move }, after) =>
  move ? { move, side: other(after.turn), path: squaresOf(move), captured: [], after } : null;

/** @param {Practice} practice */
function pointed(practice) {
  const { task, hints, phase, shown, kept } = practice;
  if (task.find) return phase === 'solved' ? { squares: [task.find], arrows: [] } : null;
  if (phase !== 'turn' || shown !== kept) return null;
  const hint = hints?.given.at(-1);
  const move = hint && practice.plyOf(hint)?.move;
  const squares = [...task.marked, ...(hint?.squares.slice(0, 1) ?? [])];
  /** @type {Arrow[]} */
  const arrows = move ? [{ move, tone: 'good' }] : [];
  return squares.length > 0 ? { squares, arrows } : null;
}

/** @type {(practice: Practice, frame: Frame) => Child} */
function feedback({ ruling, hints, phase, grade }, frame) {
  const done =
    grade === 'failed' && frame.helps === 'solution' ? 'That is the answer.' : 'Well done.';
  const headline = { right: 'Right.', wrong: 'Not that.', solved: done };
  const hint = phase === 'turn' && hints?.given.at(-1);
  return [
    phase === 'busy' && h('p', { class: 'busy muted' }, 'Checking'),
    ruling &&
      h(
        'p',
        { class: `ruling ${ruling.mark}` },
        h('b', {}, headline[ruling.mark]),
        ' ',
        prose(ruling.text),
      ),
    hint && h('p', { class: 'ruling hint' }, h('b', {}, 'Hint.'), ' ', prose(hint.text)),
    phase === 'solved' && frame.result?.(),
  ];
}

/** @type {(practice: Practice, frame: Frame) => Child} */
function buttons(practice, { helps, next }) {
  const { phase, hints, moves, posed, task } = practice;
  const [look, isSolved] = [/** @type {const} */ ('quiet'), phase === 'solved'];
  const left = hints ? hints.all - hints.given.length : Infinity;
  const hint = button(left === 1 ? 'Show me' : 'Hint', () => practice.hint(), {
    icon: 'bulb',
    look,
    disabled: left === 0 || isSolved || Boolean(task.find),
  });
  hint.dataset.key = 'hint';
  const hasMoved = moves.length > 0 || phase === 'wrong';
  // Skip has a place of its own, so that a late press of this button abandons nothing.
  const main =
    phase === 'wrong'
      ? button(helps === 'replay' ? 'Take it back' : 'Try again', () => practice.tryAgain(), {
          look: 'primary',
        })
      : button(next.label, next.go, {
          look: isSolved ? 'primary' : undefined,
          disabled: !isSolved,
        });
  main.dataset.key = 'main';
  main.className = classes(main.className, 'main');
  return [
    h(
      'div',
      { class: 'controls' },
      isSolved && helps !== 'hint'
        ? button('Ask why', () => askWhy(practice), { icon: 'chart', look })
        : hint,
      helps === 'solution' && [
        button('Solution', () => practice.reveal(), { icon: 'play', look, disabled: isSolved }),
        shareButton(() => ({ fen: posed.fen, bottom: posed.turn, isPuzzle: true }), look),
      ],
      helps === 'replay' && [
        button('Take back', () => takeBack(practice), {
          icon: 'undo',
          look,
          disabled: !hasMoved || isSolved,
        }),
        button('Restart', () => practice.restart(), {
          icon: 'first',
          look,
          disabled: !hasMoved && practice.grade === 'solved',
        }),
      ],
      button('Skip', next.go, { icon: 'last', look, disabled: isSolved }),
    ),
    main,
  ];
}

/** @param {Practice} practice */
function takeBack(practice) {
  if (practice.phase === 'wrong') practice.tryAgain();
  else if (practice.phase === 'turn' && practice.moves.length > 0)
    practice.takeBackTo(practice.kept - 2);
}

/** Opens the lesson's moves as a study, at the position of its question. @param {Practice} practice */
async function askWhy({ line, first, posed }) {
  const session = await putOnDesk(studyOfLine(line));
  session.bottom = posed.turn;
  if (first > 0) await session.visit(session.mainAt(first));
  go('why');
}
