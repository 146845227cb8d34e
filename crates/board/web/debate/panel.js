// The debate about the position on the board, which deepens until the user moves on.

import * as server from '../server.js';
import { button } from '../ui/buttons.js';
import { classes, fill, h, prose } from '../ui/dom.js';
import { choice, select } from '../ui/fields.js';
import { Latest, pause } from '../ui/time.js';
import { isCancelled, sentence } from '../ui/toast.js';
import { counted, sideName } from '../words.js';
import { graph } from './graph.js';
import { playLine } from './line.js';
import { playProof } from './proof.js';
import { quoting } from './quotes.js';
import { answers, ranking } from './ranking.js';

/** @typedef {import('../study/tree.js').Branch} Branch */

/** Stepping through a game faster than this starts no analysis until the user pauses. */
const SETTLE_MS = 100;

const LAYOUTS = { moves: answers, debate: ranking, graph };

/** Kept from one position and one visit to the next. */
const chosen = { debater: 'engine', layout: /** @type {keyof typeof LAYOUTS} */ ('moves') };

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
  /** The engine's deepest answer about each position seen. @type {WeakMap<Branch, Analysis>} */
  const deepest = new WeakMap();
  /** @type {Branch | null} */
  let subject = null;
  let [isThinking, failure, askedAt] = [false, '', -Infinity];
  /** The moves that the user has opened or closed. @type {Map<string, boolean>} */
  const unfolded = new Map();

  const [title, progress] = [h('h2'), h('div', { class: 'progress' })];
  const [summary, body] = [h('p', { class: 'summary' }), h('div', { class: 'debate-body' })];
  const whyNot = h('div', { class: 'why-not', 'aria-live': 'polite' });
  const debaters = Object.entries({ engine: 'Engine', classic: 'Classic' });
  const debater = select(debaters, chosen.debater, (value) => ((chosen.debater = value), think()));
  debater.ariaLabel = 'Debater';
  const layouts = { moves: 'Moves', debate: 'Debate', graph: 'Graph' };
  const layout = choice('Show', layouts, chosen.layout, (value) => {
    chosen.layout = value;
    drawDebate();
    body.scrollTo(0, 0);
  });
  const element = h(
    'section',
    { class: 'panel debate' },
    h('div', { class: 'heading' }, title, progress),
    whyNot,
    summary,
    h('div', { class: 'debate-options' }, layout, debater),
    body,
  );

  /** @type {import('./ranking.js').Handlers} */
  const handlers = {
    unfolded,
    point: (pointed) => board.point(pointed),
    prove: (witness, proof) => playProof(stage, witness, proof),
    quote: (text, reasons) => quote(session.current, analysis, text, reasons),
    play(move) {
      const ply = session.standing?.legal.find((each) => each.move === move);
      if (ply) session.play(ply);
    },
  };

  /** @type {(from: Branch, about: Analysis | null, text: string, reasons: Reason[]) => Child} */
  function quote(from, about, text, reasons) {
    if (!about) return prose(text);
    return quoting(text, about, reasons, (line) => playLine(stage, from, line, text));
  }

  async function think() {
    const [signal, branch, isClassic] = [
      thinking.restart(),
      session.current,
      chosen.debater === 'classic',
    ];
    const isHurried = performance.now() - askedAt < SETTLE_MS;
    askedAt = performance.now();
    [isThinking, failure] = [true, ''];
    drawProgress();
    try {
      if (isHurried) await pause(SETTLE_MS, signal);
      await server.analyse(session.lineTo(), isClassic, signal, (latest) => {
        const earlier = isClassic ? undefined : deepest.get(branch);
        analysis = earlier && earlier.search.nodes > latest.search.nodes ? earlier : latest;
        if (!isClassic) deepest.set(branch, analysis);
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
    fill(whyNot, answerToLastMove());
    const text = failure || (analysis?.summary ?? 'Thinking…');
    fill(summary, handlers.quote(text, analysis?.reasons ?? []));
    fill(body, analysis?.best && LAYOUTS[chosen.layout](analysis, handlers));
  }

  /** Making a move asks "why not?" of the position before it. @returns {Child} */
  function answerToLastMove() {
    const { parent, ply } = session.current;
    const before = parent && chosen.debater === 'engine' ? deepest.get(parent) : undefined;
    const probe = before?.moves.find(({ move }) => move === ply?.move);
    if (!parent || !before || !probe?.why_not) return null;
    return h(
      'p',
      {},
      h('b', {}, `Why not ${probe.move}? `),
      quote(parent, before, probe.why_not, probe.reasons),
    );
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
      subject = session.current;
      analysis = (chosen.debater === 'engine' && deepest.get(subject)) || null;
      unfolded.clear();
      // On a phone the panel scrolls, and the answer is at its top.
      element.parentElement?.scrollTo(0, 0);
      think();
      drawDebate();
    },
  };
}
