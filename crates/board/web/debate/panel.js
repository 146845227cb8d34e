// The debate about the position on the board, which deepens until the user moves on.

import * as server from '../server.js';
import { button } from '../ui/buttons.js';
import { classes, fill, h, prose } from '../ui/dom.js';
import { choice, select } from '../ui/fields.js';
import { Latest, pause } from '../ui/time.js';
import { isCancelled, sentence } from '../ui/toast.js';
import { counted, sideName } from '../words.js';
import { graph } from './graph.js';
import { playProof } from './proof.js';
import { ranking } from './ranking.js';

/** Stepping through a game faster than this starts no analysis until the user pauses. */
const SETTLE_MS = 100;

/** Kept from one position and one visit to the next. */
const chosen = { debater: 'engine', layout: /** @type {'moves' | 'graph'} */ ('moves') };

/**
 * @param {import('../study/view.js').Stage} stage
 * @param {AbortSignal} visit
 * @returns {import('../study/view.js').Panel}
 */
export function debatePanel(stage, visit) {
  const { session, board } = stage;
  const thinking = new Latest();
  /** @type {Analysis | null} */
  let analysis = null;
  /** @type {import('../study/tree.js').Branch | null} */
  let subject = null;
  let [isThinking, failure, askedAt] = [false, '', -Infinity];
  /** The moves that the user has opened or closed. @type {Map<string, boolean>} */
  const unfolded = new Map();

  const [title, progress] = [h('h2'), h('div', { class: 'progress' })];
  const [summary, body] = [h('p', { class: 'summary' }), h('div', { class: 'debate-body' })];
  const debaters = Object.entries({ engine: 'Engine', classic: 'Classic' });
  const debater = select(debaters, chosen.debater, (value) => ((chosen.debater = value), think()));
  debater.ariaLabel = 'Debater';
  const layouts = { moves: 'Moves', graph: 'Graph' };
  const layout = choice('Show', layouts, chosen.layout, (value) => {
    chosen.layout = value;
    drawDebate();
    body.scrollTo(0, 0);
  });
  const element = h(
    'section',
    { class: 'panel debate' },
    h('div', { class: 'heading' }, title, progress),
    summary,
    h('div', { class: 'debate-options' }, layout, debater),
    body,
  );

  /** @type {import('./ranking.js').Handlers} */
  const handlers = {
    unfolded,
    point: (pointed) => board.point(pointed),
    prove: (witness, proof) => playProof(stage, witness, proof),
    play(move) {
      const ply = session.standing?.legal.find((each) => each.move === move);
      if (ply) session.play(ply);
    },
  };

  async function think() {
    const signal = thinking.restart();
    const isHurried = performance.now() - askedAt < SETTLE_MS;
    askedAt = performance.now();
    [isThinking, failure] = [true, ''];
    drawProgress();
    try {
      if (isHurried) await pause(SETTLE_MS, signal);
      await server.analyse(session.lineTo(), chosen.debater === 'classic', signal, (deeper) => {
        analysis = deeper;
        drawDebate();
        stage.drawBoard();
      });
    } catch (error) {
      if (isCancelled(error)) return;
      failure = sentence(error);
    }
    isThinking = false;
    drawDebate();
  }

  function rest() {
    thinking.cancel();
    isThinking = false;
    drawProgress();
  }

  function drawProgress() {
    const { depth = 0, nodes = 0 } = analysis?.search ?? {};
    const effort = h(
      'span',
      { class: classes(isThinking && 'busy'), title: counted(nodes, 'position') },
      depth ? `Depth ${depth}` : '',
    );
    const control = button(isThinking ? 'Stop' : 'Think again', isThinking ? rest : think, {
      look: 'quiet',
    });
    control.dataset.key = 'think';
    fill(progress, effort, control);
  }

  function drawDebate() {
    drawProgress();
    title.textContent = `${sideName(session.current.diagram.turn)} to move`;
    fill(summary, prose(failure || (analysis?.summary ?? 'Thinking…')));
    const draw = chosen.layout === 'moves' ? ranking : graph;
    fill(body, analysis?.best && draw(analysis, handlers));
  }

  let wasInterrupted = false;
  const onVisibility = () => {
    if (!document.hidden) return wasInterrupted && think();
    wasInterrupted = isThinking;
    rest();
  };
  document.addEventListener('visibilitychange', onVisibility, { signal: visit });
  visit.addEventListener('abort', () => thinking.cancel());
  body.addEventListener(
    'pointerleave',
    () => body.contains(document.activeElement) || board.point(null),
  );

  return {
    element,
    overlay: () => ({ arrows: analysis?.best ? [{ move: analysis.best, tone: 'plain' }] : [] }),
    draw() {
      if (subject === session.current) return;
      [subject, analysis] = [session.current, null];
      unfolded.clear();
      think();
      drawDebate();
    },
  };
}
