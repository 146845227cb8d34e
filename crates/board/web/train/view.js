// The view that builds a bot: the small network. Training runs in the service, and this only watches it.

import { isStatic } from '../door.js';
import { YOU, startGame } from '../play/games.js';
import * as server from '../server.js';
import { actions, button, iconButton, submit } from '../ui/buttons.js';
import { confirmed } from '../ui/dialog.js';
import { classes, fill, h } from '../ui/dom.js';
import { field, form } from '../ui/fields.js';
import { pause } from '../ui/time.js';
import { sentence } from '../ui/toast.js';
import { counted, percent, savedAt } from '../words.js';
import { charts } from './charts.js';

const POLL_MS = { running: 200, idle: 2000 };
const USUAL_GAMES = 1000;
const NAME_CHARACTERS = 60;
/** The depth that it trains at. */
const DEPTH = 3;
const LASTS = isStatic ? 'while this tab is open' : 'if you close this tab';
const ABOUT = `A small neural network starts from random weights, plays the minimax baseline, and learns from each game. Training goes on ${LASTS}.`;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
export async function trainView(signal) {
  let [training, models] = await Promise.all([server.training(), server.models.list()]);
  let selected = training?.model ?? models[0]?.id;

  const name = h('input', {
    maxlength: NAME_CHARACTERS,
    required: true,
    autocomplete: 'off',
    value: freeName(models),
  });
  const games = h('input', {
    type: 'number',
    min: 1,
    max: 100_000,
    required: true,
    value: USUAL_GAMES,
  });
  const start = submit('Train a new network');
  const list = h('ul', { class: 'games' });
  const [heading, plots] = [h('div', { class: 'heading' }), h('div', { class: 'plots' })];

  /** @param {Student} student */
  async function train(student) {
    if (!games.reportValidity()) return;
    if ('new' in student) student = { new: distinctName(student.new.trim(), models) };
    const started = await server.train({ games: games.valueAsNumber, student });
    selected = started.model;
    await refresh(started);
    if ('new' in student) name.value = freeName(models);
  }

  /** @param {Training | null} latest */
  async function refresh(latest, hasListChanged = true) {
    if (hasListChanged) models = await server.models.list();
    training = latest;
    if (!models.some(({ id }) => id === selected)) selected = models[0]?.id;
    draw();
  }

  /** @type {(id: Id, name: string) => Promise<void>} */
  async function remove(id, called) {
    const isStranded = (/** @type {Entry<GameSummary>} */ { summary }) =>
      summary?.result === '*' && summary.models.includes(id);
    const stranded = (await server.games.list()).filter(isStranded).length;
    const warning = `It plays in ${counted(stranded, 'unfinished game')}, where you would have to choose another player.`;
    const question = `Delete ${called} for good? ${stranded > 0 ? warning : ''}`;
    if (!(await confirmed(question.trim(), 'Delete'))) return;
    await server.models.remove(id);
    await refresh(await server.training());
  }

  /** @param {Entry<ModelCard>} entry */
  const cardOf = ({ id, summary }) =>
    training?.running && training.model === id ? training.card : summary;

  /** @param {Entry<ModelCard>} entry */
  function row(entry) {
    const [card, { id, error }] = [cardOf(entry), entry];
    const { games: played = 0, score = 0 } = card?.history.at(-1) ?? {};
    const called = card?.name ?? 'an unreadable model';
    const onclick = () => ((selected = id), draw());
    const details = error
      ? sentence(error)
      : `${counted(played, 'game')} · score ${percent(score)} · ${savedAt(entry.saved)}`;
    const removes = iconButton('trash', `Delete ${called}`, () => remove(id, called));
    removes.dataset.key = `delete ${id}`;
    return h(
      'li',
      {},
      h(
        'button',
        {
          type: 'button',
          'data-key': id,
          'aria-current': id === selected,
          disabled: !card,
          onclick,
        },
        h(
          'span',
          { class: 'grow' },
          h('b', {}, card?.name),
          h('small', { class: classes(error && 'problem') }, details),
        ),
      ),
      removes,
    );
  }

  function draw() {
    const entry = models.find(({ id }) => id === selected);
    const card = entry && cardOf(entry);
    const run = training?.running && training.model === selected ? training : null;
    const played = card?.history.at(-1)?.games ?? 0;
    start.disabled = Boolean(training?.running);
    fill(list, models.length > 0 ? models.map(row) : h('li', { class: 'muted' }, 'None yet.'));
    fill(
      plots,
      charts(card?.history ?? [], (run ? played - run.done + run.games : played) || USUAL_GAMES),
    );
    if (!entry || !card)
      return fill(heading, h('h2', {}, 'Your network’s progress will appear here'));

    const seat = /** @type {const} */ ({ kind: 'mlp', depth: DEPTH, model: entry.id });
    const play = () => startGame({ red: YOU, white: { name: card.name, seat }, coach: false });
    const status = run
      ? `Training: game ${run.done} of ${run.games}`
      : `Saved after ${counted(played, 'game')}`;
    const error = training?.model === selected && training?.error;
    fill(
      heading,
      h(
        'div',
        { class: 'grow' },
        h('h2', {}, card.name),
        error
          ? h('small', { class: 'problem' }, sentence(error))
          : h('small', { class: classes(run && 'busy') }, status),
      ),
      run
        ? actions(
            button('Stop', async () => refresh(await server.stopTraining()), {
              icon: 'pause',
              look: 'primary',
            }),
          )
        : actions(
            button('Train it more', () => train({ saved: entry.id }), { disabled: start.disabled }),
            button('Play against it', play, { icon: 'play', look: 'primary' }),
          ),
    );
  }

  async function watch() {
    for (let waited = 0; ;) {
      await pause(POLL_MS.running, signal);
      waited += POLL_MS.running;
      if (document.hidden || (!training?.running && waited < POLL_MS.idle)) continue;
      waited = 0;
      const [before, latest] = [training, await server.training()];
      // What the user did meanwhile is newer than this answer.
      if (training !== before) continue;
      const hasListChanged = latest?.running !== before?.running || latest?.model !== before?.model;
      if (latest?.running || hasListChanged) await refresh(latest, hasListChanged);
    }
  }

  draw();
  watch();
  const settings = form(
    () => train({ new: name.value }),
    field('Name', name),
    field('Games', games),
    start,
  );
  return {
    element: h(
      'div',
      { class: 'train' },
      h(
        'section',
        { class: 'card' },
        h('h2', {}, 'Train your own opponent'),
        h('p', { class: 'muted' }, ABOUT),
        settings,
      ),
      h('section', { class: 'panel lesson' }, heading, plots),
      h('section', { class: 'card models' }, h('h2', {}, 'Your networks'), list),
    ),
  };
}

/** A name, numbered if another network has it. @type {(wanted: string, models: Entry<ModelCard>[]) => string} */
function distinctName(wanted, models) {
  let name = wanted;
  for (let number = 2; models.some(({ summary }) => summary?.name === name); number++) {
    name = `${[...wanted].slice(0, NAME_CHARACTERS - ` (${number})`.length).join('')} (${number})`;
  }
  return name;
}

/** @param {Entry<ModelCard>[]} models */
function freeName(models) {
  for (let number = models.length + 1; ; number++) {
    const name = `Network ${number}`;
    if (!models.some(({ summary }) => summary?.name === name)) return name;
  }
}
