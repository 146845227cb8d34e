// A game being played: whose turn it is, the programs' moves, the coach, and saving.

import { duration } from '../board/animation.js';
import { Saver } from '../saver.js';
import * as server from '../server.js';
import { recall, remember } from '../tab.js';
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
  /** What each Take back removed, the latest last, until a move is made. @type {[PlayedMove[], Ply[]][]} */
  takenBack = [];
  /** The lines that each program's reason quotes. They are not saved. @type {WeakMap<PlayedMove, Span[]>} */
  spans = new WeakMap();
  /** The game as it was when the coach last let it go on. @type {string | null} */
  #passed = recall('passed');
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
    return this.diagramAfter(this.standing.plies.length);
  }

  /** @param {number} plies */
  diagramAfter(plies) {
    return this.standing.plies[plies - 1]?.after ?? this.standing.start;
  }

  /** How many plies are on the board. */
  get shown() {
    return this.viewed ?? this.standing.plies.length;
  }

  /** Looks back at the game after so many plies. @param {number} plies */
  view(plies) {
    this.viewed = plies < this.standing.plies.length ? Math.max(0, plies) : null;
    this.#changed();
  }

  /** @param {Color} side */
  isPerson(side) {
    return this.game[side].seat.kind === 'person';
  }

  get isWatched() {
    return !this.isPerson('red') && !this.isPerson('white');
  }

  get awaitsPerson() {
    const isHeld = this.game.ending || this.busy || this.#isUnchecked;
    return !isHeld && this.isPerson(this.diagram.turn);
  }

  /** The side whose turn it is. A move is not over until the coach lets it pass. */
  get turn() {
    return this.#isUnchecked ? other(this.diagram.turn) : this.diagram.turn;
  }

  /** The side that resigns or offers a draw. */
  get person() {
    return this.isPerson(this.turn) ? this.turn : other(this.turn);
  }

  /** Whether the coach has yet to pass the last move. It follows from the game, so it lasts. */
  get #isUnchecked() {
    const { coach, ending, moves, opening } = this.game;
    const isOwnMove = moves.length > opening && this.isPerson(other(this.diagram.turn));
    return coach && !ending && isOwnMove && this.#passed !== JSON.stringify(lineOf(this.game));
  }

  /** How many moves would be left after taking back a person's last one, or -1 if there is none. */
  get takeBackTo() {
    const isOwn = (/** @type {Ply} */ { side }, /** @type {number} */ place) =>
      place >= this.game.opening && this.isPerson(side);
    return this.standing.plies.findLastIndex(isOwn);
  }

  /**
   * @param {Ply} ply
   * @param {Reply} [reply] A program's reason.
   */
  play(ply, reply) {
    if (this.game.ending) return;
    this.takenBack = [];
    this.#passed = null;
    const played = { move: ply.move, why: reply?.why ?? null };
    if (reply) this.spans.set(played, reply.spans);
    this.#setMoves([...this.game.moves, played], [...this.standing.plies, ply]);
    this.resume();
  }

  /** A finished game stays as it is: see `takeBack` in games.js. */
  takeBack() {
    const [kept, { moves }, { plies }] = [this.takeBackTo, this.game, this.standing];
    if (kept < 0 || this.game.ending) return;
    this.takenBack.push([moves.slice(kept), plies.slice(kept)]);
    this.viewed = null;
    this.#setMoves(moves.slice(0, kept), plies.slice(0, kept));
    this.playOn();
  }

  /** Undoes the last Take back. */
  putBack() {
    const [moves, plies] = this.takenBack.pop() ?? [];
    if (!moves || !plies) return;
    this.viewed = null;
    this.#setMoves([...this.game.moves, ...moves], [...this.standing.plies, ...plies]);
    this.resume();
  }

  /** Lets the last move stand, whatever the coach thinks of it. */
  playOn() {
    this.#pass();
    this.resume();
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
    const wasUnchecked = this.#isUnchecked;
    this.game.coach = coach;
    if (!this.game.ending) this.saver.save();
    this.#pass();
    if (wasUnchecked) this.resume();
  }

  /** @type {(side: Color, entrant: Entrant) => void} */
  replacePlayer(side, entrant) {
    this.game[side] = entrant;
    this.saver.save();
    this.resume();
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

  /** @param {Color} loser */
  resign(loser) {
    const reason = `${sideName(other(loser))} wins: ${sideName(loser)} resigned`;
    this.#end({ result: loser === 'red' ? '0-1' : '1-0', reason });
  }

  /** @param {Ending} ending */
  #end(ending) {
    if (this.game.ending) return;
    this.suspend();
    this.game.ending = ending;
    [this.takenBack, this.failure] = [[], ''];
    this.advice = this.hint = null;
    this.saver.save();
    this.#changed();
  }

  #pass() {
    this.advice = null;
    remember('passed', (this.#passed = JSON.stringify(lineOf(this.game))));
  }

  /** @type {(moves: PlayedMove[], plies: Ply[]) => void} */
  #setMoves(moves, plies) {
    this.game.moves = moves;
    this.standing = { ...this.standing, plies, legal: [], ending: null, known: null };
    this.advice = this.hint = null;
    this.refusal = '';
    this.#hinting.cancel();
    this.saver.save();
  }

  /** Lets the game go on as far as it can: after a move, when its view opens, or after a pause. */
  async resume() {
    const signal = this.#work.restart();
    const needsCoach = this.#isUnchecked && !this.advice;
    this.failure = '';
    this.#setBusy(needsCoach ? 'checking' : null);
    try {
      this.standing = await server.standing(lineOf(this.game), signal);
      // The coach comes first, since a move that ends the game may be the worst of it.
      if (needsCoach) await this.#askCoach(signal);
      if (this.standing.ending && !this.advice) this.#end(this.standing.ending);
      if (this.game.ending || this.advice || this.isPaused || this.isPerson(this.diagram.turn))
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
  async #askCoach(signal) {
    const { start, moves } = lineOf(this.game);
    const before = { start, moves: moves.slice(0, -1) };
    const judged = await server.verdict(before, moves[moves.length - 1], signal);
    if (judged.verdict === 'mistake' || judged.verdict === 'blunder') this.advice = judged;
    else this.#pass();
  }

  /** @param {AbortSignal} signal */
  async #letProgramMove(signal) {
    const last = this.standing.plies.at(-1);
    const pace = (last ? duration(last) : 0) + PACE_MS[this.isWatched ? 'watching' : 'playing'];
    const [reply] = await Promise.all([
      server.reply(lineOf(this.game), this.game[this.diagram.turn].seat, signal),
      pause(pace),
    ]);
    signal.throwIfAborted();
    this.play(reply.ply, reply);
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
