import {
  SHOT,
  board,
  click,
  enter,
  moves,
  newGame,
  openText,
  press,
  square,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

test('the moves are ranked, facts stand apart, and a reason marks its squares', async ({
  page,
}) => {
  await visit(page, 'Ask why');
  await openText(page, SHOT);
  const chosen = page.locator('.ranking > li').first();
  await expect(page.locator('.summary')).toContainText('19-16 wins');
  await expect(page.locator('.ranking > li')).toHaveCount(5);
  await expect(chosen.locator('.status')).toHaveText('Chosen');
  await expect(
    chosen.getByRole('img', { name: /belief \d+%, uncertainty \d+%, disbelief/ }),
  ).toBeVisible();
  await expect(chosen.locator('.tier.fact')).toContainText('19-16 wins');
  await expect(chosen.locator('.tier.heuristic')).not.toContainText('wins by');

  await chosen.locator('.fact .witness').first().hover();
  await expect(square(page, 16)).toHaveClass(/marked/);
  await page.locator('.summary').hover();
  await expect(board(page).locator('.marked')).toHaveCount(0);
});

test('a proof answers whichever defence is picked', async ({ page }) => {
  const fen = 'B:W32:BK19,K23';
  await visit(page, 'Ask why');
  await openText(page, fen);
  await expect(page.locator('.summary')).toContainText('wins');
  const move = page.locator('details', { has: page.locator('summary', { hasText: '19-24' }) });
  if ((await move.getAttribute('open')) === null) await move.locator('summary').click();
  await move.getByRole('button', { name: 'Play through the proof' }).click();
  const proof = page.locator('.proof');
  await expect(page.locator('.defences button')).toHaveText(['32-27', '32-28']);
  await click(page, 32, 27);
  await expect(proof.locator('.line')).toHaveText(/19-24 32-27 2\dx3\d/);
  await expect(proof.locator('.conclusion')).toHaveText('Red wins: White has no pieces left.');
  await press(page, 'Step back');
  await press(page, '32-28');
  await expect(proof.locator('.conclusion')).toHaveText(
    'Red wins: White is blocked and cannot move.',
  );
  await page.keyboard.press('Escape');
  await expect(board(page)).toHaveAttribute('data-fen', fen);
  await expect(moves(page)).toHaveCount(0);
});

test('the graph shows what stands and what fell', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, SHOT);
  await page.getByRole('radio', { name: 'Graph' }).check();
  const graph = page.locator('.graph');
  await expect(graph.locator('.node.chosen.in')).toHaveText('19-16');
  await expect(graph.locator('.node.reply.out').first()).toHaveText('12x19');
  await expect(graph.locator('g.attack').first()).toBeAttached();
  await graph.locator('.node.reason.fact').first().hover();
  await expect(page.locator('.caption')).toContainText('19-16 wins');

  await page.getByLabel('Debater').selectOption('classic');
  await expect(graph.locator('.node.refuted', { hasText: '19-16' })).toBeVisible();
});

test('an engine’s sentence leads to its debate, and the game waits', async ({ page }) => {
  await newGame(page, { white: 'level' });
  await enter(page, '11-15');
  await press(page, 'See the whole debate');
  await expect(page.locator('.debate h2')).toHaveText('White to move');
  await expect(page.locator('.ranking > li')).toHaveCount(7);
  await visit(page, 'Play');
  await expect(moves(page)).toHaveCount(2);
});

test('analysis deepens, and stops when the user moves on or leaves', async ({ page, server }) => {
  // Each of these comes well before an analysis would end by itself.
  const jobs = () => expect.poll(async () => (await server.get('status')).jobs, { timeout: 8000 });
  await visit(page, 'Ask why');
  const depth = async () => Number((await page.locator('.progress').innerText()).match(/\d+/));
  await expect.poll(depth).toBeGreaterThan(0);
  const first = await depth();
  await expect.poll(depth).toBeGreaterThan(first);

  await enter(page, '11-15', '23-19', '8-11');
  await expect(page.locator('.debate h2')).toHaveText('White to move');
  await jobs().toBe(1);
  await visit(page, 'Train');
  await jobs().toBe(0);
  await visit(page, 'Ask why');
  await jobs().toBe(1);
  await page.close();
  await jobs().toBe(0);
});

test('a position in the endgame tables shows its result, as a fact', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, 'W:WK19,K23:B12,K28');
  const notice = page.locator('.notice');
  await expect(notice).toHaveText('Endgame tables: White wins in 61 plies with best play.');
  await expect(page.locator('.ranking .tier.fact').first()).toContainText('by the endgame tables');
  await click(page, 23, 27);
  await expect(notice).toContainText('White wins in 60 plies');
});
