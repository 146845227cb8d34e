// Each kind of lesson, with a mouse on a wide screen and by touch on a phone.

import { readFileSync } from 'node:fs';
import {
  BLUNDER,
  SHOT,
  START,
  board,
  click,
  follow,
  goTo,
  hit,
  openText,
  press,
  square,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('./server.js').Server} Server */

/** @type {(page: Page) => import('@playwright/test').Locator} */
const answer = (page) => page.locator('.task .answer');

/** @type {(page: Page, name: string) => import('@playwright/test').Locator} */
const tile = (page, name) => page.getByRole('region', { name });

/** @type {(page: Page, name: string, text: string) => Promise<void>} */
const choose = (page, name, text) =>
  page
    .locator('main input[type=file]')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** Plays the moves that the server's hints give. @type {(page: Page, server: Server, lesson: Lesson) => Promise<void>} */
async function solve(page, server, lesson) {
  const { start } = await server.post('learn/task', lesson);
  for (let moves = /** @type {string[]} */ ([]), mark = 'right'; mark === 'right';) {
    const { squares } = (await server.post('learn/hints', { lesson, moves })).at(-1);
    /** @type {Standing} */
    const { legal, plies } = await server.post('position', { start, moves });
    const move = legal.find(({ path }) => path.join() === squares.join())?.move ?? '';
    await expect(board(page)).toHaveAttribute('data-fen', plies.at(-1)?.after.fen ?? start);
    await click(page, ...squares);
    const ruling = await server.post('learn/try', { lesson, moves, move });
    [moves, mark] = [[...moves, move, ...ruling.line], ruling.mark];
  }
  await expect(page.locator('.practice')).toHaveAttribute('data-phase', 'solved');
}

/** Does each exercise of a first step. @type {(page: Page, server: Server, name: string, count: number) => Promise<void>} */
async function finishStep(page, server, name, count) {
  await page.goto(`${server.url}#/learn/steps/${name}`);
  for (let exercise = 0; exercise < count; exercise++) {
    if (exercise > 0) await press(page, 'Next');
    await expect(page.locator('.task small')).toContainText(`${exercise + 1} of ${count}`);
    await solve(page, server, { kind: 'step', name, exercise });
  }
}

/** @type {(server: Server, text: string) => Promise<void>} */
const isSaved = (server, text) =>
  expect.poll(() => server.post('learn/export', {})).toContain(text);

test('a newcomer takes the first steps, and they are there after a restart @touch', async ({
  page,
  server,
}) => {
  await follow(page, 'Take the first steps');
  await expect(page.locator('.task')).toContainText('1 of 3');
  await click(page, 11, 7);
  await expect(page.locator('.refusal')).toContainText('A man moves only forwards');
  await click(page, 16);
  await expect(answer(page)).toContainText('does not end on the blue square');
  await click(page, 11, 15);
  await press(page, 'Next');
  await expect(page.locator('.task')).toContainText('2 of 3');
  await press(page, 'Hint');
  await expect(square(page, 7)).toHaveClass(/marked/);
  await click(page, 7, 10);
  await press(page, 'Next');
  await expect(board(page)).toHaveAttribute('data-fen', /B1,2,3/);
  await click(page, 9, 14);
  await expect(answer(page)).toContainText('You have finished “Moving”.');
  for (const part of [board(page), page.getByRole('button', { name: 'Next lesson' })]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }

  await page.goto(`${server.url}#/learn/steps/numbers/3`);
  await expect(page.locator('.task')).toContainText('Pick square 18.');
  await hit(square(page, 19));
  await expect(answer(page)).toContainText('Not that. That is square 19.');
  await hit(square(page, 18));
  await expect(answer(page)).toContainText('Well done.');

  await server.stop();
  await server.start();
  await page.goto(`${server.url}#/learn`);
  await expect(tile(page, 'First steps')).toContainText('1 of 8 done');
  await follow(page, 'Go on');
  await expect(page.locator('.task small')).toContainText('Jumping');
});

test('an ending tells of a slip at once, takes it back, and is mastered @touch', async ({
  page,
  server,
}) => {
  await visit(page, 'Learn');
  await follow(page, 'The move');
  await expect(page.locator('.method')).toContainText('Red has the move');
  await click(page, 3, 8);
  await expect(answer(page)).toContainText('3-8 lets the win go');
  await press(page, 'Take it back');
  await click(page, 3, 7);
  await expect(answer(page)).toContainText('You can win in 5 more moves.');
  await press(page, 'Take back');
  await solve(page, server, { kind: 'ending', name: 'the-move' });
  await expect(answer(page)).toContainText('To master it');
  await press(page, 'Restart');
  await solve(page, server, { kind: 'ending', name: 'the-move' });
  await expect(answer(page)).toContainText('You have mastered it');
  await visit(page, 'Learn');
  await expect(tile(page, 'Endings to master')).toContainText('1 of 9 done, 1 mastered');
});

test('a review’s mistake becomes a card, which is refuted, solved and comes back @touch', async ({
  page,
}) => {
  await visit(page, 'Review');
  await openText(page, `[Black "<b>Okoro</b>"] [FEN "${BLUNDER}"] 1. 14-18 22x15`);
  await press(page, 'Review the game');
  await press(page, 'Add to Learn: the mistakes of Red');
  await expect(page.locator('#toast')).toHaveText('1 card is waiting in Learn.');
  await press(page, 'Add to Learn: the mistakes of Red');
  await expect(page.locator('#toast')).toHaveText('These are in Learn already.');

  await visit(page, 'Learn');
  await follow(page, 'Practise');
  await expect(page.locator('.task')).toContainText('<b>Okoro</b> – White');
  await click(page, 14, 17);
  await expect(answer(page)).toContainText('22x13');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:W13,25,30:B3,4');
  await press(page, 'Try again');
  await click(page, 3, 7);
  await expect(answer(page)).toContainText('It comes back tomorrow.');
  await press(page, 'Finish');
  await expect(page.locator('.learn-page')).toContainText('Nothing is due.');

  await page.clock.setFixedTime(Date.now() + 24 * 3600_000);
  await page.reload();
  await expect(page.locator('.learn-page')).toContainText('1 card is due today.');
  await press(page, 'Remove 1. 14-18??');
  await press(page, 'Remove');
  await expect(page.locator('.learn-page')).toContainText('You have no cards yet.');
});

test('puzzles have addresses, hints in stages and refutations, and move the rating @touch', async ({
  page,
  server,
}) => {
  /** @returns {Promise<Lesson>} */
  const opened = async () => {
    await expect(page.locator('.practice')).toHaveAttribute('data-phase', 'turn');
    return { kind: 'puzzle', id: page.url().match(/puzzle\/(\w+)/)?.[1] ?? '' };
  };
  await visit(page, 'Learn');
  await follow(page, 'Solve a puzzle');
  const first = await opened();
  await page.reload();
  await solve(page, server, first);
  await expect(answer(page)).toContainText(/Your estimate goes from 1000 to 1[0-4]\d\d/);

  await press(page, 'Next puzzle');
  const lesson = await opened();
  expect(lesson).not.toEqual(first);
  /** @type {Hint[]} */
  const hints = await server.post('learn/hints', { lesson, moves: [] });
  const { start } = await server.post('learn/task', lesson);
  /** @type {Standing} */
  const { legal } = await server.post('position', { start, moves: [] });
  const wrong = legal.find(({ path }) => path.join() !== hints[2].squares.join());
  await click(page, ...(wrong?.path ?? []));
  const { text } = await server.post('learn/try', { lesson, moves: [], move: wrong?.move });
  expect(text).toContain(wrong?.move);
  await expect(answer(page)).toContainText(`Not that. ${text}`);
  for (const [stage, label] of ['Hint', 'Hint', 'Show me'].entries()) {
    await press(page, label);
    await expect(answer(page)).toContainText(hints[stage].text);
  }
  await expect(board(page).locator('.arrows .good')).toHaveCount(1);
  await press(page, 'Solution');
  await expect(answer(page)).toContainText('That is the answer.');

  await visit(page, 'Learn');
  await follow(page, 'Your progress');
  await expect(page.locator('.rating')).toContainText('An estimate from 2 puzzles');
  await expect(page.locator('.chart polyline')).toHaveAttribute('points', / /);
  const theme = page.locator('.theme-records a').first();
  const name = await theme.innerText();
  await hit(theme);
  await expect(page.locator('.task small')).toHaveText(`Puzzle · ${name}`);
});

test('a hint still counts after the puzzle is left, and after a reload', async ({
  page,
  server,
}) => {
  await goTo(page, `${server.url}#/learn/puzzles`);
  await press(page, 'Hint');
  await expect(answer(page)).toContainText('Hint.');
  const address = page.url();
  await visit(page, 'Play');
  await page.reload();
  await goTo(page, address);
  await solve(page, server, { kind: 'puzzle', id: address.split('/').at(-1) ?? '' });
  await expect(answer(page)).toContainText('it counts as a draw');
  await isSaved(server, 'helped');
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('unfinished');
});

test('a wrong try at one’s own problem still counts after a reload', async ({ page, server }) => {
  await goTo(page, `${server.url}#/learn/shared/${SHOT}`);
  await click(page, 31, 26);
  await expect(answer(page)).toContainText('Not that.');
  await page.reload();
  const { accepted: puzzle } = await server.post('learn/problem', { text: SHOT });
  await solve(page, server, { kind: 'problem', puzzle });
  await isSaved(server, 'failed');
});

test('a file of problems is solved, and what has no answer is left out @touch', async ({
  page,
}) => {
  await visit(page, 'Learn');
  await follow(page, 'Your own problems');
  const records = [
    `[Event "Level"] [FEN "${START}"] *`,
    '[Event "Torn"] [FEN "B:W40"] *',
    `[Event "<i>Shot</i>"] [FEN "${SHOT}"] *`,
  ];
  await choose(page, 'club.pdn', records.join('\n\n'));
  await press(page, 'Solve them');
  await expect(page.locator('.task small')).toHaveText('<i>Shot</i>');
  await expect(page.locator('#toast')).toContainText('2 problems are left out.');
  await page.reload();
  await click(page, 19, 16);
  await expect(answer(page)).toContainText('Right.');
  await press(page, 'Solution');
  await press(page, 'Finish');
  await expect(page.locator('.left-out')).toHaveText([/Level.*Left out\. \w+/, /Number 2.*40/]);
  await expect(page.locator('.lessons a')).toContainText('Done with help');
});

test('two tabs keep each other’s work, and a file carries it elsewhere', async ({
  page,
  context,
  server,
}) => {
  const tab = await context.newPage();
  await tab.goto(`${server.url}#/learn`);
  await finishStep(page, server, 'kings', 4);
  await finishStep(tab, server, 'winning', 2);
  await isSaved(server, '"winning","exercise":1');
  await page.goto(`${server.url}#/learn/progress`);
  await expect(page.locator('.learn-page')).toContainText('2 of 8 done');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export')]);
  const exported = readFileSync(await download.path(), 'utf8');

  await choose(page, 'cut.json', exported.slice(0, 70));
  await expect(page.locator('.learn-page .problem')).toContainText('“cut.json” is damaged');
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'other.json'));
      return transfer;
    },
    exported.replace('"exercise","name":"winning"', '"step","name":"shots"'),
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.locator('#toast')).toHaveText('Imported 1 new entry.');
  await expect(page.locator('.learn-page')).toContainText('3 of 8 done');
});

test('while its file is damaged, progress waits in the tab', async ({ page, server }) => {
  await finishStep(page, server, 'kings', 4);
  await isSaved(server, '"kings","exercise":3');
  const good = await server.swap('learn/progress.json', '{"vers');
  await finishStep(page, server, 'winning', 2);
  await expect(page.locator('.progress-warning')).toContainText('progress.json is damaged');

  await server.swap('learn/progress.json', good);
  await page.reload();
  await visit(page, 'Learn');
  await expect(tile(page, 'First steps')).toContainText('2 of 8 done');
  await expect(page.locator('.progress-warning')).toBeEmpty();
});

test('a step is not done while an exercise is skipped, and a refusal gives nothing away @touch', async ({
  page,
  server,
}) => {
  await goTo(page, `${server.url}#/learn/steps/jumping`);
  await press(page, 'Skip');
  await expect(page.locator('.task small')).toContainText('2 of 4');
  await click(page, 10, 17);
  await expect(page.locator('.refusal')).toHaveText(/^That square is taken\D+$/);
  await goTo(page, `${server.url}#/learn/steps/jumping/4`);
  await solve(page, server, { kind: 'step', name: 'jumping', exercise: 3 });
  await expect(answer(page)).toContainText('do what you skipped');
  await press(page, 'Next');
  await expect(page.locator('.task small')).toContainText('1 of 4');
  await solve(page, server, { kind: 'step', name: 'jumping', exercise: 0 });
  await visit(page, 'Learn');
  await expect(tile(page, 'First steps')).toContainText('0 of 8 done');
  await follow(page, 'Jumping');
  await expect(page.locator('.task small')).toContainText('2 of 4');
});

test('the button that takes a wrong try back never abandons the lesson @touch', async ({
  page,
  server,
}) => {
  await goTo(page, `${server.url}#/learn/steps/moving`);
  await click(page, 11, 16);
  await expect(answer(page)).toContainText('Not that.');
  await expect(page.locator('.practice')).toHaveAttribute('data-phase', 'turn');
  await expect(page.locator('.bar .main')).toBeDisabled();
});

test('an ending goes on after a reload and after it is left, and its hint still counts', async ({
  page,
  server,
}) => {
  const address = `${server.url}#/learn/endings/first-position`;
  await goTo(page, address);
  await press(page, 'Hint');
  await expect(answer(page)).toContainText('Hint.');
  await click(page, 10, 6);
  const after = 'B:WK1,21:BK6,K14';
  await expect(board(page)).toHaveAttribute('data-fen', after);
  await page.reload();
  await expect(board(page)).toHaveAttribute('data-fen', after);
  await visit(page, 'Play');
  await goTo(page, address);
  await expect(board(page)).toHaveAttribute('data-fen', after);
  await press(page, 'Take back');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:WK5,21:BK10,K14');
  // With no move on the board, only the hint is left to be cleared.
  await press(page, 'Restart');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Restart' })).toBeDisabled();
});

test('a card shows the repetition that made its move a mistake', async ({ page }) => {
  await visit(page, 'Review');
  await openText(page, '[FEN "B:WK28:BK3,K8"] 3-7 28-32 7-3 32-28 3-7 28-32 7-3 32-28 *');
  await press(page, 'Review the game');
  await press(page, 'Add to Learn: the mistakes of Red');
  await expect(page.locator('#toast')).toHaveText('1 card is waiting in Learn.');
  await visit(page, 'Learn');
  await follow(page, 'Practise');
  await expect(page.locator('.task')).toContainText('a third time is a draw');
  await press(page, 'Previous move');
  await expect(board(page)).toHaveAttribute('data-fen', 'W:WK28:BK7,K8');
  await press(page, 'Next move');
  await click(page, 7, 3);
  await expect(answer(page)).toContainText('three times');
  await press(page, 'Solution');
  await press(page, 'Ask why');
  await expect(page.locator('h1')).toHaveText('Ask why');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:WK32:BK7,K8');
});

test('an address that names no lesson says so', async ({ page, server }) => {
  server.mayRefuse = true;
  for (const [path, said] of [
    ['puzzle/nothing', 'puzzle called "nothing"'],
    ['puzzles/nope', 'theme called "nope"'],
    ['steps/nope', 'lesson called "nope"'],
    ['steps/kings/1e30', 'exercise called "kings/1e30"'],
    ['endings/%E0', 'lesson called "%E0"'],
    ['shared/nope', 'position called "nope"'],
    ['nope', 'part of Learn called "nope"'],
  ]) {
    await page.goto(`${server.url}#/learn/${path}`);
    await expect(page.locator('.learn-page')).toContainText(`There is no ${said}.`);
  }
});
