// By touch, on a phone held either way: what matters stays in view, and in one place.

import {
  BLUNDER,
  SHOT,
  board,
  click,
  moves,
  newGame,
  openText,
  press,
  square,
  visit,
} from './actions.js';
import { expect, test } from './fixtures.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('@playwright/test').Locator} Locator */

const SCREENS = {
  upright: { width: 360, height: 640 },
  'on its side': { width: 740, height: 360 },
};

/**
 * Returns a check that the board and these buttons are wholly in view, and where they were at first.
 * @type {(page: Page, labels: string[]) => (...alsoInView: Locator[]) => Promise<void>}
 */
function watch(page, labels) {
  const parts = [
    board(page),
    ...labels.map((name) => page.getByRole('button', { name, exact: true })),
  ];
  /** @type {unknown} */
  let first;
  return async (...more) => {
    for (const part of [...parts, ...more]) await expect(part).toBeInViewport({ ratio: 0.99 });
    const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
    const places = boxes.map((box) => Object.values(box ?? {}).map(Math.round));
    expect(places).toEqual((first ??= places));
    for (const box of boxes)
      expect(box && Math.min(box.width, box.height)).toBeGreaterThanOrEqual(36);
  };
}

for (const [name, viewport] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use({ viewport });
    /** @type {(page: Page, view: string) => Promise<unknown>} */
    const shot = (page, view) =>
      page.screenshot({ path: `target/screenshots/touch-${view}-${viewport.width}.png` });

    test('Play keeps the board, the turn and the buttons still', async ({ page }) => {
      const isStill = watch(page, ['Take back', 'Hint', 'New game', 'Previous move', 'Next move']);
      const button = (/** @type {string} */ name) => page.getByRole('button', { name });
      const [turn, isBoardStill] = [page.locator('.turn'), watch(page, [])];
      await isStill(turn);
      await isBoardStill();
      await newGame(page, { white: 'level', fen: BLUNDER, coach: true });
      await isStill(turn);
      await press(page, 'Hint');
      await isStill(turn, page.locator('.hint h2'));
      await click(page, 14, 18);
      await isBoardStill(turn, page.locator('.coach'));
      await shot(page, 'coach');
      await press(page, 'Play on');
      await expect(moves(page)).toHaveCount(2);
      await press(page, 'Previous move');
      await isStill(turn, button('Back to the game'));
      await shot(page, 'past');
      await press(page, 'Back to the game');
      await click(page, 3, 11);
      await expect(page.locator('.refusal')).toBeVisible();
      await isStill(turn);
    });

    test('a study keeps them still too', async ({ page }) => {
      await visit(page, 'Review');
      const isStill = watch(page, ['Previous move', 'Next move', 'Open', 'Save PDN', 'Game']);
      const [turn, isBoardStill] = [page.locator('.whose-turn'), watch(page, [])];
      await isStill(turn);
      await isBoardStill();
      await openText(page, `[FEN "${BLUNDER}"] 1. 14-18 22x15 2. 3-7`);
      await press(page, 'Review the game');
      await press(page, 'Next move');
      await expect(turn).toHaveText('White to move');
      await isStill(turn, page.locator('.verdict h3'));
      await shot(page, 'review');
      await press(page, 'Retry');
      await isBoardStill(turn, page.locator('.retry'));
      await press(page, 'Leave');
      await isStill(turn);
      await press(page, 'Game');
      await click(page, 4, 8);
      await page.getByLabel('Comment on this position').fill('Safer');
      await expect(page.locator('.variation')).toHaveText('1. 4-8 Safer');
      await isStill(turn);
      await shot(page, 'moves');
      await visit(page, 'Ask why');
      await expect(page.locator('.ranking')).toBeAttached();
      await isStill(turn);
      await shot(page, 'why');
    });
  });
}

test('a reason has room, and the debate’s moves start in view', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await expect(page.locator('.cards p').first()).toHaveText('Pick or drag a piece.', {
    useInnerText: true,
  });
  await click(page, 11, 15);
  const reason = page.locator('.reason p');
  await expect(reason).toBeVisible();
  const room = await reason.evaluate((text) => {
    const { bottom = 0 } = text.closest('.cards')?.getBoundingClientRect() ?? {};
    return (
      (bottom - text.getBoundingClientRect().top) / parseFloat(getComputedStyle(text).lineHeight)
    );
  });
  expect(room).toBeGreaterThan(4);
  await page.screenshot({ path: 'target/screenshots/touch-reason-375.png' });
  await visit(page, 'Ask why');
  await openText(page, SHOT);
  await expect(page.locator('.summary')).toContainText('19-16');
  await expect(page.locator('.ranking summary').first()).toBeInViewport();
  await page.screenshot({ path: 'target/screenshots/touch-answer-375.png' });
});

test('a piece is dragged by a finger, and the page does not scroll', async ({ page, context }) => {
  await newGame(page, {});
  await expect(board(page)).toHaveAttribute('data-open');
  const centre = async (/** @type {number} */ number) => {
    const { x = 0, y = 0, width = 0 } = (await square(page, number).boundingBox()) ?? {};
    return [{ x: x + width / 2, y: y + width / 2 }];
  };
  await expect(board(page).locator('.own')).toHaveCount(12);
  await square(page, 11).hover();
  const touch = await context.newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: await centre(11),
  });
  await touch.send('Input.dispatchTouchEvent', {
    type: 'touchMove',
    touchPoints: await centre(15),
  });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect(moves(page)).toHaveText(['11-15']);
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
});

test('no piece covers a square’s number', async ({ page }) => {
  await expect(board(page).locator('.piece')).toHaveCount(24);
  const gaps = await board(page).evaluate((element) => {
    const [squares, pieces] = ['.square', '.pieces > *'].map((each) => [
      ...element.querySelectorAll(each),
    ]);
    /** @type {(owner: Element, frame: DOMRect) => Record<string, number>} */
    const box = (owner, frame) => {
      const scale = frame.width / (element.clientWidth / 8);
      const style = getComputedStyle(owner, '::before');
      const [x, y, width, height] = ['left', 'top', 'width', 'height'].map(
        (name) => scale * parseFloat(style.getPropertyValue(name)),
      );
      return { x: frame.x + x, y: frame.y + y, width, height };
    };
    return pieces.flatMap((piece, place) => {
      if (!piece.className) return [];
      const disc = box(piece, piece.getBoundingClientRect());
      const label = box(squares[place].children[0], squares[place].getBoundingClientRect());
      const [x, y] = [disc.x + disc.width / 2, disc.y + disc.height / 2];
      return Math.hypot(x - label.x - label.width, y - label.y - label.height) - disc.width / 2;
    });
  });
  expect(Math.min(...gaps)).toBeGreaterThan(0);
});

test('a touch screen is told of no keys, and of no files to drop', async ({ page }) => {
  const dialog = page.getByRole('dialog');
  await press(page, 'Preferences');
  await expect(dialog.getByText('Square numbers')).toBeVisible();
  await expect(dialog.locator('kbd').first()).toBeHidden();
  await press(page, 'Close');
  await visit(page, 'Review');
  await press(page, 'Open');
  await expect(dialog.getByRole('button', { name: 'Choose a file' })).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/click|drop/i, { useInnerText: true });
});
