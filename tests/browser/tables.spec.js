import { openText, press, visit } from './actions.js';
import { expect, test } from './fixtures.js';

test('tables that would settle the position are offered, built and stopped', async ({
  page,
  server,
  isStatic,
}) => {
  test.skip(isStatic, 'a browser cannot build tables');
  const offer = page.getByRole('region', { name: 'Endgame tables' });
  await visit(page, 'Ask why');
  await openText(page, 'B:WK5,K28,K32:BK2,K3,K4,K12');
  await expect(offer).toContainText(/7 pieces would settle this.*MB of disk.*GB of memory/);

  await press(page, 'Build the tables');
  await expect(offer).toContainText('Building the tables of 7 pieces');
  await press(page, 'Stop building');
  await expect(offer).toContainText('would settle this');
  expect((await server.get('tables/7')).build).toMatchObject({ running: false, error: null });
  expect((await server.get('tables/9')).error).toContain('to 8 pieces');

  await openText(page, 'W:WK19,K23:B12,K28');
  await expect(offer).toBeHidden();
});

test('the site names no command that would build tables', async ({ page, isStatic }) => {
  test.skip(!isStatic, 'the program has the command');
  const limit = 'The endgame tables here stop at four pieces';
  await visit(page, 'Ask why');
  await openText(page, 'B:W15,27,31:B5,12,17');
  await expect(page.locator('.summary')).toContainText(limit);
});

test('tables that are built give a new answer at once', async ({ page, isStatic }) => {
  test.skip(isStatic, 'a browser cannot build tables');
  test.slow();
  await visit(page, 'Ask why');
  await openText(page, 'B:WK22,K23:B13,K14,K15');
  const summary = page.locator('.summary');
  await expect(summary).toContainText('would settle');
  await expect(summary).not.toContainText('by the endgame tables');
  await press(page, 'Build the tables');
  await expect(summary).toContainText('by the endgame tables', { timeout: 400_000 });
});
