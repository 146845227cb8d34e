// Every view, wide in the light theme and at phone width in the dark. The screenshots are kept for a person to see.

import { AxeBuilder } from '@axe-core/playwright';
import {
  BLUNDER,
  SHOT,
  enter,
  goTo,
  moves,
  newGame,
  openText,
  press,
  reviewClubGame,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

/** The size and the theme change different things, so two of the four pairs cover both. */
const LOOKS = /** @type {const} */ ({
  phone: { viewport: { width: 375, height: 740 }, colorScheme: 'dark' },
  wide: { viewport: { width: 1366, height: 800 }, colorScheme: 'light' },
});

/** @type {(page: import('@playwright/test').Page, name: string) => Promise<void>} */
async function inspect(page, name) {
  for (const [size, { viewport, colorScheme }] of Object.entries(LOOKS)) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.screenshot({ path: `target/screenshots/${name}-${size}-${colorScheme}.png` });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `${name}, ${size}`).toEqual([]);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect.soft(overflow, `${name}, ${size}`).toBeLessThanOrEqual(0);
  }
}

test.slow();

test('Play', async ({ page }) => {
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await inspect(page, 'play');
  await newGame(page, { white: 'level', fen: BLUNDER, coach: true });
  await enter(page, '14-18');
  await expect(page.locator('.coach')).toBeVisible();
  await inspect(page, 'coach');
  await press(page, 'Resign');
  await press(page, 'Resign');
  await inspect(page, 'result');
});

test('the dialogs', async ({ page }) => {
  await enter(page, '11-15');
  await press(page, 'New game');
  await page.getByRole('radio', { name: 'Position' }).check();
  await inspect(page, 'new-game');
  await press(page, 'Edit on a board');
  await expect(page.locator('.editor')).toBeVisible();
  await inspect(page, 'editor');
  await press(page, 'Close');
  await press(page, 'Close');
  await press(page, 'Saved games');
  await expect(page.locator('.games li')).toBeVisible();
  await inspect(page, 'library');
  await press(page, 'Close');
  await press(page, 'Preferences');
  await inspect(page, 'preferences');
});

test('Ask why', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, SHOT);
  await expect(page.locator('.summary')).toContainText('19-16 wins');
  await expect(page.getByRole('button', { name: 'Think again' })).toBeVisible({ timeout: 60_000 });
  await inspect(page, 'why');
  await page.getByRole('radio', { name: 'Graph' }).check();
  await inspect(page, 'graph');
  await page.locator('.node.reason.fact').first().click();
  await expect(page.locator('.defences')).toBeVisible();
  await inspect(page, 'proof');
});

test('the explorer', async ({ page }) => {
  await visit(page, 'Ask why');
  await enter(page, '11-15', '23-19', '8-11', '22-17');
  await press(page, 'Explorer');
  await expect(page.locator('.results').first()).toBeVisible();
  await press(page, 'Stop');
  await inspect(page, 'explorer');
});

test('Review', async ({ page }) => {
  await reviewClubGame(page);
  await press(page, 'Go to the turning point');
  await inspect(page, 'review');
  await press(page, 'Retry');
  await inspect(page, 'retry');
});

test('Learn', async ({ page, server }) => {
  await visit(page, 'Learn');
  await inspect(page, 'learn');
  await goTo(page, `${server.url}#/learn/endings/first-position`);
  await enter(page, '14-9');
  await expect(page.locator('.ruling')).toBeVisible();
  await inspect(page, 'ending');
  await goTo(page, `${server.url}#/learn/puzzles`);
  await press(page, 'Solution');
  await expect(page.locator('.ruling.solved')).toBeVisible();
  await inspect(page, 'puzzle');
  await page.goto(`${server.url}#/learn/progress`);
  await expect(page.locator('.theme-records')).toBeVisible();
  await inspect(page, 'progress');
});

test('Build a bot', async ({ page }) => {
  await visit(page, 'Build a bot');
  await page.getByLabel('Games').fill('200');
  await press(page, 'Train a new network');
  await expect(page.locator('.lesson')).toContainText('Saved after 200 games', {
    timeout: 120_000,
  });
  await inspect(page, 'train');
});
