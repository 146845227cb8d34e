// The user's networks and the run of training, as the service last told of them. It draws nothing.

import * as server from '../server.js';
import { pause } from '../ui/time.js';

const POLL_MS = { running: 200, idle: 2000 };
export const NAME_CHARACTERS = 60;

/** Sends `change` whenever there is something new to draw. */
export class Workshop extends EventTarget {
  /** @type {Training | null} */
  training = null;
  /** @type {Entry<ModelCard>[]} */
  models = [];
  /** @type {Id | undefined} */
  selected;

  /** @param {Id | undefined} id */
  select(id) {
    this.selected = this.models.some((model) => model.id === id) ? id : this.models[0]?.id;
    this.dispatchEvent(new Event('change'));
  }

  /** The run that is training a network now. @param {Id | undefined} id */
  runOf(id) {
    return this.training?.running && this.training.model === id ? this.training : null;
  }

  /** @param {Entry<ModelCard>} entry */
  cardOf({ id, summary }) {
    return this.runOf(id)?.card ?? summary;
  }

  /** @type {(student: Student, games: number) => Promise<void>} */
  async train(student, games) {
    const started = await server.train({ games, student });
    await this.#learn(started, started.model);
  }

  async stop() {
    await this.#learn(await server.stopTraining());
  }

  /** @param {Id} id */
  async remove(id) {
    await server.models.remove(id);
    await this.#learn(await server.training());
  }

  async load() {
    const training = await server.training();
    await this.#learn(training, training?.model);
  }

  /** @param {AbortSignal} signal */
  async watch(signal) {
    for (let waited = 0; ;) {
      await pause(POLL_MS.running, signal);
      waited += POLL_MS.running;
      if (document.hidden || (!this.training?.running && waited < POLL_MS.idle)) continue;
      waited = 0;
      const [before, latest] = [this.training, await server.training()];
      // What the user did meanwhile is newer than this answer.
      if (this.training !== before) continue;
      if (latest?.running !== before?.running || latest?.model !== before?.model) {
        await this.#learn(latest);
      } else if (latest?.running) {
        this.training = latest;
        this.select(this.selected);
      }
    }
  }

  /** A name, numbered if another network has it. @param {string} wanted */
  distinctName(wanted) {
    let name = wanted;
    for (let number = 2; this.#isTaken(name); number++) {
      const suffix = ` (${number})`;
      name = [...wanted].slice(0, NAME_CHARACTERS - suffix.length).join('') + suffix;
    }
    return name;
  }

  freeName() {
    let number = this.models.length + 1;
    while (this.#isTaken(`Network ${number}`)) number++;
    return `Network ${number}`;
  }

  /** @param {string} name */
  #isTaken(name) {
    return this.models.some(({ summary }) => summary?.name === name);
  }

  /** @type {(training: Training | null, select?: Id) => Promise<void>} */
  async #learn(training, select) {
    this.models = await server.models.list();
    this.training = training;
    this.select(select ?? this.selected);
  }
}
