// Ballots, names, the explorer and preparation. Nothing here pins the book's contents.

import { readFileSync } from 'node:fs';
import {
  CLUB_GAMES,
  START,
  board,
  enter,
  moves,
  newGame,
  openText,
  press,
  savedPdn,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

/** @typedef {import('@playwright/test').Page} Page */

const TRANSPOSED = '[Black "Okoro"] [White "Lund"] 1. 11-15 22-17 2. 8-11 23-19 3. 4-8 1/2-1/2';

/** @type {(page: Page) => import('@playwright/test').Locator} */
const explorer = (page) => page.getByRole('region', { name: 'Explorer' });

/** @type {(page: Page, move: string) => import('@playwright/test').Locator} */
const row = (page, move) =>
  page.locator('.explored').filter({ has: page.getByRole('button', { name: move, exact: true }) });

/** @param {Page} page */
const resign = async (page) => (await press(page, 'Resign'), await press(page, 'Resign'));

test('a dealt ballot is played twice, and then the next is dealt', async ({ page, server }) => {
  await newGame(page, { white: 'minimax' });
  for (const [deck, plies] of /** @type {const} */ ([
    ['11-man', 0],
    ['Two-move', 2],
    ['Three-move', 3],
  ])) {
    await press(page, 'New game');
    await page.getByRole('radio', { name: 'Ballot' }).check();
    await page.getByRole('radio', { name: deck }).check();
    await press(page, 'Start the game');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    const dealt = async () => {
      const [{ opening, start }] = await server.games();
      return [opening, start.match(/\d+/g)?.length];
    };
    await expect.poll(dealt).toEqual([plies, plies ? 24 : 22]);
  }
  await resign(page);
  await expect(page.locator('.opening-name')).toContainText(/ballot \d+/);
  const ballot = (await moves(page).allTextContents()).slice(0, 3);
  await press(page, 'Second game');
  await expect(page.locator('.near .disc')).toHaveClass(/white/);
  await expect(moves(page)).toHaveText(ballot);
  await resign(page);
  await press(page, 'Next ballot');
  await expect(page.locator('.near .disc')).toHaveClass(/red/);
});

test('an opening is named by its position, and the user’s own tag stays', async ({ page }) => {
  await visit(page, 'Ask why');
  await enter(page, '12-16', '22-18', '10-14');
  await expect(page.locator('.opening-name')).toHaveText('White Doctor, ballot 68');
  expect(await savedPdn(page)).toContain('[Opening "White Doctor, ballot 68"]');
  await openText(page, '[Opening "My line"] 1. 11-15 23-18');
  expect((await savedPdn(page)).match(/\[Opening .*?\]/g)).toEqual(['[Opening "My line"]']);
});

test('the keyboard walks down the book, and a trap plays its refutation', async ({
  page,
  server,
}) => {
  /** The shortest line to a position with a trap. @type {string[][]} */
  const lines = [[]];
  let [line, trap] = [lines[0], ''];
  for (line of lines) {
    /** @type {Exploration} */
    const found = await server.post('explorer', { line: { start: START, moves: line } });
    trap = found.moves.find(({ book }) => book?.trap)?.move ?? '';
    if (trap) break;
    lines.push(...found.moves.map(({ move }) => [...line, move]));
  }
  await visit(page, 'Ask why');
  await page.keyboard.press('e');
  await expect(row(page, '11-15').getByRole('img')).toHaveAccessibleName(/Red wins?, .* draws/);
  for (const [place, move] of line.entries()) {
    await row(page, move).getByRole('button').press('Enter');
    await expect(moves(page)).toHaveCount(place + 1);
    await expect(page.locator('.explorer-body')).toHaveAttribute('aria-busy', 'false');
    await expect(page.locator('.explored button').first()).toBeFocused();
  }
  await expect(row(page, trap)).toContainText('Trap');
  await press(page, `Show why ${trap} is a trap`);
  await expect(page.locator('.quoted-line')).toContainText(`${trap} is a trap`);
  await expect(page.locator('.steps button').nth(1)).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('Escape');
  await expect(row(page, trap)).toBeVisible();
  await expect(moves(page)).toHaveCount(line.length);
});

test('a result that fills its bar is named, and the book’s end is told', async ({ page }) => {
  await newGame(page, { fen: 'B:W32,31:B1,2' });
  await enter(page, '1-5');
  await resign(page);
  await visit(page, 'Review');
  await page.keyboard.press('Home');
  await press(page, 'Explorer');
  await page.getByLabel('Games to count').selectOption('played');
  await expect(row(page, '1-5').getByRole('img')).toHaveText('100% Red');
  await expect(explorer(page)).toContainText('The book has no next move here');
});

test('a collection is searched by position, and its games open there @touch', async ({ page }) => {
  await visit(page, 'Review');
  await press(page, 'Explorer');
  await press(page, 'Collections');
  const buffer = Buffer.from(CLUB_GAMES + `\n${TRANSPOSED}\n`.repeat(21));
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'club <b>.pdn', mimeType: 'text/plain', buffer });
  await expect(page.locator('#toast')).toContainText('24 games, of which 1 cannot be read');
  await expect(row(page, '11-15').locator('.count')).toHaveText('22');
  for (const move of ['11-15', '23-19', '8-11', '22-17']) await row(page, move).click();
  await expect(row(page, '4-8').getByRole('img')).toHaveAccessibleName(
    '0 Red wins, 21 draws, 0 White wins',
  );

  await page.reload();
  await expect(explorer(page).getByRole('listitem')).toHaveCount(20);
  await press(page, 'More games');
  await expect(explorer(page).getByRole('listitem')).toHaveCount(22);
  const fen = String(await board(page).getAttribute('data-fen'));
  await press(page, /Okoro – Lund/);
  await expect(moves(page)).toHaveText(['11-15', '22-17', '8-11', '23-19', '4-8']);
  await expect(board(page)).toHaveAttribute('data-fen', fen);

  await press(page, 'Collections');
  await expect(page.locator('.collections')).toContainText('game 3');
  await press(page, 'Remove club <b>.pdn');
  await press(page, 'Remove');
  await press(page, 'Close');
  await expect(page.getByLabel('Games to count')).toHaveValue('masters');
});

test('the games played here, and an open file, can be explored', async ({ page }) => {
  await newGame(page, {});
  await enter(page, '9-13', '22-18');
  await resign(page);
  await expect(page.locator('#save-mark')).toHaveText('Saved');
  await visit(page, 'Review');
  await press(page, 'Start of the game');
  await press(page, 'Explorer');
  await page.getByLabel('Games to count').selectOption('played');
  await expect(row(page, '9-13').getByRole('img')).toHaveAccessibleName(
    '0 Red wins, 0 draws, 1 White win',
  );
  await openText(page, CLUB_GAMES);
  await press(page, 'Explore it');
  await expect(row(page, '9-14').locator('.count')).toHaveText('1');
});

test('a ballot is prepared as a page and as PDN', async ({ page }) => {
  await visit(page, 'Review');
  await press(page, 'Explorer');
  await press(page, 'Prepare');
  await page.getByLabel('Opening', { exact: true }).selectOption('10-14 22-18 12-16');
  for (const [label, kind, text] of [
    ['Save a page to print', 'html', '<h2>Playing White</h2>'],
    ['Save the lines as PDN', 'pdn', 'as White, line 1'],
  ]) {
    const [file] = await Promise.all([
      page.waitForEvent('download', { timeout: 120_000 }),
      press(page, label),
    ]);
    expect(file.suggestedFilename()).toBe(`White-Doctor-ballot-68.${kind}`);
    expect(readFileSync(await file.path(), 'utf8')).toContain(text);
  }
});
