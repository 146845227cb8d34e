// Links, and the file of all one's work.

import { readFileSync } from 'node:fs';
import {
  BLUNDER,
  SHOT,
  START,
  board,
  enter,
  goTo,
  moves,
  newGame,
  openText,
  press,
  saveMark,
  savedPdn,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';
import { Server } from './server.js';

/** @typedef {import('@playwright/test').Page} Page */

const WORK = 'crates/cli/tests/fixtures/work-1.json';

/** @type {(page: Page, kind?: string) => Promise<string>} */
async function copiedLink(page, kind) {
  await press(page, 'Share');
  if (kind) await page.getByRole('radio', { name: kind }).check();
  await press(page, 'Copy link');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  return page.evaluate(() => navigator.clipboard.readText());
}

/** @type {(page: Page, file: Parameters<import('@playwright/test').Locator['setInputFiles']>[0]) => Promise<void>} */
async function importFile(page, file) {
  await press(page, 'Preferences');
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
}

test('a game goes by link to a new tab, and leaves what is there alone @touch', async ({
  page,
  context,
  server,
}) => {
  await newGame(page, {});
  await enter(page, '11-15', '22-18', '15x22');
  await press(page, 'Previous move');
  const shown = String(await board(page).getAttribute('data-fen'));
  const link = await copiedLink(page);
  expect(link).toMatch(/\/#game=11-15\+22-18\+15x22&date=[\d.]+&ply=2&v=1$/);
  expect(link.startsWith(`${server.url}#`)).toBe(true);
  await expect(saveMark(page)).toHaveText('Saved');
  const games = await server.games();

  const tab = await context.newPage();
  await tab.goto(link);
  await expect(board(tab)).toHaveAttribute('data-fen', shown);
  await tab.reload();
  await expect(board(tab)).toHaveAttribute('data-fen', shown);
  await expect(moves(tab)).toHaveText(['11-15', '22-18', '15x22']);
  await expect(saveMark(tab)).toHaveText('No changes');
  expect([await server.games(), await server.get('studies')]).toEqual([games, []]);
});

test('a link calls nobody “You”, from Play or from Review', async ({ page }) => {
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  for (const view of ['Play', 'Review']) {
    await visit(page, view);
    expect(await copiedLink(page)).toMatch(/#game=11-15[^&]+&white=Kingmoot/);
  }
});

test('a link carries a study’s notes as text, and opens beside the study in view', async ({
  page,
  server,
}) => {
  await visit(page, 'Review');
  const tags = '[Black "<img src=x onerror=alert(1)>"] [White "Müller & son"]';
  await openText(page, `${tags} 1. 11-15! {<b>Best</b> #1, 100%} (1. 9-14) 23-19`);
  await page.getByLabel('Comment on this position').fill('Mine');
  await expect(saveMark(page)).toHaveText('Saved');
  const link = await copiedLink(page);

  await page.goto(link);
  await expect(saveMark(page)).toHaveText('No changes');
  await expect(page.locator('.record h2')).toHaveText(
    '<img src=x onerror=alert(1)> – Müller & son',
  );
  await expect(page.locator('main :is(img, .sheet b)')).toHaveCount(0);
  expect(await savedPdn(page)).toContain('{Mine} 1. 11-15! {<b>Best</b> #1, 100%} (1. 9-14) 23-19');
  await page.getByLabel('Comment on this position').fill('Theirs');
  await expect(saveMark(page)).toHaveText('Saved');
  expect(await server.get('studies')).toHaveLength(2);

  await press(page, 'Share');
  await page.getByRole('switch').uncheck();
  await expect(page.getByLabel('Link')).toHaveValue(/#game=11-15\+23-19&red=%3Cimg/);
});

test('a pasted link opens, whatever address it was made at', async ({ page }) => {
  await visit(page, 'Review');
  await openText(page, `Look: http://127.0.0.1:1/#position=${SHOT}&side=white&v=1.`);
  await expect(page.locator('h1')).toHaveText('Ask why');
  await expect(board(page)).toHaveAttribute('data-fen', SHOT);
  expect(await copiedLink(page)).toContain(`/#position=${SHOT}&side=white&v=1`);
});

test('a puzzle goes by link, built in or not @touch', async ({ page, server }) => {
  await goTo(page, `${server.url}#/learn/puzzles`);
  const link = await copiedLink(page);
  const own = page.url();
  await visit(page, 'Ask why');
  await page.goto(link);
  await expect(page).toHaveURL(own);

  await page.goto(`${server.url}#position=${SHOT}&v=1`);
  await expect(page.locator('h1')).toHaveText('Ask why');
  await page.goto(await copiedLink(page, 'Puzzle'));
  await expect(page.locator('.task')).toContainText('A shared puzzle');
  await enter(page, '19-16');
  await expect(page.locator('.ruling')).toContainText('Right.');
});

test('the sender hears that a position is no puzzle', async ({ page }) => {
  await press(page, 'Share');
  await page.getByRole('radio', { name: 'Puzzle' }).check();
  await expect(page.locator('dialog .problem')).toContainText('This position makes no puzzle.');
});

test('the share sheet gets the link, where there is one @touch', async ({ page, server }) => {
  await newGame(page, { fen: BLUNDER });
  /** @type {ShareData[]} */
  const sent = [];
  await page.exposeFunction('send', (/** @type {ShareData} */ data) => void sent.push(data));
  await page.evaluate('navigator.share = send; null');
  await press(page, 'Share');
  await expect(page.getByRole('dialog')).toContainText('opens only on this computer');
  await press(page, 'Send');
  await expect.poll(() => sent).toEqual([{ url: `${server.url}#position=${BLUNDER}&v=1` }]);
});

test('a broken or oversized link says why, and the game stays', async ({ page, server }) => {
  await newGame(page, {});
  await enter(page, '11-15');
  for (const [fragment, cause] of [
    ['#game=11-15+23-1', 'Its end is missing'],
    ['#game=11-15+<b>x</b>&v=1', '"<b>x</b>" is not a move'],
    [`#position=${START}&v=7`, 'upgrade Kingmoot'],
    [`#game=${'11-15+'.repeat(100_000)}&v=1`, 'at most 32000 characters'],
  ]) {
    await page.goto(server.url + fragment);
    await expect(page.getByRole('dialog', { name: 'This link cannot be opened' })).toContainText(
      cause,
    );
    await press(page, 'Close');
    await expect(moves(page)).toHaveText(['11-15']);
  }
});

test('work is imported beside what is here, and exported with it', async ({ page, server }) => {
  await newGame(page, {});
  await enter(page, '9-13');
  await expect(saveMark(page)).toHaveText('Saved');
  await importFile(page, WORK);
  await expect(page.getByRole('dialog', { name: 'Imported' })).toContainText(
    'Added 2 games, 1 study, 1 bot, 1 collection, 2 entries of progress and your preferences.',
  );
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await press(page, 'Close');
  await expect(moves(page)).toHaveText(['9-13']);
  expect(await server.games()).toHaveLength(3);

  await press(page, 'Saved games');
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Export my work')]);
  await press(page, 'Close');
  /** @type {(path: string) => string[]} */
  const paths = (path) =>
    JSON.parse(readFileSync(path, 'utf8')).files.map((/** @type {any} */ each) => each.path);
  const exported = paths(await file.path());
  expect(exported).toEqual(expect.arrayContaining(paths(WORK)));
  expect(exported).toHaveLength(paths(WORK).length + 1);
  await importFile(page, await file.path());
  await expect(page.getByRole('dialog', { name: 'Imported' })).toContainText('is here already');
  await press(page, 'Close');

  const buffer = readFileSync(WORK).subarray(0, 500);
  await importFile(page, { name: 'cut.json', mimeType: 'application/json', buffer });
  await expect(page.getByRole('dialog', { name: 'Nothing was imported' })).toContainText(
    '“cut.json” is damaged: its end is missing.',
  );
});

test('the game and the study in view go on from where another device left them', async ({
  page,
  server,
}) => {
  await newGame(page, {});
  await enter(page, '9-13');
  await expect(saveMark(page)).toHaveText('Saved');
  await visit(page, 'Review');
  const comment = page.getByLabel('Comment on this position');
  await comment.fill('Here');
  await expect(saveMark(page)).toHaveText('Saved');

  const other = new Server();
  await other.start();
  try {
    await other.send('POST', 'work/import', await server.post('work/export', {}));
    const latest = async (/** @type {string} */ shelf) =>
      other.get(`${shelf}/${(await other.get(shelf))[0].id}`);
    const [game, study] = [await latest('games'), await latest('studies')];
    game.content.moves.push({ move: '22-18', why: null });
    study.content.comments = ['There'];
    await Promise.all([other.post('games', game), other.post('studies', study)]);
    const buffer = Buffer.from(await other.post('work/export', {}));
    await importFile(page, { name: 'work.json', mimeType: 'application/json', buffer });
    await expect(page.getByRole('dialog', { name: 'Imported' })).toContainText('2 things were');
    expect(await server.get('studies')).toEqual(await other.get('studies'));
  } finally {
    await other.close();
  }
  await press(page, 'Close');
  await expect(page.locator('.comment')).toHaveText(['There', 'Here']);
  await comment.fill('And back');
  await expect(saveMark(page)).toHaveText('Saved');
  await visit(page, 'Play');
  await expect(moves(page)).toHaveText(['9-13', '22-18']);
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');
  expect([(await server.games()).length, (await server.get('studies')).length]).toEqual([1, 1]);
});

test('a changed collection replaces the old one only if the user says so', async ({
  page,
  server,
}) => {
  await server.send('POST', 'collections/named/club.pdn', '1. 9-13 *');
  await visit(page, 'Ask why');
  await press(page, 'Explorer');
  const listed = async () =>
    (await server.get('collections')).map(
      (/** @type {any} */ { summary }) => `${summary.name}: ${summary.games}`,
    );
  for (const [text, answer, expected] of /** @type {const} */ ([
    ['1. 11-15 * 1. 9-14 *', 'Replace', ['club.pdn: 2']],
    ['1. 10-14 *', 'Keep both', ['club.pdn (2): 1', 'club.pdn: 2']],
  ])) {
    await press(page, 'Collections');
    const file = { name: 'club.pdn', mimeType: 'text/plain', buffer: Buffer.from(text) };
    await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
    await press(page, answer);
    await expect(page.getByRole('dialog')).toHaveCount(0);
    expect(await listed()).toEqual(expected);
  }
});

test('work that cannot be saved is exported all the same, and the program takes it', async ({
  page,
  server,
}) => {
  await server.blockSaves(true);
  await newGame(page, {});
  await enter(page, '9-13');
  await press(page, 'Not saved');
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Export my work')]);
  const program = new Server();
  await program.start();
  try {
    await program.send('POST', 'work/import', readFileSync(await file.path(), 'utf8'));
    expect(await program.games()).toMatchObject([{ moves: [{ move: '9-13' }] }]);
  } finally {
    await program.close();
  }
});
