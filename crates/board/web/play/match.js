// A game being played: whose turn it is, the programs' moves, the coach, and saving.

import { duration } from '../board/animation.js';
import { Saver } from '../saver.js';
import * as server from '../server.js';
import { Latest, pause } from '../ui/time.js';
import { isCancelled, sentence } from '../ui/toast.js';
import { other, sideName } from '../words.js';

/** A program waits at least this long, so that its move is seen as a move. */
const PACE_MS = { playing: 250, watching: 800 };
/** @type {Seat} */
const HINTER = { kind: 'engine', seconds: 0.6 };

/** Sends `change` whenever there is something new to show. */
export class Match extends EventTarget {
  /** @type {'thinking' | 'checking' | null} */
  busy = null;
  /** The coach's objection to the last move, which holds the game up. @type {ReviewedMove | null} */
  advice = null;
  /** @type {Reply | null} */
  hint = null;
  /** The answer to a declined offer of a draw. */
  refusal = '';
  /** Why a program could not move. */
  failure = '';
  isPaused = false;
  /** How many plies are on the board, while the user looks back. @type {number | null} */
  viewed = null;
  #work = new Latest();
  #hinting = new Latest();

  /**
   * @param {Saved<PlayedGame>} saved
   * @param {Standing} standing
   */
  constructor({ stamp, content }, standing) {
    super();
    this.game = content;
    this.standing = standing;
    this.saver = new Saver(server.games.save, stamp, () => this.game);
    /** @type {Color} */
    this.bottom = this.isPerson('white') && !this.isPerson('red') ? 'white' : 'red';
  }

  /** @param {Saved<PlayedGame>} saved */
  static async open(saved) {
    return new Match(saved, await server.standing(lineOf(saved.content)));
  }

  get diagram() {
    return this.standing.plies.at(-1)?.after ?? this.standing.start;
  }

  /** @param {Color} side */
  isPerson(side) {
    return this.game[side].seat.kind === 'person';
  }

  get isWatched() {
    return !this.isPerson('red') && !this.isPerson('white');
  }

  get awaitsPerson() {
    return !this.game.ending && !this.busy && !this.advice && this.isPerson(this.diagram.turn);
  }

  /** The side that resigns or offers a draw. */
  get person() {
    const { turn } = this.diagram;
    return this.isPerson(turn) ? turn : other(turn);
  }

  /** How many moves would be left after taking back a person's last one, or -1 if there is none. */
  get takeBackTo() {
    const isOwn = (/** @type {Ply} */ { side }, /** @type {number} */ place) =>
      place >= this.game.opening && this.isPerson(side);
    return this.standing.plies.findLastIndex(isOwn);
  }

  /**
   * @param {Ply} ply
   * @param {string | null} [why]
   */
  play(ply, why = null) {
    const before = lineOf(this.game);
    this.game.moves.push({ move: ply.move, why });
    this.#setPlies([...this.standing.plies, ply]);
    const isCoached = this.game.coach && this.isPerson(ply.side);
    this.#advance(isCoached ? (signal) => server.verdict(before, ply.move, signal) : undefined);
  }

  takeBack() {
    const kept = this.takeBackTo;
    if (kept < 0) return;
    this.game.moves.length = kept;
    this.game.ending = this.viewed = null;
    this.#setPlies(this.standing.plies.slice(0, kept));
    this.#advance();
  }

  /** Lets the game go on: when its view opens, after the coach, or after a pause. */
  resume() {
    this.advice = null;
    this.#advance();
  }

  /** Stops all thinking. */
  suspend() {
    this.#work.cancel();
    this.#hinting.cancel();
    this.busy = null;
  }

  togglePause() {
    this.isPaused = !this.isPaused;
    this.resume();
  }

  /** @param {boolean} coach */
  setCoach(coach) {
    this.game.coach = coach;
    this.saver.save();
  }

  async askHint() {
    if (!this.awaitsPerson) return;
    this.hint = await server.reply(lineOf(this.game), HINTER, this.#hinting.restart());
    this.viewed = null;
    this.#changed();
  }

  async offerDraw() {
    const asked = other(this.person);
    const { accepted, reason } = await server.offerDraw(
      lineOf(this.game),
      asked,
      this.#hinting.restart(),
    );
    const { name } = this.game[asked];
    if (accepted) return this.agreeDraw(`${name} accepts, since ${reason}`);
    this.refusal = `${name} declines the draw: ${reason}.`;
    this.#changed();
  }

  agreeDraw(how = 'both players agree') {
    this.#end({ result: '1/2-1/2', reason: `Drawn: ${how}` });
  }

  resign() {
    const loser = this.person;
    const reason = `${sideName(other(loser))} wins: ${sideName(loser)} resigned`;
    this.#end({ result: loser === 'red' ? '0-1' : '1-0', reason });
  }

  /** @param {Ending} ending */
  #end(ending) {
    if (this.game.ending) return;
    this.suspend();
    this.game.ending = ending;
    this.advice = this.hint = null;
    this.saver.save();
    this.#changed();
  }

  /** @param {Ply[]} plies */
  #setPlies(plies) {
    this.standing = { ...this.standing, plies, legal: [], ending: null, known: null };
    this.advice = this.hint = null;
    this.refusal = '';
    this.#hinting.cancel();
    this.saver.save();
  }

  /** @param {(signal: AbortSignal) => Promise<ReviewedMove>} [coach] */
  async #advance(coach) {
    const signal = this.#work.restart();
    this.failure = '';
    this.#setBusy(coach ? 'checking' : null);
    try {
      this.standing = await server.standing(lineOf(this.game), signal);
      if (this.standing.ending) this.#end(this.standing.ending);
      if (this.game.ending) return this.#setBusy(null);
      const judged = await coach?.(signal);
      if (judged?.verdict === 'mistake' || judged?.verdict === 'blunder') this.advice = judged;
      if (this.advice || this.isPaused || this.isPerson(this.diagram.turn))
        return this.#setBusy(null);
      this.#setBusy('thinking');
      await this.#letProgramMove(signal);
    } catch (error) {
      if (isCancelled(error)) return;
      this.failure = sentence(error);
      this.#setBusy(null);
    }
  }

  /** @param {AbortSignal} signal */
  async #letProgramMove(signal) {
    const last = this.standing.plies.at(-1);
    const pace = (last ? duration(last) : 0) + PACE_MS[this.isWatched ? 'watching' : 'playing'];
    const [{ ply, why }] = await Promise.all([
      server.reply(lineOf(this.game), this.game[this.diagram.turn].seat, signal),
      pause(pace),
    ]);
    signal.throwIfAborted();
    this.play(ply, why);
  }

  /** @param {Match['busy']} busy */
  #setBusy(busy) {
    this.busy = busy;
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}

/** @type {(game: PlayedGame) => Line} */
export const lineOf = ({ start, moves }) => ({ start, moves: moves.map(({ move }) => move) });
