// The manual's pictures. Where it can, a scene shows a proven position, which no new network changes.

import { writeFileSync } from 'node:fs';
import {
  BLUNDER,
  SHOT,
  board,
  click,
  enter,
  moves,
  myTurn,
  newGame,
  openText,
  press,
  visit,
} from '../actions.js';
import { expect, test } from '../fixtures.js';

/** @typedef {import('@playwright/test').Page} Page */

/** The one that the guide asks its reader to paste. */
const GAME =
  '11-15 23-19 8-11 22-17 9-13 17-14 10x17 21x14 15-18 26-23 11-16 24-20 4-8 20x11x4 6-9 19-15';

/**
 * Saves the window, or one part of it, as WebP, which Playwright itself cannot write.
 * @type {(page: Page, name: string, part?: import('@playwright/test').Locator) => Promise<void>}
 */
async function save(page, name, part) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(500);
  const box = await part?.boundingBox();
  const browser = await page.context().newCDPSession(page);
  const { data } = await browser.send('Page.captureScreenshot', {
    format: 'webp',
    quality: 80,
    clip: box ? { ...box, scale: 1 } : undefined,
  });
  writeFileSync(`docs/pictures/${name}.webp`, data, 'base64');
}

/** @type {(page: Page, fen: string) => Promise<void>} */
async function askWhy(page, fen) {
  await visit(page, 'Ask why');
  await openText(page, fen);
  await expect(page.getByRole('button', { name: 'Think again' })).toBeVisible({ timeout: 60_000 });
}

/** From the usual start the first replies are drawn by lot, and have no reason to show. @param {Page} page */
async function exchangeMoves(page) {
  await newGame(page, { white: 'level', fen: 'B:W17,19,21,24-32:B1-7,9-12,15' });
  await click(page, 9, 13);
  await expect(moves(page)).toHaveCount(2);
  await myTurn(page);
}

test('Play', async ({ page }) => {
  await myTurn(page);
  await save(page, 'squares', board(page));
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await press(page, 'Share');
  await expect(page.getByLabel('Link')).toHaveValue(/#game=/);
  await save(page, 'share', page.getByRole('dialog'));
  await press(page, 'Close');
  await press(page, 'New game');
  await save(page, 'new-game', page.getByRole('dialog'));
  await press(page, 'Close');
  await exchangeMoves(page);
  await save(page, 'play');
  await newGame(page, { white: 'level', fen: BLUNDER, coach: true });
  await enter(page, '14-18');
  await expect(page.locator('.coach')).toBeVisible();
  await save(page, 'coach');
});

test('Ask why', async ({ page }) => {
  await askWhy(page, SHOT);
  await save(page, 'why');
  await page.getByRole('radio', { name: 'Debate' }).check();
  await save(page, 'debate');
  await press(page, 'Play through the proof');
  await expect(page.locator('.defences')).toBeVisible();
  await save(page, 'proof');
});

test('an ending', async ({ page }) => {
  await askWhy(page, 'B:W30:BK13,25');
  await save(page, 'tables');
});

test('Review', async ({ page }) => {
  await visit(page, 'Review');
  await openText(page, GAME);
  await press(page, 'Review the game');
  await press(page, 'Go to the turning point');
  await save(page, 'review');
});

test('the explorer', async ({ page }) => {
  await visit(page, 'Review');
  await enter(page, '10-14', '22-18', '12-16', '24-20');
  await press(page, 'Explorer');
  await expect(page.locator('.results').first()).toBeVisible();
  await save(page, 'explorer');
});

test('Learn', async ({ page, server }) => {
  await visit(page, 'Learn');
  await save(page, 'learn');
  await page.goto(`${server.url}#/learn/puzzles/two-for-one`);
  await press(page, 'Hint');
  await save(page, 'puzzle');
  await page.goto(`${server.url}#/learn/endings/first-position`);
  await myTurn(page);
  await save(page, 'ending');
});

test('Build a bot', async ({ page }) => {
  await visit(page, 'Build a bot');
  await press(page, 'Train a new network');
  await expect(page.locator('.lesson')).toContainText('Saved after', { timeout: 120_000 });
  await save(page, 'bot');
});

test.describe('a phone', () => {
  test.use({ viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true });

  test('Play', async ({ page }) => {
    await exchangeMoves(page);
    await save(page, 'phone');
  });
});
