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
  await visit(page, 'Ask why');
  await openText(page, 'B:W30:BK13,25');
  await expect(page.locator('.summary')).toContainText('13-9 wins');
  await page.getByRole('button', { name: 'Play through the proof' }).first().click();
  const [proof, defences] = [page.locator('.proof'), page.locator('.defences button')];
  await expect(defences).toHaveText(['30x21']);
  await click(page, 30, 21);
  await expect(proof.locator('.line')).toHaveText('13-9 30x21 9-14');
  await defences.first().click();
  await expect(proof.locator('.conclusion')).toHaveText('Red wins: White has no pieces left.');
  await press(page, 'Step back');
  await expect(defences).toHaveText(['21-17']);
  await page.keyboard.press('Escape');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:W30:BK13,25');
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
