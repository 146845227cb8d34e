import { enter, moves, press, saveMark, visit } from './actions.js';
import { expect, test } from './fixtures.js';

test('a network trains on a live chart, outlives its view, stops, and plays', async ({
  page,
  context,
  server,
  isStatic,
}) => {
  await visit(page, 'Build a bot');
  await page.getByLabel('Name').fill('<i>Pupil</i>');
  await page.getByLabel('Games').fill('100000');
  await press(page, 'Train a new network');
  const curve = page.locator('.loss polyline');
  await expect(curve).toHaveAttribute('points', / /);
  await expect(curve).not.toHaveAttribute('points', String(await curve.getAttribute('points')));
  // The site trains in its tab, and the server needs none.
  await (isStatic ? visit(page, 'Learn') : page.close());

  const games = async () => (await server.get('training')).done;
  const atClosing = await games();
  await expect.poll(games).toBeGreaterThan(atClosing);
  const tab = isStatic ? page : await context.newPage();
  await tab.goto(`${server.url}#/train`);
  await press(tab, 'Stop');
  await expect(tab.locator('.lesson')).toContainText(`Saved after`);
  await press(tab, 'Play against it');
  await enter(tab, '11-15');
  await expect(moves(tab)).toHaveCount(2);
  await expect(tab.locator('.player').first()).toContainText('<i>Pupil</i>');
});

test('a model is listed after a restart, trained further, and deleted', async ({
  page,
  server,
}) => {
  await visit(page, 'Build a bot');
  await page.getByLabel('Games').fill('5');
  await press(page, 'Train a new network');
  await expect(page.locator('.lesson')).toContainText('Saved after 5 games');
  await server.stop();
  await server.start();

  await page.goto(`${server.url}#/train`);
  await expect(page.locator('.models')).toContainText('Network 15 games');
  await page.getByLabel('Games', { exact: true }).fill('3');
  await press(page, 'Train it more');
  await expect(page.locator('.lesson')).toContainText('Saved after 8 games');
  await press(page, 'Delete Network 1');
  await press(page, 'Delete');
  await expect(page.locator('.models')).toContainText('None yet.');
});

test('networks have names of their own, and a game outlives its network', async ({
  page,
  server,
}) => {
  await visit(page, 'Build a bot');
  await page.getByLabel('Games').fill('1');
  for (const name of ['Pupil', 'Pupil (2)']) {
    await page.getByLabel('Name').fill('Pupil');
    await press(page, 'Train a new network');
    await expect(page.locator('.lesson')).toContainText(`${name}Saved after 1 game`);
  }
  await press(page, 'Play against it');
  await expect(saveMark(page)).toHaveText('Saved');
  await visit(page, 'Build a bot');
  await press(page, 'Delete Pupil (2)');
  await expect(page.getByRole('dialog')).toContainText('It plays in 1 unfinished game');
  await press(page, 'Delete');
  await expect(page.locator('.models li')).toHaveCount(1);

  server.mayRefuse = true;
  await visit(page, 'Play');
  await enter(page, '11-15');
  await expect(page.locator('.cards')).toContainText(
    "Pupil (2) cannot move. The network's weights have been deleted.",
  );
  await press(page, 'Choose another player');
  await page.getByLabel('Model').selectOption('Pupil (1 game)');
  await press(page, 'Go on');
  await expect(moves(page)).toHaveCount(2);
});
