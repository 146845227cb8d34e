import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLUB_GAMES, board, enter, moves, newGame, openText, press, visit } from './actions.js';
import { expect, test } from './fixtures.js';

test('a file is searched by player, event or result, and its text stays text', async ({ page }) => {
  await visit(page, 'Review');
  await press(page, 'Open');
  const buffer = Buffer.from(CLUB_GAMES, 'latin1');
  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'club.pdn', mimeType: 'text/plain', buffer });
  const [games, search] = [page.locator('.games li'), page.getByRole('searchbox')];
  await expect(games).toHaveCount(3);
  await expect(games.last()).toContainText('"11-15" is not legal');
  await expect(page.getByRole('dialog')).toContainText('3 games. 1 cannot be read');
  for (const [words, count] of Object.entries({ muller: 2, 'winter ahn': 1, '0-1': 1, drawn: 1 })) {
    await search.fill(words);
    await expect(games).toHaveCount(count);
  }
  await games.click();
  await expect(page.locator('.record h2')).toHaveText('<img src=x onerror=alert(1)> – Ahn');
  await expect(page.locator('.comment')).toHaveText('<script>alert(2)</script>');

  await press(page, 'Open');
  await search.fill('unreadable');
  await games.click();
  await expect(moves(page)).toHaveText(['11-15']);
  await expect(page.locator('.comment')).toContainText('The rest of the game cannot be read');
});

test('every game of a long file can be reached, and a reload keeps the file, the search and the move', async ({
  page,
}) => {
  /** @type {(_: unknown, place: number) => string} */
  const game = (_, place) => `[Black "Ahn"]\n1. 9-13 22-18 {No. ${place + 1}} *\n\n`;
  await visit(page, 'Review');
  await openText(page, Array.from({ length: 230 }, game).join(''));
  const [games, search] = [page.locator('.games .number'), page.getByRole('searchbox')];
  await expect(games).toHaveCount(200);
  await press(page, 'Show more');
  await expect(games).toHaveCount(230);
  await search.fill('217');
  await games.first().click();
  await expect(page.locator('.comment')).toHaveText('No. 217');
  await page.keyboard.press('ArrowRight');

  await page.reload();
  await expect(page.locator('.move[aria-current=true]')).toHaveText('9-13');
  await press(page, 'Open');
  await expect(search).toHaveValue('217');
  await expect(games).toHaveText(['217']);
});

test('a bad file shows its good moves, and is chosen again once mended', async ({
  page,
  server,
}) => {
  const [path, chooser] = [join(server.data, 'torn.pdn'), page.locator('[type=file]')];
  await visit(page, 'Review');
  await press(page, 'Open');
  writeFileSync(path, '1. 9-13 22-18 2. 9-14 *');
  await chooser.setInputFiles(path);
  await expect(page.locator('.failure')).toContainText('"9-14" is not legal');
  // A browser sends no event for a choice that is the same as the last.
  await expect(chooser).toHaveValue('');
  await press(page, 'View the moves before that');
  await expect(moves(page)).toHaveText(['9-13', '22-18']);
});

test('a game can be dropped or pasted on the page', async ({ page }) => {
  await expect(board(page)).toBeVisible();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['1. 9-13 $7 22-18! $14 $99 *'], 'one.pdn'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await expect(moves(page)).toHaveText(['9-13 □', '22-18! += $99']);
  await page.evaluate(() => navigator.clipboard.writeText('11-16, 24-20, 16-19'));
  await page.keyboard.press('ControlOrMeta+v');
  await expect(moves(page)).toHaveText(['11-16', '24-20', '16-19']);
});

test('saved games and studies with no names can be told apart', async ({ page }) => {
  await newGame(page, {});
  await enter(page, '11-15', '23-19');
  await newGame(page, { fen: 'B:W32:B1' });
  await visit(page, 'Review');
  await openText(page, '9-13 22-18');
  await page.getByLabel('Comment on this position').fill('Edinburgh');
  await expect(page).toHaveURL(/review\/\w+/);
  await press(page, 'Open');
  await page.getByRole('radio', { name: 'Played here' }).check();
  const rows = page.locator('.games li');
  await expect(rows).toHaveText([
    /From B:W32:B1 · 0 plies · saved \d+ \w+ \d+, \d\d:\d\d/,
    /11-15 23-19 · 2 plies/,
  ]);
  await page.getByRole('radio', { name: 'Studies' }).check();
  await expect(rows).toHaveText([/Untitled game9-13 22-18 · 2 plies/]);
});
