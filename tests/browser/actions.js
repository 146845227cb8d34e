// What a user does, and the games that the tests use.

import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

/** @typedef {import('@playwright/test').Page} Page */

export const START = 'B:W21-32:B1-12';
/** White gives two men and takes three. */
export const SHOT = 'W:W19,27,31:B5,12,17';
/** 14-18 throws a man away. */
export const BLUNDER = 'B:W22,25,30:B3,4,14';
/** The man on 2 reaches 18 by way of 9 or of 11. */
export const TWO_ROUTES = 'B:W6,7,14,15,32:B1,2';

export const CLUB_GAMES = `
[Event "Winter cup"] [Black "Müller"] [White "Ahn"] [Result "0-1"]
1. 11-15 23-19 2. 8-11 22-17 {Old Fourteenth} 3. 9-13 (3. 4-8 17-13) 17-14 4. 10x17 21x14
5. 15-18 26-23 6. 11-16 24-20 7. 4-8 20x4 8. 6-9 19-15 0-1

[Event "Spring <b>open</b>"] [Black "<img src=x onerror=alert(1)>"] [White "Ahn"] [Result "1/2-1/2"]
1. 9-14 {<script>alert(2)</script>} 22-18 1/2-1/2

[Event "Torn sheet"] [Black "Okoro"] [White "Müller"]
1. 11-15 11-15 *
`;

/** @type {(page: Page) => import('@playwright/test').Locator} */
export const board = (page) => page.locator('main .board');

/** @type {(page: Page, number: number) => import('@playwright/test').Locator} */
export const square = (page, number) => board(page).locator(`[data-square="${number}"]`);

/** @type {(page: Page) => import('@playwright/test').Locator} */
export const moves = (page) => page.locator('.sheet > .move');

/** @type {(page: Page) => import('@playwright/test').Locator} */
export const saveMark = (page) => page.locator('#save-mark');

/** With a finger on a phone, and else with the mouse. @param {import('@playwright/test').Locator} target */
export const hit = (target) => (test.info().project.use.hasTouch ? target.tap() : target.click());

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => hit(page.getByRole('button', { name, exact: true }).last());

/** @type {(page: Page, name: string) => Promise<void>} */
export const follow = (page, name) => hit(page.locator('main').getByRole('link', { name }));

/** @type {(page: Page, name: string) => Promise<void>} */
export async function visit(page, name) {
  await hit(page.getByRole('navigation').getByRole('link', { name }));
  await expect(page.locator('h1')).toHaveText(name);
}

/** Changes the address within the page. The old view stays until the new one is ready, so it waits for that. @type {(page: Page, address: string) => Promise<void>} */
export async function goTo(page, address) {
  const heading = await page.locator('h1').elementHandle();
  await page.goto(address);
  await page.waitForFunction((old) => !old?.isConnected, heading);
}

/** Waits until the board takes a move. @param {Page} page */
export const myTurn = (page) => expect(board(page)).toHaveAttribute('data-open');

/** @type {(page: Page, ...squares: number[]) => Promise<void>} */
export async function click(page, ...squares) {
  await myTurn(page);
  for (const number of squares) await hit(square(page, number));
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function type(page, text) {
  await myTurn(page);
  await page.getByLabel('Type a move').fill(text);
  await page.keyboard.press('Enter');
}

/** Types moves that are legal, each once the last is on the board. @type {(page: Page, ...texts: string[]) => Promise<void>} */
export async function enter(page, ...texts) {
  for (const text of texts) {
    await myTurn(page);
    const before = await board(page).getAttribute('data-fen');
    await type(page, text);
    await expect(board(page)).not.toHaveAttribute('data-fen', String(before));
  }
}

/**
 * @param {Page} page
 * @param {{ red?: Seat['kind'], white?: Seat['kind'], fen?: string, coach?: boolean }} game
 */
export async function newGame(page, { red = 'person', white = 'person', fen, coach = false }) {
  await press(page, 'New game');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('group', { name: 'Red' }).getByLabel('Player').selectOption(red);
  await dialog.getByRole('group', { name: 'White' }).getByLabel('Player').selectOption(white);
  await dialog.getByRole('switch').setChecked(coach);
  if (fen) {
    await dialog.getByRole('radio', { name: 'Position' }).check();
    await dialog.getByLabel('FEN').fill(fen);
  }
  await press(page, 'Start the game');
  await expect(dialog).toHaveCount(0);
}

/** Opens a game or a FEN in the study view that is showing. @type {(page: Page, text: string) => Promise<void>} */
export async function openText(page, text) {
  await press(page, 'Open');
  await page.getByLabel('Or paste a game or a FEN').fill(text);
  await press(page, 'Open the text');
  await expect(page.getByLabel('Or paste a game or a FEN')).toHaveCount(0);
}

/** What Save PDN gives, on one line. @param {Page} page */
export async function savedPdn(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save PDN')]);
  return readFileSync(await download.path(), 'utf8').replaceAll('\n', ' ');
}

/** @param {Page} page */
export async function reviewClubGame(page) {
  await visit(page, 'Review');
  await openText(page, CLUB_GAMES);
  await press(page, /Müller – Ahn/);
  await expect(moves(page)).toHaveCount(16);
  await press(page, 'Review the game');
  await expect(page.getByRole('button', { name: 'Go to the turning point' })).toBeVisible({
    timeout: 120_000,
  });
}
