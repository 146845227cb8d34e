import { click, enter, moves, myTurn, newGame, press } from './actions.js';
import { expect, test } from './fixtures.js';

/** @type {(server: { get(route: string): Promise<any> }) => Promise<string[]>} */
async function savedGames(server) {
  /** @type {Entry<Heading>[]} */
  const entries = await server.get('games');
  /** @type {Saved<PlayedGame>[]} */
  const games = await Promise.all(entries.map(({ id }) => server.get(`games/${id}`)));
  return games.map(({ content }) => content.moves.map(({ move }) => move).join(' ')).sort();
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
}) => {
  await myTurn(page);
  await server.stop();
  await click(page, 11, 15);
  await expect(page.getByRole('alert')).toContainText('Your game is kept');
  await expect(moves(page)).toHaveText(['11-15']);
  await server.start(new URL(server.url).port);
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
