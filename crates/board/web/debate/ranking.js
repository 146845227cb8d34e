// The moves in their order: each with its outlook and why not, or with its whole case.

import { button } from '../ui/buttons.js';
import { classes, h } from '../ui/dom.js';
import { capitalised, percent, scoreText } from '../words.js';
import { isFor, pointedAt, pointing, proofOf } from './witness.js';

/**
 * @typedef {object} Handlers
 * @property {Map<string, boolean>} unfolded
 * @property {(pointed: import('./witness.js').Pointed | null) => void} point
 * @property {(witness: Witness, proof: Proof) => void} prove
 * @property {(text: string, spans: Span[]) => Child} quote Text whose lines play at a click.
 * @property {(move: string) => void} play
 */

const PARTS = /** @type {const} */ (['belief', 'uncertainty', 'disbelief']);

/** @type {(analysis: Analysis, handlers: Handlers) => Child} */
export function answers({ moves }, handlers) {
  const row = (/** @type {Probe} */ probe) => {
    const outlook = h('span', { class: 'outlook' }, probe.outlook && capitalised(probe.outlook));
    return entry(
      probe,
      handlers,
      false,
      outlook,
      probe.why_not ? null : h('p', {}, 'The answer above is about this move.'),
    );
  };
  return [
    h('ol', { class: 'ranking brief' }, moves.map(row)),
    h('p', { class: 'legend' }, 'To ask “why not?”, make the move on the board.'),
  ];
}

/** @type {(analysis: Analysis, handlers: Handlers) => Child} */
export function ranking({ moves }, handlers) {
  const key = PARTS.map((part) => h('span', {}, h('i', { class: part }), capitalised(part)));
  const row = (/** @type {Probe} */ probe) => {
    const { opinion, evaluation, status } = probe;
    const figures = [
      opinion ? bar(opinion) : h('span'),
      h('span', { class: 'score' }, evaluation && scoreText(evaluation)),
    ];
    return entry(probe, handlers, status === 'chosen', figures, wholeCase(probe, handlers));
  };
  return [
    h('ol', { class: 'ranking' }, moves.map(row)),
    h('p', { class: 'legend' }, key, h('span', {}, 'Scores are in men, for the side to move.')),
  ];
}

/** @type {(probe: Probe, handlers: Handlers, isOpen: boolean, figures: Child, more: Child) => HTMLElement} */
function entry(probe, handlers, isOpen, figures, more) {
  const { move, status, outlook, why_not: whyNot, spans } = probe;
  const onclick = () => handlers.unfolded.set(move, !details.open);
  const name = status === 'contender' && outlook ? 'playable' : status;
  /** @type {HTMLDetailsElement} */
  const details = h(
    'details',
    { open: handlers.unfolded.get(move) ?? isOpen },
    h(
      'summary',
      { 'data-key': move, onclick, ...pointing(handlers.point, pointedAt(move)) },
      h('b', {}, move),
      h('span', { class: `status ${status}` }, capitalised(name)),
      figures,
    ),
    h(
      'div',
      { class: 'case' },
      whyNot && h('p', {}, handlers.quote(whyNot, spans)),
      more,
      h(
        'div',
        { class: 'onward' },
        button(`Play ${move}`, () => handlers.play(move)),
      ),
    ),
  );
  return h('li', {}, details);
}

/** @type {(probe: Probe, handlers: Handlers) => Child} */
function wholeCase({ move, witnesses }, handlers) {
  const group = (/** @type {Witness['tier']} */ tier, /** @type {string} */ title) => {
    const items = witnesses.flatMap((witness) =>
      witness.tier === tier ? reason(move, witness, handlers) : [],
    );
    return (
      items.length > 0 &&
      h('div', { class: `tier ${tier}` }, h('h3', {}, title), h('ul', {}, items))
    );
  };
  return [
    group('fact', 'Facts, proven'),
    group('heuristic', 'Judgement, may be wrong'),
    witnesses.length === 0 && h('p', { class: 'muted' }, 'Nothing speaks for it or against it.'),
  ];
}

/** @param {Opinion} opinion */
function bar(opinion) {
  const label = PARTS.map((part) => `${part} ${percent(opinion[part])}`).join(', ');
  const parts = PARTS.map((part) =>
    h('i', { class: part, style: { width: `${100 * opinion[part]}%` } }),
  );
  return h(
    'span',
    { class: 'opinion', role: 'img', 'aria-label': label, title: capitalised(label) },
    parts,
  );
}

/** @type {(move: string, witness: Witness, handlers: Handlers) => HTMLElement} */
function reason(move, witness, { point, prove, quote }) {
  const [proof, key] = [proofOf(witness), `${move} ${witness.label}`];
  const [side, sign] = isFor(witness) ? ['for', '+'] : ['against', '−'];
  const proves =
    proof && button('Play through the proof', () => prove(witness, proof), { icon: 'play' });
  if (proves) proves.dataset.key = `${key} proof`;
  return h(
    'li',
    {
      class: classes('witness', !witness.stands && 'fell'),
      tabindex: 0,
      'data-key': key,
      ...pointing(point, pointedAt(move, witness)),
    },
    h('span', { class: `sign ${side}`, role: 'img', 'aria-label': side }, sign),
    h(
      'div',
      {},
      h(
        'p',
        {},
        quote(witness.text, witness.spans),
        ' ',
        !witness.stands &&
          h('mark', { title: 'A reply undoes this, so it is not weighed' }, 'answered'),
        witness.decisive &&
          h('mark', { title: 'Without this, another move would win' }, 'decisive'),
      ),
      proves,
    ),
  );
}
