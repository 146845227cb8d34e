// The site as an app: installing it, using it with no network, and updating it.

import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLUNDER, SHOT } from './actions.js';
import { enter, moves, newGame, openText, press, saveMark, visit } from './actions.js';
import { expect, test } from './fixtures.js';
import { Site } from './site.js';

/** @typedef {import('@playwright/test').Page} Page */

test.use({ serviceWorkers: 'allow' });

/** @type {(page: Page) => Promise<unknown>} */
const copied = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** The browser's own cache would hide a file that the copy lacks. @type {(page: Page, site: Site) => Promise<void>} */
async function goOffline(page, site) {
  await site.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
}

/** Replaces the host's files with a version that marks the page. @param {Site} site */
function publishUpdate(site) {
  const page = join(site.data, 'page');
  cpSync('target/wasm/page', page, { recursive: true });
  appendFileSync(join(page, 'main.js'), "document.body.dataset.version = 'next';");
  site.folder = join(site.data, 'site');
  execFileSync('python3', ['scripts/offline.py', page, site.folder]);
}

/** As when the user comes back to the page. @param {Page} page */
const comeBack = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** @param {Page} page */
const copies = (page) => page.evaluate(async () => (await caches.keys()).length);

test('the site can be installed, from its own path', async ({ page, server }) => {
  const tools = await page.context().newCDPSession(page);
  const { errors, manifest } = await tools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ startUrl: server.url, scope: server.url });
  const { installabilityErrors } = await tools.send('Page.getInstallabilityErrors');
  // Each test has a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  const widths = await page.evaluate(async () => {
    const link = (/** @type {string} */ rel) =>
      String(document.querySelector(`[rel=${rel}]`)?.getAttribute('href'));
    const { icons } = await (await fetch(link('manifest'))).json();
    const width = async (/** @type {{ src: string }} */ { src }) =>
      (await createImageBitmap(await (await fetch(src)).blob())).width;
    return Promise.all([{ src: link('apple-touch-icon') }, ...icons].map(width));
  });
  expect(widths).toEqual([180, 192, 512, 512]);
});

test('after one visit, everything works offline', async ({ page, context, server }) => {
  // It shows too briefly to be polled for.
  await page.waitForFunction(() => document.body.textContent?.includes('now works offline'));
  await press(page, 'Preferences');
  await expect(page.getByRole('dialog')).toContainText('Kingmoot works offline');
  await press(page, 'Close');
  await goOffline(page, /** @type {Site} */ (server));
  // This page began before there was a copy.
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await visit(page, 'Ask why');
  await press(page, 'Explorer');
  await expect(page.locator('.results').first()).toBeVisible();
  await page.close();

  const tab = await context.newPage();
  await tab.goto(server.url);
  await expect(moves(tab)).toHaveCount(2);
  await visit(tab, 'Review');
  await openText(tab, `[FEN "${BLUNDER}"] 1. 14-18 22x15`);
  await press(tab, 'Review the game');
  await press(tab, 'Go to the turning point');
  await expect(tab.locator('.verdict h3')).toContainText('Blunder');
  await tab.goto(`${server.url}#/learn/puzzles`);
  await press(tab, 'Solution');
  await expect(tab.locator('.ruling.solved')).toBeVisible();
  await tab.goto(`${server.url}?from=a-friend#position=${SHOT}&v=1`);
  await expect(tab.locator('.summary')).toContainText('19-16 wins');
});

test('a file that fails in the copy is tried again, and the page says so', async ({
  page,
  context,
  server,
}) => {
  const site = /** @type {Site} */ (server);
  await copied(page);
  publishUpdate(site);
  const licence = join(site.folder, site.file('LICENSE-MIT').slice(site.url.length));
  const whole = readFileSync(licence);
  writeFileSync(licence, 'Cut');
  // At another port the browser has no copy.
  const host = Object.assign(new Site(context), { folder: site.folder });
  await host.start();
  try {
    await page.goto(host.url);
    await press(page, 'Preferences');
    await expect(page.getByRole('dialog')).toContainText('could not be copied');
    writeFileSync(licence, whole);
    await expect(page.getByRole('dialog')).toContainText('Kingmoot works offline');
  } finally {
    await host.close();
  }
});

test('an update leaves a game in its own version, and loses no work', async ({
  page,
  context,
  server,
}) => {
  const site = /** @type {Site} */ (server);
  await copied(page);
  await page.reload();
  await newGame(page, {});
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');
  const [oldFolder, sent] = [site.file(''), site.sent];
  publishUpdate(site);
  await comeBack(page);
  await expect(page.locator('#toast')).toContainText('A new version is ready');
  expect(site.sent - sent).toBeLessThan(100_000);
  await goOffline(page, site);

  const tab = await context.newPage();
  await tab.goto(`${site.url}#/train`);
  await expect(tab.locator('body')).toHaveAttribute('data-version', 'next');
  await expect(tab.locator('h1')).toHaveText('Build a bot');
  await tab.close();

  // A hint needs a new worker, and data that this page has not asked for yet.
  /** @type {string[]} */
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await press(page, 'Hint');
  await expect(page.locator('.card.hint')).toBeVisible();
  await enter(page, '23-19');
  await expect(saveMark(page)).toHaveText('Saved');
  const folders = asked.flatMap((url) => url.match(/^http:.*\/kingmoot\/\w+\//) ?? []);
  expect([...new Set(folders)]).toEqual([oldFolder]);

  await page.reload();
  await expect(page.locator('body')).toHaveAttribute('data-version', 'next');
  await expect(moves(page)).toHaveText(['11-15', '23-19']);
  await page.reload();
  await expect.poll(() => copies(page)).toBe(1);
  await expect(moves(page)).toHaveText(['11-15', '23-19']);
  expect(await site.games()).toHaveLength(1);
});

test('an update that is damaged on the host is not taken', async ({ page, server }) => {
  const site = /** @type {Site} */ (server);
  await copied(page);
  publishUpdate(site);
  const main = join(site.folder, site.file('main.js').slice(site.url.length));
  appendFileSync(main, '// Not as it was built.');
  /** How a new worker's installation ends, if the browser begins one. */
  const outcome = async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return (
      installing &&
      new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)))
    );
  };
  await expect.poll(() => page.evaluate(outcome)).toBe('redundant');
  await goOffline(page, site);
  await page.reload();
  await enter(page, '11-15');
  await expect(page.locator('body')).not.toHaveAttribute('data-version');
});
