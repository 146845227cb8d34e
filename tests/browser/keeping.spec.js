import { click, enter, moves, myTurn, newGame, press, saveMark, visit } from './actions.js';
import { expect, test } from './fixtures.js';

/** @param {import('./server.js').Server} server */
async function savedGames(server) {
  return (await server.games()).map(({ moves }) => moves.map(({ move }) => move).join(' ')).sort();
}

test('a reload, a restart and another port lose no game', async ({ page, server }) => {
  await newGame(page, {});
  await enter(page, '11-15', '23-19');
  await expect.poll(() => savedGames(server)).toEqual(['11-15 23-19']);
  await page.reload();
  await expect(moves(page)).toHaveCount(2);
  await server.stop();
  await server.start();
  await page.goto(server.url);
  await expect(moves(page)).toHaveText(['11-15', '23-19']);

  await newGame(page, {});
  await expect(moves(page)).toHaveCount(0);
  await expect.poll(() => savedGames(server)).toEqual(['', '11-15 23-19']);
  await press(page, 'Saved games');
  await press(page, /^2 Red – White/);
  await expect(moves(page)).toHaveCount(2);
});

test('when the server goes away the page says so, and play goes on when it is back', async ({
  page,
  server,
  isStatic,
}) => {
  test.skip(isStatic, 'the site has no server to lose');
  await myTurn(page);
  await server.stop();
  await click(page, 11, 15);
  await expect(page.getByRole('alert')).toContainText('Your game is kept');
  await expect(moves(page)).toHaveText(['11-15']);
  await server.restart();
  await expect(moves(page)).toHaveCount(2);
  await expect(page.locator('#connection')).toBeEmpty();
  await expect.poll(() => savedGames(server)).toEqual([expect.stringMatching(/^11-15 \d+-\d+$/)]);
});

test('two tabs do not disturb each other, even on the same game', async ({
  page,
  context,
  server,
}) => {
  await newGame(page, {});
  await enter(page, '11-15');
  await expect.poll(() => savedGames(server)).toEqual(['11-15']);

  const tab = await context.newPage();
  await tab.goto(server.url);
  await enter(tab, '9-13');
  await expect(moves(tab)).toHaveText(['9-13']);
  await expect.poll(() => savedGames(server)).toEqual(['11-15', '9-13']);

  await tab.goto(page.url());
  await expect(moves(tab)).toHaveText(['11-15']);
  await enter(tab, '22-18');
  await enter(page, '23-19');
  await expect.poll(() => savedGames(server)).toEqual(['11-15 22-18', '11-15 23-19', '9-13']);
  await expect.poll(() => tab.url() === page.url()).toBe(false);
});

test('saves that fail leave a lasting mark, until they succeed', async ({
  page,
  server,
  isStatic,
}) => {
  await visit(page, 'Review');
  // Once Chromium has found room, it does not look again for half a minute.
  if (isStatic) await server.blockSaves(true);
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText(isStatic ? 'Not saved' : 'Saved');
  await server.blockSaves(true);
  await enter(page, '23-19');
  await expect(saveMark(page)).toHaveText('Not saved');
  await visit(page, 'Build a bot');
  await saveMark(page).click();
  const cause = isStatic ? 'storage for Kingmoot is full' : 'Cannot keep games in';
  await expect(page.getByRole('dialog')).toContainText(cause);

  page.on('dialog', (leave) => leave.accept());
  await page.reload();
  await visit(page, 'Review');
  await expect(moves(page)).toHaveText(['11-15', '23-19']);
  await expect(saveMark(page)).toHaveText('Not saved');
  await server.blockSaves(false);
  await expect(saveMark(page)).toHaveText('Saved');
  expect(await server.get('studies')).toMatchObject([{ summary: { plies: 2 } }]);
});

test('notes on the game being played are there after a reload in Play', async ({ page }) => {
  await newGame(page, {});
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');
  await visit(page, 'Review');
  await page.getByLabel('Comment on this position').fill('Old Faithful');
  await expect(saveMark(page)).toHaveText('Saved');
  await visit(page, 'Play');
  await page.reload();
  await visit(page, 'Review');
  await expect(page.locator('.comment')).toHaveText('Old Faithful');
});
