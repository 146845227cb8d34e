import { BLUNDER, enter, moves, openText, press, savedPdn, visit } from './actions.js';
import { expect, test } from './fixtures.js';

/**
 * Reviews a game whose first move is a blunder, and shows that move.
 * @type {(page: import('@playwright/test').Page, pdn: string) => Promise<void>}
 */
async function reviewBlunder(page, pdn) {
  await visit(page, 'Review');
  await openText(page, pdn);
  await press(page, 'Review the game');
  await press(page, /1\. 14-18\?\? Turning point/);
}

test('the engine’s lines are variations, saved once, and never replace a deleted move', async ({
  page,
}) => {
  await reviewBlunder(page, `[FEN "${BLUNDER}"] 1. 14-18`);
  const [game, variations] = [['14-18??'], page.locator('.variation')];
  for (const line of ['Refutation', 'Better line', 'Refutation', 'Better line']) {
    await press(page, line);
    await expect(page.locator('.move[aria-current=true]')).not.toHaveText(game[0]);
    await moves(page).first().click();
  }
  await expect(variations).toHaveCount(2);
  await expect(moves(page)).toHaveText(game);
  const pdn = await savedPdn(page);
  expect(pdn.match(/\(\d/g)).toHaveLength(2);
  expect(pdn).toMatch(/\(1\. 14-18 22x15/);

  await press(page, 'Delete from here');
  await press(page, 'Delete');
  await expect(moves(page)).toHaveCount(0);
  await press(page, 'Undo');
  await expect(variations).toHaveCount(2);

  await openText(page, pdn);
  await expect(variations.first()).not.toContainText('Kingmoot');
  await expect(variations).toHaveCount(2);
  await expect(moves(page)).toHaveText(game);
});

test('moves added to a review’s variation are the user’s, and Retry hides it', async ({ page }) => {
  await reviewBlunder(page, `[FEN "${BLUNDER}"] 1. 14-18 ({[%kingmoot better]} 1. 4-8) 22x15`);
  await press(page, 'Retry');
  await expect(page.locator('.retry')).toBeVisible();
  await expect(page.locator('.variation')).toHaveCount(0);
  await expect(page.getByLabel('Comment on this position')).toBeDisabled();
  await press(page, 'Leave');

  await enter(page, '4-8', '30-26');
  expect(await savedPdn(page)).toMatch(/\(1\. 4-8 30-26\)/);
});

test('a deleted move leaves the turning point, and the game can be reviewed again', async ({
  page,
}) => {
  await reviewBlunder(page, `[FEN "${BLUNDER}"] 1. 14-18 22x15 2. 3-7 30-26`);
  await moves(page).last().click();
  await page.getByRole('button', { name: 'Delete from here' }).dblclick();
  await expect(moves(page)).toHaveCount(3);
  await expect(page.locator('.dot.turning')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Review again' })).toBeVisible();
});

test('a move after a finished game is a variation, and an erased comment comes back', async ({
  page,
}) => {
  await visit(page, 'Review');
  await openText(page, '1. 11-15 23-19 1-0');
  await page.keyboard.press('End');
  await enter(page, '8-11');
  await expect(page.locator('.variation')).toHaveText('2. 8-11');
  await expect(moves(page)).toHaveCount(2);

  const comment = page.getByLabel('Comment on this position');
  await comment.pressSequentially('Usual');
  await comment.clear();
  await press(page, 'Undo');
  await expect(comment).toHaveValue('Usual');
  await press(page, 'Undo');
  await expect(comment).toHaveValue('');
  await press(page, 'Redo');
  await expect(comment).toHaveValue('Usual');
});

test('what opens a line stays with it when the main line changes', async ({ page }) => {
  const label = page.locator('.sheet').getByText('Kingmoot’s line');
  await reviewBlunder(page, `[FEN "${BLUNDER}"] 1. 14-18 ({Or} 1. 14-17) 22x15`);
  await press(page, 'Better line');
  await expect(label).toHaveCount(1);
  await press(page, 'Make this the main line');
  await expect(label).toHaveCount(0);

  await press(page, '1. 14-17');
  await press(page, 'Make this the main line');
  await expect(page.locator('.sheet > :first-child')).toHaveText('Or');
  await expect(page.locator('.variation')).toHaveText([/^Kingmoot’s line/, /^1\. 14-18/]);
});

test('a file’s story goes with the moves that it tells of, and comes back with them', async ({
  page,
}) => {
  await reviewBlunder(page, `[FEN "${BLUNDER}"] {Mine} 1. 14-18 22x15 2. 3-7`);
  await openText(page, await savedPdn(page));
  await page.keyboard.press('End');
  await press(page, 'Good move');
  const told = await savedPdn(page);
  expect(told).toContain('Kingmoot, story');
  await press(page, 'Delete from here');
  await expect(moves(page)).toHaveCount(2);
  expect(await savedPdn(page)).toContain('{Mine} 1. 14-18');
  await press(page, 'Undo');
  expect(await savedPdn(page)).toBe(told);
});
