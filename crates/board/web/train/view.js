// The view that builds a bot: the small network. Training runs in the service, and this only watches it.

import { isStatic } from '../door.js';
import { YOU, startGame } from '../play/games.js';
import * as server from '../server.js';
import { actions, button, iconButton, submit } from '../ui/buttons.js';
import { confirmed } from '../ui/dialog.js';
import { classes, fill, h } from '../ui/dom.js';
import { field, form } from '../ui/fields.js';
import { sentence } from '../ui/toast.js';
import { counted, percent, savedAt } from '../words.js';
import { charts } from './charts.js';
import { NAME_CHARACTERS, Workshop } from './workshop.js';

const USUAL_GAMES = 1000;
/** The depth that it trains at. */
const DEPTH = 3;
const LASTS = isStatic ? 'while this tab is open' : 'if you close this tab';
const ABOUT = `A small neural network starts from random weights, plays the minimax baseline, and learns from each game. Training goes on ${LASTS}.`;

/** @type {(signal: AbortSignal) => Promise<View>} */
export async function trainView(signal) {
  const workshop = new Workshop();
  await workshop.load();
  const name = h('input', { maxlength: NAME_CHARACTERS, required: true, autocomplete: 'off' });
  const games = h('input', { type: 'number', min: 1, max: 100_000, required: true });
  [name.value, games.valueAsNumber] = [workshop.freeName(), USUAL_GAMES];
  const start = submit('Train a new network');
  const [list, lesson] = [h('ul', { class: 'games' }), h('section', { class: 'panel lesson' })];

  /** @param {Student} student */
  const train = (student) => games.reportValidity() && workshop.train(student, games.valueAsNumber);

  async function trainNew() {
    await train({ new: workshop.distinctName(name.value.trim()) });
    name.value = workshop.freeName();
  }

  function draw() {
    const rows = workshop.models.map((entry) => row(workshop, entry));
    start.disabled = Boolean(workshop.training?.running);
    fill(list, rows.length > 0 ? rows : h('li', { class: 'muted' }, 'None yet.'));
    fill(lesson, progress(workshop, train));
  }

  workshop.addEventListener('change', draw);
  workshop.watch(signal);
  draw();
  const settings = h(
    'section',
    { class: 'card' },
    h('h2', {}, 'Train your own opponent'),
    h('p', { class: 'muted' }, ABOUT),
    form(trainNew, field('Name', name), field('Games', games), start),
  );
  const models = h('section', { class: 'card models' }, h('h2', {}, 'Your networks'), list);
  return { element: h('div', { class: 'train' }, settings, lesson, models) };
}

/** @type {(workshop: Workshop, entry: Entry<ModelCard>) => HTMLElement} */
function row(workshop, entry) {
  const [card, { id, error }] = [workshop.cardOf(entry), entry];
  const { games = 0, score = 0 } = card?.history.at(-1) ?? {};
  const called = card?.name ?? 'an unreadable model';
  const details = error
    ? sentence(error)
    : `${counted(games, 'game')} · score ${percent(score)} · ${savedAt(entry.saved)}`;
  const text = [h('b', {}, card?.name), h('small', { class: error && 'problem' }, details)];
  const state = { 'data-key': id, 'aria-current': id === workshop.selected, disabled: !card };
  const attributes = { type: 'button', ...state, onclick: () => workshop.select(id) };
  const removes = iconButton('trash', `Delete ${called}`, () => remove(workshop, id, called));
  removes.dataset.key = `delete ${id}`;
  return h('li', {}, h('button', attributes, h('span', { class: 'grow' }, text)), removes);
}

/** @type {(workshop: Workshop, id: Id, called: string) => Promise<void>} */
async function remove(workshop, id, called) {
  const isStranded = (/** @type {Entry<GameSummary>} */ { summary }) =>
    summary?.result === '*' && summary.models.includes(id);
  const stranded = (await server.games.list()).filter(isStranded).length;
  const warning = `It plays in ${counted(stranded, 'unfinished game')}, where you would have to choose another player.`;
  const question = `Delete ${called} for good? ${stranded > 0 ? warning : ''}`;
  if (await confirmed(question.trim(), 'Delete')) await workshop.remove(id);
}

/** The selected network. @type {(workshop: Workshop, train: (student: Student) => unknown) => Child} */
function progress(workshop, train) {
  const { models, selected, training } = workshop;
  const entry = models.find(({ id }) => id === selected);
  const [card, run] = [entry && workshop.cardOf(entry), workshop.runOf(selected)];
  const played = card?.history.at(-1)?.games ?? 0;
  const lastGame = (run ? played - run.done + run.games : played) || USUAL_GAMES;
  const plots = h('div', { class: 'plots' }, charts(card?.history ?? [], lastGame));
  if (!entry || !card) {
    return [h('h2', { class: 'heading' }, 'Your network’s progress will appear here'), plots];
  }

  const seat = /** @type {const} */ ({ kind: 'mlp', depth: DEPTH, model: entry.id });
  const play = () => startGame({ red: YOU, white: { name: card.name, seat }, coach: false });
  const error = training?.model === selected && training?.error;
  const status = run
    ? `Training: game ${run.done} of ${run.games}`
    : `Saved after ${counted(played, 'game')}`;
  const look = classes(error && 'problem', run && 'busy');
  const details = h('small', { class: look }, error ? sentence(error) : status);
  // Training ends by itself, so Stop has a place that no other button takes.
  const buttons = actions(
    button('Stop', () => workshop.stop(), { icon: 'pause', disabled: !run }),
    button('Train it more', () => train({ saved: entry.id }), { disabled: training?.running }),
    button('Play against it', play, { icon: 'play', look: 'primary', disabled: Boolean(run) }),
  );
  const title = h('div', { class: 'grow' }, h('h2', {}, card.name), details);
  return [h('div', { class: 'heading' }, title, buttons), plots];
}
