// An old browser works, or is told why not.

import { enter, moves, press, saveMark } from './actions.js';
import { expect, test } from './fixtures.js';

/** What one or another of Safari 16.4, Chrome 109 and Firefox 115 lacks. */
const NEWER = [
  'Promise.withResolvers',
  'Response.json',
  'Object.groupBy',
  'Map.groupBy',
  'AbortSignal.any',
  'Array.prototype.toSorted',
  'Array.prototype.toReversed',
  'HTMLElement.prototype.togglePopover',
  'Navigator.prototype.userActivation',
];

test('the oldest browsers that are named play, save and give notices', async ({ page }) => {
  await page.addInitScript(NEWER.map((feature) => `delete ${feature};`).join(''));
  await page.reload();
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await expect(saveMark(page)).toHaveText('Saved');
  await press(page, 'Share');
  await press(page, 'Copy link');
  await expect(page.locator('#toast')).toBeInViewport();
  const styles = await page.evaluate(() =>
    [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)),
  );
  expect(styles.filter((rule) => /light-dark\(|color-mix\(|\dlh\b|&/.test(rule))).toEqual([]);
});

test('an older one is told what it lacks, and nothing starts', async ({ page }) => {
  await page.addInitScript('delete window.DecompressionStream; delete Navigator.prototype.locks;');
  await page.reload();
  const message = page.locator('main > :not(noscript)');
  await expect(message).toHaveText([/lacks Web Locks, compression streams\..*Safari 16\.4/]);
  await expect(page.locator('script[type=module]')).toHaveCount(0);
});
