// Seeded random actions, with the files on disk held against a simple model after each one.
// KINGMOOT_SEEDS=20 tries more sequences.

import {
  START,
  board,
  enter,
  moves,
  myTurn,
  newGame,
  openText,
  press,
  saveMark,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

const SEEDS = Array.from(
  { length: Number(process.env.KINGMOOT_SEEDS ?? 1) },
  (_, seed) => seed + 1,
);
const SET_UP = 'W:W21,22,23,24:B1,2,3,4';

/** @typedef {Record<string, [weight: number, action: () => Promise<unknown>]>} Actions */
/** @typedef {{ game: string[], notes: Record<string, string> }} StudyModel */
/** @typedef {{ study: StudyModel, from: string[], to: string[] }} Step */
/** @typedef {{ start: string, moves: string[], isOver: boolean }} GameModel */

/** @type {(seed: number) => { below(count: number): number, pick(items: string[]): string }} */
function chance(seed) {
  const below = (/** @type {number} */ count) => (seed = (seed * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}

/**
 * Does each action as often as its weight, in a random order. One that returns false was not possible.
 * @type {(random: ReturnType<chance>, weighted: Actions, check: () => Promise<void>) => Promise<void>}
 */
async function shuffle(random, weighted, check) {
  const deck = Object.entries(weighted).flatMap(([name, [weight, action]]) =>
    Array(weight).fill([name, action]),
  );
  while (deck.length > 0) {
    const [[name, action]] = deck.splice(random.below(deck.length), 1);
    await test.step(name, async () => (await action()) === false || (await check()));
  }
}

/** @type {(server: import('./server.js').Server, start: string, played: string[]) => Promise<string[]>} */
async function legalMoves(server, start, played) {
  /** @type {Standing} */
  const { legal } = await server.post('position', { start, moves: played });
  return legal.map(({ move }) => move);
}

/**
 * A study as its main line, and the mark and comment after every sequence of moves in it.
 * @type {(study: Study) => StudyModel}
 */
function studyModel({ comments, moves }) {
  /** @type {[string[], StudyModel['notes'], string[]]} */
  const [paths, notes, game] = [[], { '': `|${comments.join('')}` }, []];
  let last = /** @type {number | null} */ (null);
  moves.forEach(({ parent, move, marks, comments }, place) => {
    paths.push(parent === null ? move : `${paths[parent]} ${move}`);
    notes[paths[place]] ??= `${marks}|${comments.join('')}`;
    if (parent !== last) return;
    game.push(move);
    last = place;
  });
  return { game, notes };
}

for (const seed of SEEDS) {
  test(`a study loses nothing, with seed ${seed}`, async ({ page, context, server, isStatic }) => {
    test.slow();
    const random = chance(seed);
    await visit(page, 'Review');
    await openText(page, '1. 11-15 23-19 2. 8-11 (2. 9-14 22-17) 22-17 *');
    await page.getByLabel('Comment on this position').fill('first');
    await expect(saveMark(page)).toHaveText('Saved');

    const id = () => new URL(page.url()).hash.split('/')[2];
    const saved = async (/** @type {string} */ id) =>
      studyModel((await server.get(`studies/${id}`)).content);
    let study = await saved(id());
    /** @type {[string[], Step[], Step[], number]} */
    let [place, done, undone, words] = [[], [], [], 0];
    /** What other tabs have saved, by id. */
    const others = new Map();
    /** The sequences that end in the first move of an engine's line. */
    const engines = new Set();

    const key = (path = place) => path.join(' ');
    const isInGame = () => place.every((move, ply) => study.game[ply] === move);
    const isAfter = (/** @type {string} */ path) => path === key() || path.startsWith(`${key()} `);
    /** @param {() => unknown} change */
    function edit(change) {
      const before = { study: structuredClone(study), from: place };
      change();
      done.push({ ...before, to: place });
      undone = [];
    }
    async function reload() {
      await page.reload();
      [done, undone] = [[], []];
    }
    async function comment() {
      // No text lies within another, so that each is an edit of its own.
      const text = `${++words} note ${words}.`;
      const [mark] = study.notes[key()].split('|');
      await page.getByLabel('Comment on this position').fill(text);
      await page.keyboard.press('Escape');
      edit(() => (study.notes[key()] = `${mark}|${text}`));
    }
    /** The page chooses how the game goes on after these moves, but never by the engine's. @param {string[]} path */
    async function gameGoesOnFrom(path) {
      await expect(saveMark(page)).toContainText('Saved');
      const { game } = await saved(id());
      expect(game.slice(0, path.length)).toEqual(path);
      const added = game.map((_, ply) => key(game.slice(0, ply + 1))).slice(path.length);
      expect(added.filter((each) => engines.has(each))).toEqual([]);
      study.game = game;
    }
    /** @type {(from: Step[], to: Step[], where: 'from' | 'to', keys: string) => Promise<unknown>} */
    async function travel(from, to, where, keys) {
      const step = from.pop();
      if (!step) return false;
      await page.keyboard.press(keys);
      to.push({ ...step, study });
      [study, place] = [step.study, step[where]];
    }

    /** @type {Actions} */
    const actions = {
      move: [
        12,
        async () => {
          const move = random.pick((await legalMoves(server, START, place)).slice(0, 3));
          await enter(page, move);
          const next = [...place, move];
          if (key(next) in study.notes) return void (place = next);
          const isEnd =
            key() === key(study.game) &&
            !Object.keys(study.notes).some((path) => path !== key() && isAfter(path));
          edit(() => {
            if (isEnd || study.game.length === 0) study.game = next;
            study.notes[key((place = next))] = '|';
            engines.delete(key());
          });
        },
      ],
      back: [6, () => page.keyboard.press('ArrowLeft').then(() => (place = place.slice(0, -1)))],
      'end of the game': [
        3,
        async () => {
          if (study.game.length === 0) return false;
          await moves(page).last().click();
          place = study.game;
        },
      ],
      comment: [3, comment],
      reload: [2, reload],
      mark: [
        3,
        async () => {
          if (place.length === 0) return false;
          await press(page, 'Good move');
          const [mark, text] = study.notes[key()].split('|');
          edit(() => (study.notes[key()] = `${mark ? '' : 1}|${text}`));
        },
      ],
      'engine’s line': [
        5,
        async () => {
          if (study.game.length === 0) return false;
          const line = [...place];
          while (line.length < place.length + 3)
            line.push(random.pick(await legalMoves(server, START, line)));
          await page.evaluate(async (more) => {
            const { session } = (await import(String(new URL('desk.js', document.scripts[0].src))))
              .desk;
            await session.playLine(session.current, more);
          }, line.slice(place.length));
          const added = line
            .map((_, ply) => key(line.slice(0, ply + 1)))
            .filter((path) => !(path in study.notes));
          if (added.length > 0) edit(() => added.forEach((path) => (study.notes[path] = '|')));
          engines.add(added[0]);
          place = line.slice(0, place.length + 1);
        },
      ],
      delete: [
        4,
        async () => {
          if (place.length < 2) return false;
          const wasInGame = isInGame();
          await page.getByRole('button', { name: 'Delete from here' }).dblclick();
          if (await page.getByRole('dialog').count()) await press(page, 'Delete');
          edit(() => {
            for (const path of Object.keys(study.notes).filter(isAfter)) delete study.notes[path];
            place = place.slice(0, -1);
          });
          await isAtPlace();
          if (wasInGame) await gameGoesOnFrom(place);
        },
      ],
      promote: [
        3,
        async () => {
          if (isInGame()) return false;
          await press(page, 'Make this the main line');
          edit(() => {});
          await gameGoesOnFrom(place);
          place.forEach((_, ply) => engines.delete(key(place.slice(0, ply + 1))));
        },
      ],
      undo: [8, () => travel(done, undone, 'from', 'Control+z')],
      redo: [5, () => travel(undone, done, 'to', 'Control+y')],
      'reload elsewhere': [
        1,
        async () => {
          await visit(page, 'Build a bot');
          await reload();
          await visit(page, 'Review');
        },
      ],
      'edit while the server is away': [
        1,
        async () => {
          await reload();
          await myTurn(page);
          await server.stop();
          const text = `${++words} away ${words}.`;
          await page.getByLabel('Comment on this position').fill(text);
          await page.keyboard.press('Escape');
          edit(() => (study.notes[key()] = `${study.notes[key()].split('|')[0]}|${text}`));
          // The site needs its host only to load.
          await expect(saveMark(page)).toHaveText(isStatic ? /^Saved/ : 'Not saved');
          await server.restart();
        },
      ],
      'second tab': [
        1,
        async () => {
          const [tab, shared, theirs] = [await context.newPage(), id(), structuredClone(study)];
          await comment();
          await expect(saveMark(page)).toContainText('Saved');
          await tab.goto(page.url());
          await tab.getByLabel('Comment on this position').fill('theirs');
          await expect(saveMark(tab)).toHaveText('Saved');
          await tab.close();
          others.set(shared, { ...theirs, notes: { ...study.notes, '': '|theirs' } });
          await comment();
          await expect(saveMark(page)).toHaveText('Saved as a copy');
        },
      ],
    };

    async function isAtPlace() {
      const { start, plies } = await server.post('position', { start: START, moves: place });
      await expect(board(page)).toHaveAttribute('data-fen', (plies.at(-1)?.after ?? start).fen);
    }

    await reload();
    await shuffle(random, actions, async () => {
      await isAtPlace();
      await expect(saveMark(page)).toContainText('Saved');
      expect(await saved(id())).toEqual(study);
      await expect(moves(page)).toHaveText(study.game.map((move) => new RegExp(`^${move}!?$`)));
      for (const [id, theirs] of others) expect(await saved(id)).toEqual(theirs);
    });
    expect(await server.get('studies')).toHaveLength(1 + others.size);
  });

  test(`played games lose nothing, with seed ${seed}`, async ({ page, context, server }) => {
    test.slow();
    const random = chance(seed);
    await newGame(page, {});
    /** @type {GameModel} */
    let game = { start: START, moves: [], isOver: false };
    /** The games left behind, which must never change. @type {GameModel[]} */
    const kept = [];
    /** @type {string[][]} */
    let takenBack = [];

    /** @param {GameModel} game */
    const written = ({ start, moves, isOver }) => `${start === SET_UP} ${moves} ${isOver}`;
    async function move(tab = page) {
      const played = random.pick(await legalMoves(server, game.start, game.moves));
      await enter(tab, played);
      return [...game.moves, played];
    }
    /** @param {string} [fen] */
    async function begin(fen) {
      await expect(saveMark(page)).toContainText('Saved');
      await newGame(page, { fen });
      if (game.moves.length > 0 || game.isOver || game.start === SET_UP) kept.push(game);
      [game, takenBack] = [{ start: fen ?? START, moves: [], isOver: false }, []];
    }
    async function play() {
      if (game.isOver) await begin();
      [game.moves, takenBack] = [await move(), []];
    }
    async function takeBack() {
      if (game.moves.length === 0) return false;
      await page.keyboard.press('u');
      if (game.isOver) kept.push(game);
      takenBack.push(game.moves);
      game = { ...game, moves: game.moves.slice(0, -1), isOver: false };
    }
    async function resign() {
      if (game.isOver) return false;
      await press(page, 'Resign');
      await press(page, 'Resign');
      await expect(page.locator('.result')).toBeVisible();
      [game.isOver, takenBack] = [true, []];
    }

    /** @type {Actions} */
    const actions = {
      move: [10, play],
      'take back': [4, takeBack],
      'undo the take-back': [
        4,
        async () => {
          if (takenBack.length === 0 && (await takeBack()) === false) return false;
          await press(page, 'Undo the take-back');
          game.moves = takenBack.pop() ?? [];
        },
      ],
      resign: [1, resign],
      'resign and take back': [2, () => resign().then(takeBack)],
      'new game': [1, () => begin()],
      'new game from a set-up': [1, () => begin(SET_UP)],
      'set-up with no move': [1, () => begin(SET_UP).then(() => begin())],
      reload: [2, () => page.reload().then(() => (takenBack = []))],
      restart: [1, () => server.stop().then(() => server.restart())],
      'second tab': [
        1,
        async () => {
          await play();
          await expect(saveMark(page)).toContainText('Saved');
          const tab = await context.newPage();
          await tab.goto(page.url());
          kept.push({ ...game, moves: await move(tab) });
          await expect(saveMark(tab)).toHaveText('Saved');
          await tab.close();
          await play();
          await expect(saveMark(page)).toHaveText('Saved as a copy');
        },
      ],
    };

    await shuffle(random, actions, async () => {
      await expect(moves(page)).toHaveText(game.moves);
      await expect(saveMark(page)).toContainText('Saved');
      const onDisk = (await server.games()).map(({ start, moves, ending }) =>
        written({ start, moves: moves.map(({ move }) => move), isOver: Boolean(ending) }),
      );
      expect(onDisk.sort()).toEqual([game, ...kept].map(written).sort());
    });
  });
}
