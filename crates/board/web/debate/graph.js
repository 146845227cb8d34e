// The debate as a graph: each move on the left, and to its right what supports or attacks it.

import { classes, h, svg } from '../ui/dom.js';
import { capitalised } from '../words.js';
import { pointedAt, pointing, proofOf } from './witness.js';

const [ROW, HEIGHT, GAP, INDENT, BETWEEN_MOVES] = [29, 24, 44, 24, 10];
const [CHARACTER, PADDING] = [7, 22];

/** @typedef {{ node: GraphNode, text: string, x: number, y: number, width: number }} Placed */

/** @type {(analysis: Analysis, handlers: import('./ranking.js').Handlers) => Child} */
export function graph(analysis, handlers) {
  const { nodes, edges } = analysis.graph;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const probes = new Map(analysis.moves.map((probe) => [probe.move, probe]));
  const witnessOf = (/** @type {GraphNode} */ { move, witness }) =>
    witness === null ? undefined : probes.get(move)?.witnesses[witness];

  /**
   * An answer, or a ply of a proof, lies beside what it attacks. Any other witness lies beside its
   * move, though it may attack its neighbours too, or not be weighed at all.
   * @param {GraphNode} node
   */
  const parentOf = ({ id, kind, move }) => {
    if (kind === 'move') return undefined;
    const isAnswer = kind === 'reply' || kind === 'answer';
    const target = isAnswer && byId.get(edges.find(({ from }) => from === id)?.to ?? '');
    return target || nodes.find((node) => node.move === move);
  };

  /** @type {Map<string, Placed>} */
  const placed = new Map();
  let bottom = 0;
  /**
   * A leaf takes a row, and so does each ply of a proof, which runs down the page. Any other node
   * lies level with the middle of those that bear on it.
   * @type {(node: GraphNode, x: number) => number}
   */
  const place = (node, x) => {
    const text = name(node, witnessOf(node));
    const spot = { node, text, x, y: 0, width: Math.max(62, PADDING + CHARACTER * text.length) };
    placed.set(node.id, spot);
    const sources = nodes.filter((source) => parentOf(source) === node);
    const own = node.play || sources.length === 0 ? (bottom += ROW) - ROW : null;
    sources.sort((one, next) => Number(isAttack(one)) - Number(isAttack(next)));
    const rows = sources.map((source) =>
      place(source, x + (node.play ? INDENT : spot.width + GAP)),
    );
    return (spot.y = own ?? (rows[0] + rows[rows.length - 1]) / 2);
  };
  for (const { move } of analysis.moves) {
    for (const node of nodes) if (node.kind === 'move' && node.move === move) place(node, 0);
    bottom += BETWEEN_MOVES;
  }

  const box = (/** @type {Placed} */ { node, text, x, y, width }) => {
    const [witness, probe] = [witnessOf(node), probes.get(node.move)];
    const proof = witness && proofOf(witness);
    // If every move loses they all return, and none is shown as fallen.
    const label = node.kind === 'move' && probe?.status !== 'refuted' ? 'in' : node.label;
    const fate = label === 'out' ? 'It fell.' : label === 'in' ? 'It stands.' : '';
    const about = witness?.text ?? probe?.why_not ?? analysis.summary;
    const stance = node.play
      ? `${capitalised(node.kind)} in a proof.`
      : capitalised(node.kind === 'move' ? (probe?.status ?? '') : node.kind) + '.';
    return h(
      'button',
      {
        type: 'button',
        class: classes(
          'node',
          node.kind === 'move' ? probe?.status : node.kind,
          label,
          witness?.tier,
        ),
        style: { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${HEIGHT}px` },
        title: `${stance} ${fate} ${about}`,
        'data-key': `${node.move} ${text} ${x}`,
        onclick: () => (proof ? handlers.prove(witness, proof) : (caption.textContent = about)),
        ...pointing(
          (pointed) => {
            handlers.point(pointed);
            if (pointed) caption.textContent = about;
          },
          pointedAt(node.move, witness),
        ),
      },
      text,
    );
  };

  const caption = h(
    'p',
    { class: 'caption' },
    'Pick an argument to read it, or a fact to play through its proof.',
  );
  const width = GAP + Math.max(...[...placed.values()].map(({ x, width }) => x + width));
  const lines = edges.map(({ from, to, kind }) => edge(placed.get(from), placed.get(to), kind));
  for (const { node } of placed.values()) {
    const parent = parentOf(node);
    const isJoined = edges.some(({ from, to }) => from === node.id && to === parent?.id);
    if (parent && !isJoined)
      lines.push(edge(placed.get(node.id), placed.get(parent.id), 'unweighed'));
  }
  const drawing = h(
    'div',
    { class: 'graph', style: { width: `${width}px`, height: `${bottom}px` } },
    svg('svg', { width, height: bottom, 'aria-hidden': true }, lines),
    [...placed.values()].map(box),
  );
  return [drawing, h('div', { class: 'graph-foot' }, caption, legend())];
}

/** @type {(node: GraphNode) => boolean} */
const isAttack = ({ kind }) => kind !== 'reason';

/** @type {(node: GraphNode, witness?: Witness) => string} */
function name({ play, folded, move }, witness) {
  if (play) return folded ? `${play} …` : play;
  return witness?.title ?? move;
}

/** @type {(from: Placed | undefined, to: Placed | undefined, kind: GraphEdge['kind'] | 'unweighed') => Child} */
function edge(from, to, kind) {
  if (!from || !to) return null;
  const start = `M${from.x} ${from.y + HEIGHT / 2}`;
  let [x, y, turn] = [to.x + INDENT / 2, to.y + HEIGHT, 90];
  let path = `${start}H${x}V${y + 6}`;
  if (from.x === to.x) {
    // Between neighbours, an attack goes round on the right.
    [x, y, turn] = [to.x + to.width, to.y + HEIGHT / 2 + 5, 0];
    const [right, middle] = [from.x + from.width, from.y + HEIGHT / 2];
    const bend = Math.max(x, right) + GAP - 8;
    path = `M${right} ${middle}C${bend} ${middle} ${bend} ${y} ${x + 6} ${y}`;
  } else if (!to.node.play) {
    // Supports and attacks arrive apart, so that both heads can be seen.
    [x, y, turn] = [to.x + to.width, to.y + HEIGHT / 2 + (kind === 'attack' ? 5 : -5), 0];
    const bend = (from.x + x + 7) / 2;
    path = `${start}C${bend} ${from.y + HEIGHT / 2} ${bend} ${y} ${x + 6} ${y}`;
  }
  return svg(
    'g',
    { class: classes(kind, from.node.label) },
    svg('path', { d: path }),
    kind !== 'unweighed' &&
      svg('polygon', { points: '0,0 7,-4 7,4', transform: `translate(${x} ${y}) rotate(${turn})` }),
  );
}

function legend() {
  const sample = (/** @type {string} */ look, /** @type {string} */ text) =>
    h('span', { class: `node ${look}` }, text);
  return h(
    'p',
    { class: 'legend' },
    sample('reason', 'supports'),
    sample('objection', 'attacks'),
    sample('fact', 'fact'),
    sample('heuristic', 'judgement'),
    sample('out', 'fell'),
  );
}
