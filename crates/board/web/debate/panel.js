// The debate about the position on the board.

import { isStatic } from '../door.js';
import { button } from '../ui/buttons.js';
import { classes, fill, h } from '../ui/dom.js';
import { choice, select } from '../ui/fields.js';
import { counted, sideName } from '../words.js';
import { Analyst } from './analyst.js';
import { graph } from './graph.js';
import { quoted } from './line.js';
import { playProof } from './proof.js';
import { answers, ranking } from './ranking.js';

/** @typedef {import('../study/tree.js').Branch} Branch */
/** @typedef {import('../study/view.js').Stage} Stage */

const LAYOUTS = { moves: answers, debate: ranking, graph };

/** Kept from one position and one visit to the next. @type {keyof typeof LAYOUTS} */
let layout = 'moves';

/** @type {(stage: Stage, visit: AbortSignal) => import('../study/view.js').Panel} */
export function debatePanel(stage, visit) {
  const { session, board } = stage;
  const analyst = new Analyst(session, visit);
  const handlers = handlersOf(stage);
  /** @type {Branch | null} */
  let subject = null;

  const [title, progress] = [h('h2'), h('div', { class: 'progress' })];
  const [summary, body] = [h('p', { class: 'summary' }), h('div', { class: 'debate-body' })];
  const whyNot = h('div', { class: 'why-not', 'aria-live': 'polite' });
  const element = h(
    'section',
    { class: 'panel debate' },
    h('div', { class: 'heading' }, title, progress),
    whyNot,
    summary,
    options(analyst, () => (drawDebate(), body.scrollTo(0, 0))),
    body,
  );

  function drawDebate() {
    const { analysis, failure } = analyst;
    fill(progress, effort(analyst));
    title.textContent = `${sideName(session.current.diagram.turn)} to move`;
    fill(whyNot, answerToLastMove(stage, analyst));
    if (failure || !analysis) fill(summary, failure || 'Thinking…');
    else
      fill(
        summary,
        handlers.quote(analysis.summary, analysis.spans),
        analysis.advice && adviceText(analysis.advice),
      );
    fill(body, analysis?.best && LAYOUTS[layout](analysis, handlers));
  }

  analyst.addEventListener('progress', () => fill(progress, effort(analyst)));
  analyst.addEventListener('change', () => (drawDebate(), stage.drawBoard()));
  body.onpointerleave = () => body.contains(document.activeElement) || board.point(null);

  return {
    element,
    overlay() {
      const move = analyst.analysis?.best;
      return { arrows: move ? [{ move, tone: 'plain' }] : [] };
    },
    draw() {
      if (subject === session.current) return;
      subject = session.current;
      handlers.unfolded.clear();
      // On a phone the panel scrolls, and the answer is at its top.
      element.parentElement?.scrollTo(0, 0);
      analyst.follow();
      drawDebate();
    },
  };
}

/** @type {(stage: Stage) => import('./ranking.js').Handlers} */
const handlersOf = (stage) => ({
  unfolded: new Map(),
  point: (pointed) => stage.board.point(pointed),
  prove: (witness, proof) => playProof(stage, witness, proof),
  quote: (text, spans) => quoted(stage, stage.session.current, { text, spans }),
  play(move) {
    const ply = stage.session.standing?.legal.find((each) => each.move === move);
    if (ply) stage.session.play(ply);
  },
});

/** @param {Advice} advice */
const adviceText = ({ pieces }) =>
  isStatic
    ? ' The endgame tables here stop at four pieces, so they cannot settle this position.'
    : ` The endgame tables of ${pieces} pieces would settle this position.`;

/** @type {(analyst: Analyst, onLayout: () => void) => HTMLElement} */
function options(analyst, onLayout) {
  const debaters = Object.entries({ engine: 'Engine', classic: 'Classic' });
  const debater = select(debaters, Analyst.debater, (value) => {
    Analyst.debater = value;
    analyst.think();
  });
  debater.setAttribute('aria-label', 'Debater');
  const names = { moves: 'Moves', debate: 'Debate', graph: 'Graph' };
  const layouts = choice('Show', names, layout, (value) => ((layout = value), onLayout()));
  return h('div', { class: 'debate-options' }, layouts, debater);
}

/** @type {(analyst: Analyst) => Child} */
function effort(analyst) {
  const { analysis, isThinking } = analyst;
  const { depth = 0, nodes = 0 } = analysis?.search ?? {};
  const attributes = { class: classes(isThinking && 'busy'), title: counted(nodes, 'position') };
  const control = isThinking
    ? button('Stop', () => analyst.rest(), { look: 'quiet' })
    : button('Think again', () => analyst.think(), { look: 'quiet' });
  control.dataset.key = 'think';
  return [h('span', attributes, depth ? `Depth ${depth}` : ''), control];
}

/** Making a move asks "why not?" of the position before it. @type {(stage: Stage, analyst: Analyst) => Child} */
function answerToLastMove(stage, analyst) {
  const { parent, ply } = stage.session.current;
  const before = parent && analyst.recall(parent);
  const probe = before?.moves.find(({ move }) => move === ply?.move);
  if (!parent || !probe?.why_not) return null;
  const answer = quoted(stage, parent, { text: probe.why_not, spans: probe.spans });
  return h('p', {}, h('b', {}, `Why not ${probe.move}? `), answer);
}
