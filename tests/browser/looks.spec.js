// Every view and dialog, in both themes, on small screens and with large text. The screenshots are kept for a person to see.

import { AxeBuilder } from '@axe-core/playwright';
import {
  BLUNDER,
  CLUB_GAMES,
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

/** @typedef {import('@playwright/test').Page} Page */

/** `text` is the browser's own size of type, which is usually 16. */
const SCREENS = {
  narrow: { width: 320, height: 568, text: 16 },
  short: { width: 375, height: 553, text: 16 },
  sideways: { width: 667, height: 331, text: 16 },
  large: { width: 375, height: 667, text: 32 },
  'large-sideways': { width: 667, height: 331, text: 32 },
  'large-wide': { width: 1280, height: 800, text: 32 },
  phone: { width: 390, height: 720, text: 16 },
  wide: { width: 1280, height: 800, text: 16 },
};
/** The size and the theme change different things, so two of the four pairs cover both. */
const AUDITED = /** @type {const} */ ({ phone: 'dark', wide: 'light' });

/** What sticks out of the page or the dialog sideways, or is too small for what it holds. */
function misfits() {
  const front = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.documentElement;
  const boxes = '.button, .choice span, .card, .panel, .heading, .top, .under-board, .games';
  const isWider = (/** @type {Element} */ box) => box.scrollWidth > box.clientWidth + 1;
  const isCut = (/** @type {Element} */ box) =>
    box.matches('.cards:has(.coach), .side:has(.detour > *)') &&
    box.scrollHeight > box.clientHeight + 1;
  return [front, ...front.querySelectorAll(`${boxes}, .cards, .side`)]
    .filter((box) => box.checkVisibility({ visibilityProperty: true }))
    .filter((box) => isWider(box) || isCut(box))
    .map((box) => `${box.localName}.${box.className}: ${box.textContent?.trim().slice(0, 30)}`);
}

/** @typedef {(screen: string, label: string) => Promise<unknown>} Check */

/** Checks that what shows fits every screen. @type {(page: Page, name: string, more?: Check) => Promise<void>} */
async function fits(page, name, more) {
  const browser = await page.context().newCDPSession(page);
  for (const [screen, { text, ...viewport }] of Object.entries(SCREENS)) {
    const label = `${name}-${screen}`;
    await browser.send('Page.setFontSizes', { fontSizes: { standard: text } });
    await page.setViewportSize(viewport);
    await expect(page.locator('body')).toHaveCSS('font-size', `${0.875 * text}px`);
    expect.soft(await page.evaluate(misfits), label).toEqual([]);
    await more?.(screen, label);
    if (!process.env.KINGMOOT_EVERY_SCREEN) continue;
    if (screen === 'large') await page.setViewportSize({ ...viewport, height: 2000 });
    await page.screenshot({ path: `target/screenshots/${label}.png` });
  }
}

/** Also audits it for accessibility, which is slow. @type {typeof fits} */
async function inspect(page, name, more) {
  await fits(page, name, more);
  for (const [screen, colorScheme] of Object.entries(AUDITED)) {
    const { width, height } = SCREENS[/** @type {keyof typeof AUDITED} */ (screen)];
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.screenshot({ path: `target/screenshots/${name}-${screen}-${colorScheme}.png` });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => /serious|critical/.test(String(impact)));
    const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `${name}, ${screen}`).toEqual([]);
  }
}

/** With text of the usual size, all of a card is in view at once. @type {(page: Page, card: string) => Check} */
const showsWhole = (page, card) => async (screen, label) => {
  if (screen.startsWith('large')) return;
  await page.evaluate(() => scrollTo(0, 0));
  await expect.soft(page.locator(card), label).toBeInViewport({ ratio: 0.99, timeout: 5000 });
};

/** How many of the explorer's games show with no scrolling. @param {import('@playwright/test').Locator} rows */
const rowsInView = (rows) =>
  rows.evaluateAll((all) => {
    const { bottom = 0 } = all[0].closest('.explorer-body')?.getBoundingClientRect() ?? {};
    return all.filter((row) => row.getBoundingClientRect().bottom <= bottom).length;
  });

test.slow();

test('Play', async ({ page }) => {
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await inspect(page, 'play');
  await newGame(page, { white: 'level', fen: BLUNDER, coach: true });
  await enter(page, '14-18');
  await expect(page.locator('.coach')).toBeVisible();
  await inspect(page, 'coach', showsWhole(page, '.coach'));
  await press(page, 'Resign');
  await fits(page, 'question');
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
  await inspect(page, 'editor', async (screen, label) => {
    const { height = Infinity } = (await page.locator('.editor .board').boundingBox()) ?? {};
    expect.soft(height, label).toBeLessThan(page.viewportSize()?.height ?? 0);
    if (/^(wide|sideways)$/.test(screen))
      await expect.soft(page.locator('.palette'), label).toBeInViewport();
  });
  await press(page, 'Close');
  await press(page, 'Close');
  await press(page, 'Saved games');
  await expect(page.locator('.games li')).toBeVisible();
  await inspect(page, 'library', async (_, label) => {
    const { height = 0 } = (await page.locator('.games').boundingBox()) ?? {};
    expect.soft(height, label).toBeGreaterThan(190);
  });
  await page.getByRole('radio', { name: 'PDN file' }).check();
  await expect(page.locator('.drop')).toBeVisible();
  await fits(page, 'open-file');
  await press(page, 'Close');
  await press(page, 'Share');
  await expect(page.getByLabel('Link', { exact: true })).toBeVisible();
  await fits(page, 'share');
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
  await page.locator('.summary .quoted').first().click();
  await expect(page.locator('.steps')).toBeVisible();
  await fits(page, 'line');
  await press(page, 'Leave the line');
  await page.getByRole('radio', { name: 'Debate' }).check();
  await fits(page, 'debate');
  await page.getByRole('radio', { name: 'Graph' }).check();
  await inspect(page, 'graph');
  await page.locator('.node.reason.fact').first().click();
  await expect(page.locator('.defences')).toBeVisible();
  await inspect(page, 'proof', showsWhole(page, '.proof'));
});

test('the explorer', async ({ page }) => {
  await visit(page, 'Ask why');
  await enter(page, '11-15', '23-19', '8-11', '22-17');
  await press(page, 'Explorer');
  await expect(page.locator('.results').first()).toBeVisible();
  await press(page, 'Stop');
  await inspect(page, 'explorer');
  await press(page, 'Start of the game');
  await press(page, 'Collections');
  const buffer = Buffer.from(CLUB_GAMES.repeat(4));
  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'club.pdn', mimeType: 'text/plain', buffer });
  const games = page.locator('.explorer .games li');
  await expect(games.first()).toBeAttached();
  await fits(page, 'collection');
  expect(await rowsInView(games)).toBeGreaterThanOrEqual(3);
  for (const name of ['Collections', 'Prepare', 'Edit the players and the result']) {
    await press(page, name);
    await expect(page.getByRole('dialog')).toBeVisible();
    await fits(page, name.split(' ')[0].toLowerCase());
    await press(page, 'Close');
  }
});

test('Review', async ({ page }) => {
  await reviewClubGame(page);
  await press(page, 'Go to the turning point');
  await inspect(page, 'review');
  await press(page, 'Retry');
  await press(page, 'Show the answer');
  await expect(page.locator('.conclusion')).toBeVisible();
  await inspect(page, 'retry', showsWhole(page, '.retry'));
});

test('Learn', async ({ page, server }) => {
  await visit(page, 'Learn');
  await inspect(page, 'learn');
  for (const name of ['steps', 'problems']) {
    await goTo(page, `${server.url}#/learn/${name}`);
    await fits(page, name);
  }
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
