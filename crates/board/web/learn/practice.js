// One lesson in progress: the tries, the replies, the hints and the grade. It draws nothing.

import { duration } from '../board/animation.js';
import * as server from '../server.js';
import { Latest, pause } from '../ui/time.js';

const REPLY_MS = 350;
const REFUTATION_MS = 700;
/** A refutation is played out for at most so many plies, and then through any jumps. */
const REFUTATION_PLIES = 9;

/** @type {(task: Task, moves: string[]) => Line} */
const lineOf = ({ start, history }, moves) => ({ start, moves: [...history, ...moves] });

/**
 * Sends `change` whenever there is something new to draw, `graded` once when the grade is settled,
 * and `solved` at the end.
 */
export class Practice extends EventTarget {
  /** @type {'turn' | 'busy' | 'wrong' | 'solved'} */
  phase = 'turn';
  /** @type {Grade} */
  grade = 'solved';
  /** What was said of the last try. @type {Pick<Ruling, 'mark' | 'text'> | null} */
  ruling = null;
  /** The hints given for this turn, and how many there are. @type {{ given: Hint[], all: number } | null} */
  hints = null;
  #isGraded = false;
  #work = new Latest();

  /**
   * Opens a lesson after some moves of both sides, or at its start if they no longer fit it.
   * @type {(lesson: Lesson, moves: string[], signal: AbortSignal) => Promise<Practice>}
   */
  static async open(lesson, moves, signal) {
    const task = await server.learn.task(lesson, signal);
    const hints = moves.length > 0 && server.learn.hints(lesson, moves, signal).catch(() => null);
    const standing = await server.standing(lineOf(task, (await hints) ? moves : []), signal);
    const practice = new Practice(lesson, task, standing);
    signal.addEventListener('abort', () => practice.#work.cancel());
    return practice;
  }

  /**
   * @param {Lesson} lesson
   * @param {Task} task
   * @param {Standing} standing
   */
  constructor(lesson, task, { start, plies, legal }) {
    super();
    this.lesson = lesson;
    this.task = task;
    this.start = start;
    /** The task's history, the moves that stand, and then any wrong try with its refutation. */
    this.plies = plies;
    /** How many of them come before the question. */
    this.first = task.history.length;
    /** How many of them stand. */
    this.kept = plies.length;
    /** How many of them are on the board. */
    this.shown = plies.length;
    /** The position of the question. */
    this.posed = plies[this.first - 1]?.after ?? start;
    /** The pupil's moves after those that stand. */
    this.legal = legal;
  }

  /** Those that stand since the question. */
  get moves() {
    return this.plies.slice(this.first, this.kept).map(({ move }) => move);
  }

  get line() {
    return lineOf(this.task, this.moves);
  }

  /** @param {Ply} ply */
  async attempt(ply) {
    const [signal, { moves }] = [this.#work.restart(), this];
    this.plies = [...this.plies.slice(0, this.kept), ply];
    this.#set({ phase: 'busy', shown: this.kept + 1, ruling: null });
    const judged = this.#judge(moves, ply, signal).catch((error) => {
      if (!signal.aborted) this.tryAgain();
      throw error;
    });
    const [{ ruling, plies, legal }] = await Promise.all([
      judged,
      pause(duration(ply) + REPLY_MS, signal),
    ]);
    if (ruling.mark === 'wrong') return this.#refute(ruling, plies, signal);
    const phase = ruling.mark === 'solved' ? 'solved' : 'turn';
    this.#set({
      phase,
      ruling,
      plies,
      legal,
      kept: plies.length,
      shown: plies.length,
      hints: null,
    });
    if (phase === 'solved') this.#finish();
  }

  /** Answers a task that asks for a square. @param {number} square */
  point(square) {
    if (this.phase === 'solved') return;
    if (square !== this.task.find) {
      return this.#set({ ruling: { mark: 'wrong', text: `That is square ${square}.` } });
    }
    this.#set({ phase: 'solved', ruling: { mark: 'solved', text: `That is square ${square}.` } });
    this.#finish();
  }

  /** Takes a wrong try off the board. */
  tryAgain() {
    this.#work.cancel();
    this.#set({ phase: 'turn', plies: this.plies.slice(0, this.kept), shown: this.kept });
  }

  /** Goes back to an earlier turn of the pupil's. @param {number} kept */
  async takeBackTo(kept) {
    const line = lineOf(this.task, this.moves.slice(0, kept - this.first));
    const signal = this.#work.restart();
    this.#set({ phase: 'busy' });
    const { plies, legal } = await server.standing(line, signal);

    this.#set({ phase: 'turn', plies, legal, kept, shown: kept, ruling: null, hints: null });
  }

  /** Starts again, with a clean slate. */
  restart() {
    this.grade = 'solved';
    return this.takeBackTo(this.first);
  }

  /** Gives the next hint. The last one shows the move, and so fails the lesson. */
  async hint() {
    if (this.phase === 'wrong') this.tryAgain();
    if (this.phase !== 'turn' || this.task.find) return;
    const all = await server.learn.hints(this.lesson, this.moves, this.#work.restart());
    const given = all.slice(0, (this.hints?.given.length ?? 0) + 1);
    if (given.length === all.length) this.#fail();
    else if (this.grade === 'solved') this.grade = 'helped';
    this.#set({ hints: { given, all: all.length }, shown: this.kept, ruling: null });
  }

  /** Plays the rest of the solution. */
  async reveal() {
    this.tryAgain();
    this.#fail();
    while (this.phase === 'turn') {
      const signal = this.#work.restart();
      const [hints] = await Promise.all([
        server.learn.hints(this.lesson, this.moves, signal),
        pause(REFUTATION_MS, signal),
      ]);
      const ply = this.plyOf(hints[hints.length - 1]);
      if (!ply) return;
      await this.attempt(ply);
    }
  }

  /** The move that a last hint shows. @param {Hint} hint */
  plyOf({ squares }) {
    return this.legal.find(({ path }) => path.join() === squares.join());
  }

  /** Steps through the moves on the board. @param {number} shown */
  view(shown) {
    if (this.phase === 'busy') return;
    this.#work.cancel();
    this.#set({ shown: Math.max(0, Math.min(shown, this.plies.length)) });
  }

  /** @type {(moves: string[], ply: Ply, signal: AbortSignal) => Promise<Standing & { ruling: Ruling }>} */
  async #judge(moves, { move }, signal) {
    const ruling = await server.learn.judge(this.lesson, moves, move, signal);
    const line = lineOf(this.task, [...moves, move, ...ruling.line]);
    return { ruling, ...(await server.standing(line, signal)) };
  }

  /** @type {(ruling: Ruling, all: Ply[], signal: AbortSignal) => Promise<void>} */
  async #refute(ruling, all, signal) {
    const cut = all.findIndex(
      (ply, place) => place > this.kept + REFUTATION_PLIES && ply.captured.length === 0,
    );
    const plies = cut < 0 ? all : all.slice(0, cut);
    this.#fail();
    this.#set({ phase: 'wrong', ruling, plies });
    await pause(REFUTATION_MS, signal);
    // With nothing more to see, the pupil need not ask for the next try.
    if (this.shown === plies.length) return this.tryAgain();
    while (this.shown < plies.length) {
      this.#set({ shown: this.shown + 1 });
      await pause(duration(plies[this.shown - 1]) + REFUTATION_MS, signal);
    }
  }

  #fail() {
    this.grade = 'failed';
    this.#settleGrade();
  }

  #finish() {
    this.#settleGrade();
    this.dispatchEvent(new Event('solved'));
  }

  #settleGrade() {
    if (!this.#isGraded) this.dispatchEvent(new Event('graded'));
    this.#isGraded = true;
  }

  /** @param {Partial<Practice>} changes */
  #set(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event('change'));
  }
}
