import {
  BLUNDER,
  SHOT,
  TWO_ROUTES,
  board,
  click,
  enter,
  moves,
  myTurn,
  newGame,
  press,
  square,
  type,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

test('a whole game against the engine, and one click to its review', async ({ page }) => {
  test.slow();
  const result = page.locator('.result');
  const open = page.locator('main .board[data-open]');
  const button = (/** @type {RegExp} */ name) => board(page).getByRole('button', { name }).first();
  for (let turn = 0; ; turn++) {
    await expect(result.or(open)).toBeVisible();
    if (await result.isVisible()) break;
    const played = await moves(page).count();
    await button(/can move|must capture/).click();
    while ((await moves(page).count()) === played) {
      await button(/move here/).click();
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    if (turn === 0) await expect(page.locator('.reason')).toContainText(/Why 1… \d+-\d+\?.*\./);
  }
  await expect(result).toContainText(/(wins|Drawn).*(no pieces|blocked|three times|forty moves)/);
  const plies = await moves(page).count();
  expect(plies).toBeGreaterThan(20);

  await press(page, 'Review the game');
  await expect(moves(page)).toHaveCount(plies);
  await expect(page.locator('.review .chart')).toBeVisible();
});

test('moves are clicked, dragged and typed, and a refusal names its rule', async ({ page }) => {
  await newGame(page, {});
  const notice = page.locator('.notice');
  await click(page, 11, 18);
  await expect(notice).toHaveText('There is no White piece on 15 to jump.');
  await click(page, 15);
  await myTurn(page);
  await square(page, 22).dragTo(square(page, 18));
  await expect(moves(page)).toHaveText(['11-15', '22-18']);
  await expect(square(page, 22)).toHaveClass(/last/);

  await expect(notice).toHaveText('Red must capture.');
  await expect(square(page, 15)).toHaveClass(/must-jump/);
  await type(page, '9-13');
  await expect(notice).toHaveText('Capturing is compulsory: play 15x22.');
  await enter(page, '15 22');
  await expect(moves(page).last()).toHaveText('15x22');
  await expect(board(page).locator('.piece.white')).toHaveCount(11);
});

test(
  'a multi-jump goes step by step, so two routes differ',
  { tag: '@touch' },
  async ({ page }) => {
    await newGame(page, { fen: TWO_ROUTES });
    await click(page, 2, 18);
    await expect(page.locator('.notice')).toContainText('2x9x18 or 2x11x18');
    await click(page, 11);
    await expect(board(page).locator('.jumped')).toHaveCount(1);
    await expect(square(page, 11)).toHaveAccessibleName('11, red man, picked up');
    await expect(moves(page)).toHaveCount(0);
    await click(page, 18);
    await expect(board(page)).toHaveAttribute('data-fen', 'W:W6,14,32:B1,18');
  },
);

test(
  'hint, take back, flip, looking back, a declined draw and resigning',
  { tag: '@touch' },
  async ({ page }) => {
    await press(page, 'Hint');
    await expect(page.locator('.hint')).toContainText(/Hint: \d+-\d+/);
    await expect(board(page).locator('.arrows g')).toHaveCount(1);
    await enter(page, '11-15');
    await expect(moves(page)).toHaveCount(2);
    await press(page, 'Start of the game');
    await expect(square(page, 11)).toHaveAccessibleName('11, red man');
    await press(page, 'Take back');
    await expect(moves(page)).toHaveCount(0);

    const height = async () => Number((await square(page, 1).boundingBox())?.y);
    const before = await height();
    await press(page, 'Flip the board');
    await expect.poll(height).toBeLessThan(before);

    await press(page, 'Offer draw');
    await expect(page.locator('.cards')).toContainText(
      'declines the draw: the game is level, but it is too early',
    );
    await press(page, 'Resign');
    await press(page, 'Resign');
    await expect(page.locator('.result')).toContainText('0–1 Game overWhite wins: Red resigned.');
    await press(page, 'Rematch');
    await expect(moves(page)).toHaveCount(1);
  },
);

test('a losing program accepts a draw, and two people can agree one', async ({ page }) => {
  await newGame(page, { white: 'minimax', fen: 'B:W29,30:B1,2,3,4,K10' });
  await press(page, 'Offer draw');
  await expect(page.locator('.result')).toContainText('the search rates its position worse');
  await newGame(page, {});
  await press(page, 'Offer draw');
  await press(page, 'Accept');
  await expect(page.locator('.result')).toContainText('both players agree');
});

test('every program plays, and two can be watched and paused', async ({ page }) => {
  await newGame(page, { red: 'classic', white: 'mlp' });
  await expect(moves(page).nth(1)).toBeVisible();
  await press(page, 'Pause');
  await expect(page.locator('.turn')).toHaveText('Waiting');
  await newGame(page, { red: 'minimax', white: 'engine', fen: SHOT });
  await expect(moves(page).first()).toHaveText('19-16');
  await expect(page.locator('.result')).toContainText('White wins');
});

test('a game starts from a three-move opening or from the editor', async ({ page }) => {
  await newGame(page, {});
  await press(page, 'New game');
  await page.getByRole('radio', { name: 'Ballot' }).check();
  await page.getByLabel('Opening', { exact: true }).selectOption('11-15 23-19 8-11');
  await press(page, 'Start the game');
  await expect(moves(page)).toHaveText(['11-15', '23-19', '8-11']);
  await expect(page.getByRole('button', { name: 'Take back' })).toBeDisabled();

  await press(page, 'New game');
  await page.getByRole('radio', { name: 'Position' }).check();
  await page.getByLabel('FEN').fill('B:W33:B1');
  await press(page, 'Start the game');
  await expect(page.getByRole('dialog')).toContainText('squares are numbered 1 to 32');
  await press(page, 'Edit on a board');
  const editor = page.getByRole('dialog', { name: 'Set up a position' });
  await press(page, 'Clear');
  await editor.locator('[data-square="30"]').click();
  await expect(editor).toContainText('stands on its crowning row');
  await press(page, 'Red king');
  await editor.locator('[data-square="30"]').click();
  await press(page, 'White man');
  await editor.locator('[data-square="20"]').click();
  await editor.getByRole('radio', { name: 'White' }).check();
  await press(page, 'Use this position');
  await expect(editor).toHaveCount(0);
  await press(page, 'Start the game');
  await expect(board(page)).toHaveAttribute('data-fen', 'W:W20:BK30');
});

test('the coach refutes a blunder, and offers it back', async ({ page }) => {
  await newGame(page, { white: 'level', fen: BLUNDER, coach: true });
  await enter(page, '14-18');
  await expect(page.locator('.coach')).toContainText(/14-18 is a blunder.*22x15/);
  await press(page, 'Show me');
  await expect(board(page)).toHaveAttribute('data-fen', 'B:W15,25,30:B3,4');
  await press(page, 'Take it back');
  await expect(board(page)).toHaveAttribute('data-fen', BLUNDER);
  await enter(page, '14-18');
  await press(page, 'Play on');
  await expect(moves(page)).toHaveText(['14-18', '22x15']);
});

test('a game is played by keyboard alone', async ({ page }) => {
  const keys = async (/** @type {string} */ names) => {
    for (const name of names.split(' ')) await page.keyboard.press(name);
  };
  await myTurn(page);
  await keys('n');
  await expect(page.getByRole('button', { name: 'Start the game' })).toBeFocused();
  await keys('Enter');
  await expect(page).toHaveURL(/#\/play\/\w+/);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await myTurn(page);
  await keys('9 - 1 3 Enter');
  await expect(moves(page)).toHaveCount(2);
  await keys('u');
  await expect(moves(page)).toHaveCount(0);

  await myTurn(page);
  await page.getByLabel('Type a move').focus();
  await keys('Shift+Tab');
  await expect(square(page, 11)).toBeFocused();
  await keys('ArrowRight Enter ArrowUp Enter');
  await expect(moves(page).first()).toHaveText('10-14');
});

test('the coach holds a blunder that ends the game, through a reload and a visit', async ({
  page,
  server,
}) => {
  await newGame(page, { fen: 'W:WK32:BK1,K5,K10' });
  await enter(page, '32-28', '1-6', '28-32', '6-1', '32-28', '1-6', '28-32');
  await page.getByRole('switch', { name: 'Coach' }).check();
  await enter(page, '6-1');
  const coach = page.locator('.coach');
  await expect(coach).toContainText(/6-1 is a blunder.*It ends the game\. Drawn/);
  await page.reload();
  await visit(page, 'Ask why');
  await visit(page, 'Play');
  await expect(coach).toBeVisible();
  await press(page, 'Play on');
  await expect(page.locator('.result')).toContainText('Drawn');

  await press(page, 'Take back');
  await expect(moves(page)).toHaveCount(7);
  const saved = async () =>
    (await server.games()).map(({ moves, ending }) => [moves.length, ending?.result]);
  await expect.poll(saved).toEqual([
    [7, undefined],
    [8, '1/2-1/2'],
  ]);
});

test('the side that the coach holds is the one that resigns', async ({ page }) => {
  await newGame(page, { fen: BLUNDER, coach: true });
  await enter(page, '14-18');
  await expect(page.locator('.coach')).toBeVisible();
  await press(page, 'Resign');
  await expect(page.getByRole('dialog')).toContainText('Resign the game for Red?');
  await press(page, 'Resign');
  await expect(page.locator('.result')).toContainText('White wins: Red resigned');
});

test('an earlier position says so, and leads back to the game', async ({ page }) => {
  await page.getByRole('button', { name: 'New game' }).dblclick();
  await expect(page.getByRole('button', { name: 'Start the game' }).last()).toBeFocused();
  await press(page, 'Close');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await newGame(page, { fen: 'W:W21-32:B1-12' });
  await expect(page.locator('.cards')).toContainText('type a move such as 21-17');
  await enter(page, '21-17');
  await press(page, 'Previous move');
  await expect(page.locator('.notice')).toHaveText('This is an earlier position.');
  await square(page, 22).click();
  await expect(page.locator('.notice')).toHaveText('No move can be made in an earlier position.');
  await press(page, 'Back to the game');
  await myTurn(page);
  await expect(page.locator('.notice')).toBeEmpty();
});
