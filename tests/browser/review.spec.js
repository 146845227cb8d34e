import {
  BLUNDER,
  board,
  enter,
  moves,
  openText,
  press,
  reviewClubGame,
  savedPdn,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

test('a review has a chart, verdicts and a turning point, and is saved', async ({ page }) => {
  await reviewClubGame(page);
  await expect(page.locator('.chart .dot.turning')).toBeVisible();
  await expect(page.locator('.story')).toContainText('The turning point was');
  const story = await page.locator('.story').innerText();
  await page.keyboard.press('End');
  await press(page, 'Go to the turning point');
  await expect(page.locator('.verdict h3')).toContainText('and the turning point');
  await expect(board(page).locator('.badge')).toBeVisible();
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.verdict h3')).toContainText('1. 11-15 Ballot');

  const pdn = await savedPdn(page);
  for (const part of [
    '[Black "Müller"]',
    '{Old Fourteenth}',
    '(3. 4-8 17-13)',
    'The turning point.',
  ]) {
    expect(pdn).toContain(part);
  }
  await expect(page).toHaveURL(/#\/review\/\w+/);
  await page.reload();
  await expect(page.locator('.chart .dot.turning')).toBeVisible();
  await expect(page.locator('.story')).toHaveText(story);
});

test('quick grades are marked unfinished, and a stopped review claims nothing', async ({
  page,
}) => {
  // The first answer is cut after the draft, as if the engine were still at work.
  const body = `
    import * as door from './door.js?whole';
    export * from './door.js?whole';
    let isFirst = true;
    export async function request(path, options) {
      const response = await door.request(path, options);
      if (path !== 'review' || !isFirst) return response;
      isFirst = false;
      return new Response((await response.text()).match(/.*\\n/)[0]);
    }`;
  await page.route('**/door.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body }),
  );
  await page.reload();
  await visit(page, 'Review');
  await openText(page, `[FEN "${BLUNDER}"] 1. 14-18 22x15`);
  await press(page, 'Review the game');
  await expect(page.locator('.story')).toContainText('Unfinished. It was stopped with 0 of 2');
  await press(page, /1\. 14-18\?\? Blunder/);
  await expect(page.locator('.verdict h3')).toContainText('(unchecked)');
  await expect(page.locator('.dot.turning')).toHaveCount(0);
  expect(await savedPdn(page)).not.toContain('??');

  await press(page, 'Review every move');
  await expect(page.locator('.story')).toContainText("The turning point was Red's 1. 14-18");
});

test('a mistake is retried until a good move is found', async ({ page }) => {
  await visit(page, 'Review');
  await openText(page, `[FEN "${BLUNDER}"] 1. 14-18 22x15`);
  await press(page, 'Review the game');
  await press(page, /1\. 14-18\?\? Turning point/);
  const [, better] =
    (await page.locator('.verdict').innerText()).match(/(\d+-\d+) keeps the game level/) ?? [];
  await press(page, 'Retry these mistakes of Red');
  await enter(page, '14-17');
  await expect(page.locator('.retry')).toContainText('14-17 is a blunder.');
  await press(page, 'Try again');
  await enter(page, better);
  await expect(page.locator('.retry')).toContainText('Well found.');
  await press(page, 'Done');
  await expect(page.locator('.variation')).toHaveCount(0);
});

test('a game is entered with variations, comments and names, and saved', async ({ page }) => {
  await visit(page, 'Review');
  await enter(page, '11-15', '23-19');
  await press(page, 'Previous move');
  await enter(page, '22-18', '15x22');
  await page.getByLabel('Comment on this position').fill('Single Corner');
  await press(page, 'Good move');
  await press(page, 'Edit the players and the result');
  await page.getByLabel('Red', { exact: true }).fill('Okoro');
  await press(page, 'Save');
  expect(await savedPdn(page)).toMatch(
    /\[Black "Okoro"].*1\. 11-15 23-19 \(1\.\.\. 22-18 2\. 15x22! {Single Corner}\)/,
  );

  await press(page, 'Share');
  await press(page, 'Copy FEN');
  await expect(page.locator('#toast')).toContainText('Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    await board(page).getAttribute('data-fen'),
  );

  await press(page, 'Make this the main line');
  await expect(moves(page)).toHaveText(['11-15', '22-18', '15x22!']);
  await press(page, 'Delete from here');
  await press(page, 'Delete');
  await expect(moves(page)).toHaveCount(2);
  await press(page, 'New');
  await expect(moves(page)).toHaveCount(0);
  await press(page, 'Open');
  await page.getByRole('radio', { name: 'Studies' }).check();
  await press(page, /Okoro – White/);
  await expect(page.locator('.variation')).toContainText('23-19');
});
