// The moves in their order, each with its opinion, its facts and its judgements.

import { button } from '../ui/buttons.js';
import { h, prose } from '../ui/dom.js';
import { capitalised, percent, scoreText } from '../words.js';
import { isFor, pointedAt, pointing, proofOf } from './witness.js';

/**
 * @typedef {object} Handlers
 * @property {Map<string, boolean>} unfolded
 * @property {(pointed: import('./witness.js').Pointed | null) => void} point
 * @property {(witness: Witness, proof: Proof) => void} prove
 * @property {(move: string) => void} play
 */

const PARTS = /** @type {const} */ (['belief', 'uncertainty', 'disbelief']);

/** @type {(analysis: Analysis, handlers: Handlers) => Child} */
export function ranking({ moves }, handlers) {
  const key = PARTS.map((part) => h('span', {}, h('i', { class: part }), capitalised(part)));
  return [
    h(
      'ol',
      { class: 'ranking' },
      moves.map((probe) => h('li', {}, entry(probe, handlers))),
    ),
    h('p', { class: 'legend' }, key, h('span', {}, 'Scores are in men, for the side to move.')),
  ];
}

/** @type {(probe: Probe, handlers: Handlers) => HTMLElement} */
function entry(probe, handlers) {
  const { move, status, opinion, evaluation, witnesses, why_not: whyNot } = probe;
  const group = (/** @type {Witness['tier']} */ tier, /** @type {string} */ title) => {
    const members = witnesses.filter((witness) => witness.tier === tier);
    const items = members.map((witness) => reason(move, witness, handlers));
    return (
      items.length > 0 &&
      h('div', { class: `tier ${tier}` }, h('h3', {}, title), h('ul', {}, items))
    );
  };
  const play = button(`Play ${move}`, () => handlers.play(move));
  const onclick = () => handlers.unfolded.set(move, !details.open);
  /** @type {HTMLDetailsElement} */
  const details = h(
    'details',
    { open: handlers.unfolded.get(move) ?? status === 'chosen' },
    h(
      'summary',
      { 'data-key': move, onclick, ...pointing(handlers.point, pointedAt(move)) },
      h('b', {}, move),
      h('span', { class: `status ${status}` }, capitalised(status)),
      opinion ? bar(opinion) : h('span'),
      h('span', { class: 'score' }, evaluation && scoreText(evaluation)),
    ),
    h(
      'div',
      { class: 'case' },
      // A contrast that only repeats a witness says nothing new here.
      whyNot && !witnesses.some(({ text }) => whyNot.includes(text)) && h('p', {}, prose(whyNot)),
      group('fact', 'Facts, proven'),
      group('heuristic', 'Judgement, may be wrong'),
      witnesses.length === 0 && h('p', { class: 'muted' }, 'Nothing speaks for it or against it.'),
      h(
        'div',
        { class: 'onward' },
        h('p', { class: 'line' }, prose(evaluation?.line.join(' '))),
        play,
      ),
    ),
  );
  return details;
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
function reason(move, witness, { point, prove }) {
  const [proof, key] = [proofOf(witness), `${move} ${witness.label}`];
  const [side, sign] = isFor(witness) ? ['for', '+'] : ['against', '−'];
  const proves =
    proof && button('Play through the proof', () => prove(witness, proof), { icon: 'play' });
  if (proves) proves.dataset.key = `${key} proof`;
  return h(
    'li',
    {
      class: 'witness',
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
        prose(witness.text),
        ' ',
        witness.decisive &&
          h('mark', { title: 'Without this, another move would win' }, 'decisive'),
      ),
      proves,
    ),
  );
}
