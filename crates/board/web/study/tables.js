// The offer to build endgame tables, where they would settle the position.

import { isStatic } from '../door.js';
import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { fill, h } from '../ui/dom.js';
import { report, sentence } from '../ui/toast.js';

const POLL_MS = 1000;

/**
 * @param {import('./session.js').Session} session
 * @param {AbortSignal} signal
 */
export function tableOffer(session, signal) {
  const element = h('section', {
    class: 'card table-offer',
    'aria-label': 'Endgame tables',
    hidden: true,
  });
  /** The tables that the position lacks. @type {number | null} */
  let wanted = null;
  /** @type {TableBuild | null} */
  let running = null;
  let [timer, requests] = [0, 0];

  async function refresh() {
    clearTimeout(timer);
    const [pieces, request] = [running?.pieces ?? wanted, ++requests];
    if (!pieces) return void (element.hidden = true);
    const { cost, build } = await server.tableOffer(pieces, signal);
    if (request !== requests) return;
    const hasEnded = running && !build?.running;
    running = build?.running ? build : null;
    if (running) {
      timer = window.setTimeout(() => refresh().catch(report), POLL_MS);
      return show(progress(running));
    }
    if (hasEnded) {
      session.dispatchEvent(new Event('tables'));
      return void (await Promise.all([refresh(), session.visit(session.current)]));
    }
    show(cost && invitation(pieces, cost, build?.error));
  }

  /** @param {Child} content */
  function show(content) {
    element.hidden = !content;
    fill(element, content);
  }

  /** @type {(request: Promise<unknown>) => Promise<void>} */
  const afterwards = (request) => request.then(refresh).catch(report);

  /** @type {(pieces: number, cost: string, error?: string | null) => Child} */
  const invitation = (pieces, cost, error) => [
    h('p', {}, `Endgame tables of ${pieces} pieces would settle this. They take ${cost}.`),
    error && h('p', { role: 'alert' }, sentence(error)),
    actions(button('Build the tables', () => afterwards(server.buildTables(pieces)))),
  ];

  /** @type {(build: TableBuild) => Child} */
  const progress = ({ pieces, done }) => [
    h('p', {}, `Building the tables of ${pieces} pieces: ${Math.floor(100 * done)}%.`),
    h('progress', { value: done, 'aria-label': 'Tables built' }),
    actions(button('Stop building', () => afterwards(server.stopTables()))),
  ];

  function look() {
    const pieces = session.standing?.missing_tables ?? null;
    if (pieces === wanted) return;
    wanted = pieces;
    refresh().catch(report);
  }

  // A browser has neither the disk nor the memory for them.
  if (!isStatic) session.addEventListener('standing', look, { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  return element;
}
