// The Play view.

import { duration } from '../board/animation.js';
import { Table } from '../board/table.js';
import { PACE_MS, pliesOf } from '../debate/line.js';
import { keepAddress } from '../desk.js';
import { shareButton } from '../share/dialog.js';
import { showLibrary } from '../study/library.js';
import { studyOfGame, studyOfLine } from '../study/open.js';
import { button, repeating, stepper } from '../ui/buttons.js';
import { confirmed } from '../ui/dialog.js';
import { fill, h, revealCurrent } from '../ui/dom.js';
import { toggle } from '../ui/fields.js';
import { Latest, pause } from '../ui/time.js';
import { other, sideName } from '../words.js';
import { coachCard, noticeCards, reasonCard, resultCard } from './cards.js';
import { findMatch, takeBack } from './games.js';
import { lineOf } from './match.js';
import { setUpGame } from './setup.js';
import { playerBar, sheetRows } from './sheet.js';

/**
 * @param {Id | undefined} id
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
export async function playView(id, signal) {
  const match = await findMatch(id);
  signal.throwIfAborted();
  const table = new Table(
    match.diagram,
    match.bottom,
    (ply) => match.play(ply),
    () => whyNoMove(match),
  );
  const [top, bottom] = [h('div', { class: 'far' }), h('div', { class: 'near' })];
  const controls = h('div', { class: 'controls' });
  const returns = button('Back to the game', () => match.view(Infinity), { look: 'primary' });
  table.element.querySelector('.under-board')?.append(returns);
  const sheet = h('div', { class: 'sheet', role: 'group', 'aria-label': 'Moves' });
  const cards = h('div', { class: 'cards', 'aria-live': 'polite' });
  const showing = new Latest();
  let said = '';

  const shared = () => ({
    fen: scene(match).diagram.fen,
    bottom: match.bottom,
    game: { ...studyOfLine(lineOf(match.game)), tags: studyOfGame(match.game, null).tags },
    ply: match.shown,
  });

  function flip() {
    match.bottom = other(match.bottom);
    table.board.flip();
    draw();
  }

  /** @type {import('./cards.js').ShowLine} */
  async function showLine(plies, line) {
    const playing = showing.restart();
    const from = match.diagramAfter(plies);
    const all = await pliesOf(from, line);
    playing.throwIfAborted();
    const isOnBoard = all[0].after.fen === table.board.state.scene.diagram.fen && all.length > 1;
    if (!isOnBoard) {
      table.show({ diagram: from });
      await pause(PACE_MS, playing);
    }
    for (const ply of all.slice(isOnBoard ? 1 : 0)) {
      table.show({ diagram: ply.after, last: ply });
      await pause(duration(ply) + PACE_MS, playing);
    }
    await pause(PACE_MS, playing);
    draw();
  }

  function draw() {
    showing.cancel();
    const now = scene(match);
    table.show(now);
    returns.hidden = !now.isPast;
    fill(top, playerBar(match, other(match.bottom), now.diagram));
    fill(bottom, playerBar(match, match.bottom, now.diagram));
    fill(sheet, sheetRows(match));
    revealCurrent(sheet);
    fill(controls, controlButtons(match));

    const next = [
      resultCard(match),
      coachCard(match, showLine),
      ...noticeCards(match, showLine),
      reasonCard(match, showLine),
    ];
    // A screen reader reads the cards out whenever they are replaced.
    const text = next.map((card) => card && card.textContent).join();
    if (text !== said) (fill(cards, next), cards.scrollTo(0, 0));
    said = text;
  }

  const steps = stepper({
    first: () => match.view(0),
    previous: () => match.view(match.shown - 1),
    next: () => match.view(match.shown + 1),
    last: () => match.view(Infinity),
    flip,
  });
  const menu = h(
    'div',
    { class: 'menu' },
    button('New game', setUpGame, { icon: 'plus', look: 'primary' }),
    shareButton(shared),
    button('Saved games', showLibrary, { icon: 'folder' }),
    !match.isWatched && toggle('Coach', match.game.coach, (on) => match.setCoach(on)),
  );
  const panel = h(
    'div',
    { class: 'panel scoresheet' },
    top,
    steps.element,
    sheet,
    controls,
    bottom,
  );

  match.addEventListener('change', draw, { signal });
  signal.addEventListener('abort', () => (match.suspend(), showing.cancel()));
  keepAddress('play', match.saver, signal);
  match.resume();
  return {
    element: h('div', { class: 'play columns' }, table.element, cards, panel, menu),
    saver: match.saver,
    keys: {
      ...steps.keys,
      n: () => setUpGame(),
      h: () => match.askHint(),
      u: () => takeBack(match),
      Escape: () => (table.board.putBack(), draw()),
    },
  };
}

/** @typedef {import('./match.js').Match} Match */

/** @type {(match: Match) => Scene} */
function scene({ standing, viewed, advice, hint, awaitsPerson, shown }) {
  const last = standing.plies[shown - 1];
  const diagram = last?.after ?? standing.start;
  if (viewed !== null) return { diagram, last, isPast: true };
  /** @type {Arrow[]} */
  const arrows = [];
  if (hint) arrows.push({ move: hint.ply.move, tone: 'good' });
  if (advice?.refutation.length && !standing.ending)
    arrows.push({ move: advice.refutation[0], tone: 'bad' });
  return {
    diagram,
    last,
    arrows,
    legal: awaitsPerson ? standing.legal : [],
    known: standing.known,
    opening: standing.opening,
    verdict: advice?.verdict,
  };
}

/** @param {Match} match */
function whyNoMove(match) {
  if (match.viewed !== null) return 'No move can be made in an earlier position.';
  if (match.game.ending) return 'The game is over.';
  if (match.advice) return 'The coach is waiting: take the move back, or play on.';
  if (match.failure) return 'The game is held up.';
  if (match.isPerson(match.turn)) return '';
  return `Wait for ${match.game[match.diagram.turn].name} to move.`;
}

/** @param {Match} match */
function controlButtons(match) {
  const isOver = Boolean(match.game.ending ?? match.standing.ending);
  if (match.isWatched) {
    const label = match.isPaused ? 'Go on' : 'Pause';
    const icon = match.isPaused ? 'play' : 'pause';
    const pauses = button(label, () => match.togglePause(), {
      icon,
      look: 'quiet',
      disabled: isOver,
    });
    pauses.dataset.key = 'pause';
    return pauses;
  }
  const offerDraw = async () => {
    const asked = other(match.person);
    if (!match.isPerson(asked)) return match.offerDraw();
    const question = `${sideName(match.person)} offers a draw. Does ${sideName(asked)} accept?`;
    if (await confirmed(question, 'Accept', 'Decline')) match.agreeDraw();
  };
  const resign = async () => {
    const { person } = match;
    if (await confirmed(`Resign the game for ${sideName(person)}?`, 'Resign')) match.resign(person);
  };
  const look = 'quiet';
  return [
    repeating(
      button('Take back', () => takeBack(match), {
        icon: 'undo',
        look,
        disabled: match.takeBackTo < 0,
      }),
    ),
    button('Hint', () => match.askHint(), { icon: 'bulb', look, disabled: !match.awaitsPerson }),
    button('Offer draw', offerDraw, { icon: 'equal', look, disabled: !match.awaitsPerson }),
    button('Resign', resign, { icon: 'flag', look, disabled: isOver }),
  ];
}
