// Wherever a passage quotes moves, a click plays that passage's own line.

import { BLUNDER, board, enter, moves, newGame, openText, press, visit } from './actions.js';
import { expect, test } from './fixtures.js';

/** @type {(page: import('@playwright/test').Page, within: string, name: string) => Promise<void>} */
const play = (page, within, name) =>
  page.locator(within).getByRole('link', { name, exact: true }).first().click();

test('the same words play the line of the move that they refute', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, 'B:W16,17,20,21,22,24,26,27,28,31:B1,3,5,6,7,8,10,13,14,15');
  await expect(page.locator('.summary')).toContainText('5-9');
  await enter(page, '5-9');
  await play(page, '.why-not', '16-11 7x16 20x11x4');
  await expect(page.locator('.steps button')).toHaveText(['5-9', '16-11', '7x16', '20x11x4']);
});

test('a threat is played as if the other side had passed', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, 'B:WK3,21,28,31:B4,8,16,19');
  await play(page, '.summary', '3x12');
  await expect(page.locator('.steps')).toHaveText('Red passes3x12');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:WK12,21,28,31:B4,16,19');

  await openText(page, 'B:W14,19,22,23,26,27,29,30,31,32:B1,2,3,4,5,6,7,12,13,16');
  await play(page, '.summary', '10x17');
  await expect(page.locator('.steps')).toHaveText('6-10White passes10x17');
});

test('a review’s line plays from before its move, and a retry’s leads back to the retry', async ({
  page,
}) => {
  await visit(page, 'Review');
  await openText(page, `[FEN "${BLUNDER}"] 1. 14-18`);
  await press(page, 'Review the game');
  await press(page, /1\. 14-18\?\? Turning point/);
  await play(page, '.verdict', '22x15');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:W15,25,30:B3,4');
  await play(page, '.quoted-line', '3-7');
  await expect(board(page)).toHaveAttribute('data-fen', 'W:W22,25,30:B4,7,14');
  await press(page, 'Leave the line');

  await press(page, 'Retry');
  await enter(page, '14-17');
  await play(page, '.retry', '22x13');
  await expect(page.locator('.steps button')).toHaveText(['14-17', '22x13']);
  await press(page, 'Leave the line');
  await expect(page.locator('.retry')).toContainText('14-17');
  await expect(moves(page)).toHaveCount(1);
});

test('the coach shows its refutation to the end, and its better move', async ({ page }) => {
  const fen = 'B:W18,19,21,22,23,24,25,27,29,32:B2,3,5,6,8,9,10,12,13,20';
  await newGame(page, { white: 'level', fen, coach: true });
  await enter(page, '10-14');
  await expect(page.locator('.coach .line')).toHaveCount(0);
  await press(page, 'Show me');
  await page.waitForSelector('main .board[data-fen*=K3]', { timeout: 60_000 });
  await play(page, '.coach', '2-7');
  await page.waitForSelector('main .board[data-fen$=":B3,5,6,7,8,9,10,12,13,20"]');
  await expect(moves(page)).toHaveText(['10-14']);
});

test('a program’s reason plays its line, and the board comes back', async ({ page }) => {
  await newGame(page, { red: 'engine', fen: 'B:WK3,21,28,31:B4,8,16,19' });
  await expect(moves(page)).toHaveText(['8-12']);
  const fen = String(await board(page).getAttribute('data-fen'));
  await play(page, '.reason', '8-12');
  await page.waitForSelector('main .board[data-fen="B:WK3,21,28,31:B4,8,16,19"]');
  await expect(board(page)).toHaveAttribute('data-fen', fen);
  await expect(board(page)).toHaveAttribute('data-open');
});
