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
  await expect(chosen.locator('.outlook')).toHaveText('Winning');
  await expect(page.locator('.score, .opinion, .witness')).toHaveCount(0);
  await page.getByRole('radio', { name: 'Debate' }).check();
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
  await page.getByRole('radio', { name: 'Debate' }).check();
  const move = page.locator('details', { has: page.locator('summary', { hasText: '19-24' }) });
  if ((await move.getAttribute('open')) === null) await move.locator('summary').click();
  await move.getByRole('button', { name: 'Play through the proof' }).click();
  const proof = page.locator('.proof');
  await expect(page.locator('.defences button')).toHaveText(['32-27', '32-28']);
  await expect(page.locator('.notice')).toContainText('Endgame tables: Red wins');
  await press(page, 'Share');
  await press(page, 'Copy FEN');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('W:W32:BK23,K24');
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

test('the graph has every witness, in players’ words, and strikes out only what fell', async ({
  page,
}) => {
  const count = async (/** @type {string} */ fen) => {
    await page.getByRole('radio', { name: 'Debate' }).check();
    await openText(page, fen);
    await expect(board(page)).toHaveAttribute('data-fen', fen);
    await expect(page.getByRole('button', { name: 'Think again' })).toBeVisible({
      timeout: 60_000,
    });
    const witnesses = await page.locator('.witness').count();
    await page.getByRole('radio', { name: 'Graph' }).check();
    return witnesses;
  };
  await visit(page, 'Ask why');
  await count('W:WK1:BK14,K15');
  await expect(page.locator('.graph .node.contender.in')).toHaveCount(1);
  await expect(page.locator('.graph .node:is(.chosen, .contender).out')).toHaveCount(0);

  await page.getByLabel('Debater').selectOption('classic');
  const witnesses = await count('W:W8,K19:B5,6,12');
  await expect(page.locator('.graph .node:is(.fact, .heuristic)')).toHaveCount(witnesses);
  await expect(page.locator('.graph')).not.toContainText(/[@:_]/);
});

test('making a move asks why not, and a quoted line plays at a click @touch', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, 'W:W19,21,22,23,24,25,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,12,13,14,16');
  await expect(page.locator('.summary')).toContainText('The game is level');
  await click(page, 24, 20);
  const answer = page.locator('.why-not');
  await expect(answer).toContainText('Why not 24-20? 24-20 loses two men');
  const asked = await board(page).getAttribute('data-fen');

  await answer.getByRole('link', { name: /^14-17 21x14/ }).click();
  await expect(page.locator('.steps [aria-current=true]')).toHaveText('24-20');
  await page.locator('.steps button').last().click();
  await expect(board(page)).toHaveAttribute('data-fen', /^W:.*K31/);
  await press(page, 'Leave the line');
  await expect(board(page)).toHaveAttribute('data-fen', String(asked));
  await expect(moves(page)).toHaveCount(1);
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

test('analysis deepens, and stops when the user moves on or leaves', async ({
  page,
  server,
  isStatic,
}) => {
  // Each of these comes well before an analysis would end by itself.
  const jobs = () => expect.poll(async () => (await server.get('status')).jobs, { timeout: 8000 });
  await visit(page, 'Ask why');
  const depth = async () => Number((await page.locator('.progress').innerText()).match(/\d+/));
  await expect.poll(depth).toBeGreaterThan(0);
  const first = await depth();
  await expect.poll(depth).toBeGreaterThan(first);

  await press(page, 'Stop');
  const reached = await depth();
  await press(page, 'Think again');
  await expect(page.getByRole('button', { name: 'Stop' })).toBeVisible();
  expect(await depth()).toBeGreaterThanOrEqual(reached);

  await enter(page, '11-15', '23-19', '8-11');
  await expect(page.locator('.debate h2')).toHaveText('White to move');
  await jobs().toBe(1);
  await visit(page, 'Build a bot');
  await jobs().toBe(0);
  await visit(page, 'Ask why');
  await jobs().toBe(1);
  // The site's workers end with their tab, and leave nothing to ask.
  if (isStatic) return;
  await page.close();
  await jobs().toBe(0);
});

test('a position in the endgame tables shows its result, as a fact', async ({ page }) => {
  await visit(page, 'Ask why');
  await openText(page, 'W:WK19,K23:B12,K28');
  const notice = page.locator('.notice');
  await expect(notice).toHaveText('Endgame tables: White wins in 61 plies with best play.');
  await expect(page.locator('.summary')).toContainText(/by the endgame tables.*First Position/);
  await click(page, 23, 27);
  await expect(notice).toContainText('White wins in 60 plies');
});
