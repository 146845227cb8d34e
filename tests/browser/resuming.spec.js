// Work that is left, and taken up again.

import {
  BLUNDER,
  CLUB_GAMES,
  enter,
  moves,
  newGame,
  openText,
  press,
  saveMark,
  savedPdn,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

/** @param {import('@playwright/test').Page} page */
async function resign(page) {
  await press(page, 'Resign');
  await expect(page.getByRole('dialog')).toBeVisible();
  await press(page, 'Resign');
  await expect(page.locator('.result')).toBeVisible();
  await expect(saveMark(page)).toHaveText('Saved');
}

test('a review goes on after a reload, from the moves that are checked', async ({ page }) => {
  // The first stream hangs after two moves, and the next one's news is noted.
  const body = `
    import * as door from './door.js?whole';
    export * from './door.js?whole';
    export async function request(path, options) {
      const response = await door.request(path, options);
      if (path !== 'review') return response;
      const text = await response.text();
      if (sessionStorage.wasCut) return new Response((sessionStorage.news = text));
      sessionStorage.wasCut = true;
      const start = new TextEncoder().encode(text.match(/(.*\\n){3}/)[0]);
      return new Response(new ReadableStream({ start: (stream) => stream.enqueue(start) }));
    }`;
  await page.route('**/door.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body }),
  );
  await page.reload();
  await visit(page, 'Review');
  await openText(page, `[FEN "${BLUNDER}"] 1. 14-18 22x15 2. 3-7`);
  await press(page, 'Review the game');
  await expect(page.locator('.review .progress')).toContainText('2 of 3');
  await page.reload();
  await expect(page.locator('.fault')).toHaveText([/1\. 14-18\?\?Turning point/]);
  const news = (await page.evaluate(() => String(sessionStorage.news))).trim().split('\n');
  expect(news.flatMap((line) => JSON.parse(line).move?.ply ?? [])).toEqual([1]);
});

test('a saved game finds its review in a new tab, and calls nobody “You”', async ({
  page,
  context,
  server,
}) => {
  await newGame(page, { white: 'minimax', fen: BLUNDER });
  await enter(page, '14-18');
  await expect(moves(page)).toHaveCount(2);
  await resign(page);
  await press(page, 'Review the game');
  await expect(page.locator('.dot.turning')).toBeVisible();
  await expect(page).toHaveURL(/#\/review\/\w+/);
  expect(await savedPdn(page)).toMatch(/\[Black "\?"\] \[White "Minimax/);

  const tab = await context.newPage();
  await tab.goto(server.url);
  await press(tab, 'Saved games');
  await press(tab, /You – Minimax.*0–1/);
  await press(tab, 'Review the game');
  await expect(tab.locator('.dot.turning')).toBeVisible();
  await expect(tab).toHaveURL(page.url());
  expect(await server.get('studies')).toHaveLength(1);

  await openText(page, '[Black "You"] [White "Ahn"] 1. 11-15');
  expect(await savedPdn(page)).not.toContain('You');
});

test('a file’s game opens as the work that was saved on it', async ({ page, server }) => {
  const comment = page.getByLabel('Comment on this position');
  await visit(page, 'Review');
  await openText(page, CLUB_GAMES);
  await press(page, /Müller – Ahn/);
  await expect(moves(page)).toHaveCount(16);
  await comment.fill('Mine');
  await expect(saveMark(page)).toHaveText('Saved');
  await press(page, 'Open');
  await press(page, /Spring/);
  await expect(moves(page)).toHaveCount(2);
  await expect(comment).toHaveValue('');
  await press(page, 'Open');
  await press(page, /Müller – Ahn/);
  await expect(comment).toHaveValue('Mine');
  expect(await server.get('studies')).toHaveLength(1);
});

test('a ballot’s second game is still the second in a new tab', async ({
  page,
  context,
  server,
}) => {
  await press(page, 'New game');
  await page.getByRole('radio', { name: 'Ballot' }).check();
  await page.getByRole('radio', { name: '11-man' }).check();
  await press(page, 'Start the game');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await resign(page);
  await press(page, 'Second game');
  await expect(moves(page)).toHaveCount(1);
  await expect(saveMark(page)).toHaveText('Saved');
  await page.goto('about:blank');

  const tab = await context.newPage();
  await tab.goto(server.url);
  await expect(moves(tab)).toHaveCount(1);
  await resign(tab);
  await expect(tab.locator('.result button')).toHaveText(['Review the game', 'Next ballot']);
});

test('a game that another tab has played on opens as it stands now', async ({ page, context }) => {
  await newGame(page, {});
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');
  const tab = await context.newPage();
  await tab.goto(page.url());
  await enter(tab, '23-19');
  await expect(saveMark(tab)).toHaveText('Saved');

  await press(page, 'Saved games');
  await press(page, /Red – White/);
  await expect(moves(page)).toHaveText(['11-15', '23-19']);
});
