// The explorer: each move of the position on the board, with its outlook, games and results.

import * as server from '../server.js';
import { recall, remember } from '../tab.js';
import { button } from '../ui/buttons.js';
import { fill, h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { Latest } from '../ui/time.js';
import { isCancelled, report, sentence } from '../ui/toast.js';
import { showCollections } from './collections.js';
import { gameRows } from './games.js';
import { moveTable } from './moves.js';
import { showPreparation } from './prepare.js';
import { chooseSource, chosenSource, explorerNews, sourceOf } from './source.js';

/**
 * The panel, and the button that shows and hides it.
 * @param {import('../study/view.js').Stage} stage
 * @param {AbortSignal} visit
 */
export function explorerPanel(stage, visit) {
  const { session } = stage;
  const asking = new Latest();
  /** The position that is shown, or on its way. @type {import('../study/tree.js').Branch | null} */
  let subject = null;

  const sources = h('div', { class: 'grow' });
  const body = h('div', { class: 'explorer-body', tabindex: -1 });
  const element = h(
    'section',
    { class: 'panel explorer', 'aria-label': 'Explorer' },
    h(
      'div',
      { class: 'heading' },
      sources,
      button('Collections', showCollections, { look: 'quiet' }),
      button('Prepare', () => showPreparation(session.lineTo()), { look: 'quiet' }),
    ),
    body,
  );
  const toggle = button('Explorer', () => (remember('explorer', !recall('explorer')), refresh()), {
    icon: 'book',
    look: 'quiet',
  });
  toggle.classList.add('explores');

  async function drawSources() {
    // The masters' games need no storage.
    const all = await server.collections.list().catch((error) => (report(error), []));
    const kept = all.flatMap(({ id, summary }) =>
      summary ? [/** @type {[string, string]} */ ([id, summary.name])] : [],
    );
    const options = [...Object.entries({ masters: 'Masters', played: 'Played here' }), ...kept];
    if (!options.some(([name]) => name === chosenSource())) remember('explored', null);
    const list = select(options, chosenSource(), chooseSource);
    list.setAttribute('aria-label', (list.dataset.key = 'Games to count'));
    fill(sources, list);
  }

  async function refresh() {
    if (recall('explorer')) await drawSources();
    subject = null;
    draw();
    if (!element.hidden) element.parentElement?.scrollTo(0, 0);
  }

  async function explore() {
    const [signal, branch, source] = [asking.restart(), session.current, sourceOf(chosenSource())];
    const ask = (skip = 0) => server.explore(session.lineTo(branch), source, skip, signal);
    body.setAttribute('aria-busy', 'true');
    /** @type {Child} */
    let shown;
    try {
      const found = await ask();
      shown = [moveTable(stage, branch, found), gameRows(source, found, ask)];
    } catch (error) {
      if (isCancelled(error)) return;
      shown = h('p', { class: 'part problem' }, sentence(error));
    }
    const hadFocus = body.contains(document.activeElement);
    fill(body, shown);
    body.setAttribute('aria-busy', 'false');
    body.scrollTo(0, 0);
    // The keyboard goes on down the line from the first move.
    if (hadFocus) (body.querySelector('button') ?? body).focus({ preventScroll: true });
    stage.board.point(null);
  }

  function draw() {
    toggle.setAttribute('aria-pressed', String(Boolean(recall('explorer'))));
    element.hidden = Boolean(session.detour) || !recall('explorer');
    if (element.hidden || !sources.firstChild || subject === session.current) return;
    subject = session.current;
    explore();
  }

  explorerNews.addEventListener('change', refresh, { signal: visit });
  visit.addEventListener('abort', () => asking.cancel());
  refresh();
  return { element, toggle, draw };
}
