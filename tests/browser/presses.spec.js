// A press lands on the control that it was aimed at, or on none.

import { BLUNDER, click, goTo, moves, newGame, press } from './actions.js';
import { expect, test } from './fixtures.js';

/** @typedef {import('@playwright/test').Page} Page */

/** Presses whatever is at a place, and waits for nothing. @type {(page: Page, x: number, y: number) => Promise<void>} */
const pressAt = (page, x, y) =>
  test.info().project.use.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y);

/** @type {(page: Page, name: string) => Promise<void>} */
async function pressTwice(page, name) {
  const button = page.getByRole('button', { name, exact: true });
  await button.hover();
  const { x = 0, y = 0, width = 0, height = 0 } = (await button.boundingBox()) ?? {};
  for (let count = 0; count < 2; count++) {
    await pressAt(page, x + width / 2, y + height / 2);
    await page.clock.runFor(150);
  }
}

/** The guards last a set time, which must not depend on how busy the machine is. @param {Page} page */
async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

test('a double press counts once, but each step counts @touch', async ({ page }) => {
  // Here the bar of buttons comes back where the coach's were.
  await page.setViewportSize({ width: 360, height: 640 });
  await newGame(page, { fen: BLUNDER, coach: true });
  await click(page, 14, 18);
  await page.getByRole('button', { name: 'Take it back' }).hover();
  const pressed = await page.evaluateHandle(() => {
    const labels = /** @type {string[]} */ ([]);
    addEventListener('click', ({ target }) => {
      const button = target instanceof Element && target.closest('button');
      if (button) labels.push(String(button.textContent));
    });
    return labels;
  });
  await stopClock(page);
  await pressTwice(page, 'Take it back');
  expect(await pressed.jsonValue()).toEqual(['Take it back']);
  await expect(page.getByRole('button', { name: 'Undo the take-back' })).toBeVisible();
  await page.clock.resume();
  await expect(moves(page)).toHaveCount(0);

  await newGame(page, {});
  await click(page, 11, 15);
  await click(page, 22, 17);
  await click(page, 8, 11);
  await expect(moves(page)).toHaveCount(3);
  await stopClock(page);
  await pressTwice(page, 'Previous move');
  await expect(page.locator('.move[aria-current=true]')).toHaveText('11-15');
});

test('a button that takes another’s place waits to be seen @touch', async ({ page }) => {
  await expect(page.locator('h1')).toHaveText('Play');
  const slot = await page.evaluateHandle(async () => {
    const { href } = /** @type {HTMLLinkElement} */ (document.getElementById('main-script'));
    const { fill, h } = await import(new URL('ui/dom.js', href).href);
    const { button } = await import(new URL('ui/buttons.js', href).href);
    const [element, pressed] = [h('div'), /** @type {string[]} */ ([])];
    document.body.replaceChildren(element);
    const show = (/** @type {string} */ name) =>
      fill(
        element,
        button(name, () => pressed.push(name)),
      );
    return { show, pressed };
  });
  const show = (/** @type {string} */ name) => slot.evaluate(({ show }, name) => show(name), name);
  const pressed = () => slot.evaluate(({ pressed }) => pressed.splice(0));
  await stopClock(page);

  await show('Stop');
  await show('Stop');
  await pressAt(page, 20, 20);
  await pressAt(page, 20, 20);
  expect(await pressed()).toEqual(['Stop']);
  await page.clock.runFor(500);
  await show('Skip');
  await page.clock.runFor(400);
  await show('Skip');
  await pressAt(page, 20, 20);
  expect(await pressed()).toEqual([]);
  await page.clock.runFor(100);
  await pressAt(page, 45, 20);
  expect(await pressed()).toEqual(['Skip']);
});

test('when a wrong try leaves the board, its button gives way to none that skips @touch', async ({
  page,
  server,
}) => {
  await goTo(page, `${server.url}#/learn/endings/first-position`);
  await click(page, 14, 9);
  const main = page.locator('.bar .main');
  await expect(main).toHaveText('Take it back');
  const place = await main.boundingBox();
  await press(page, 'Take it back');
  await expect(main).toBeDisabled();
  expect(await main.boundingBox()).toEqual(place);
});
