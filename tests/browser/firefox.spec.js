// The site in Firefox as it is released, which Puppeteer can drive and Playwright cannot.

import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { onPath } from '../../playwright.config.js';
import { BLUNDER } from './actions.js';
import { Site } from './site.js';

const MIDDLE_GAME = 'B:W19,20,21,22,23,26,27,30,32:B1,3,6,7,9,10,11,12,14';
const PREFERENCES = {
  // With no names to look up, it calls none of its own hosts.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  // Its cache would hide a file that the site's copy lacks.
  'browser.cache.disk.enable': false,
  'browser.cache.memory.enable': false,
};

test('in Firefox a game is played, kept and reviewed offline', async ({ context }) => {
  const site = new Site(context);
  await site.start();
  const executablePath = process.env.FIREFOX ?? onPath('firefox-esr', 'firefox');
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: PREFERENCES,
  });
  try {
    const page = await browser.newPage();
    /** @type {unknown[]} */
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    page.setDefaultTimeout(90_000);
    await page.setViewport({ width: 1366, height: 800 });
    /** @type {(selector: string) => ReturnType<typeof expect.poll<string[]>>} */
    const texts = (selector) =>
      expect.poll(() =>
        page.$$eval(selector, (all) => all.map((each) => String(each.textContent))),
      );
    /** Puppeteer does not wait until a control takes presses. @param {string} selector */
    const hit = (selector) =>
      page.locator(`:root:not(.shielded) ${selector}:not(.settling)`).click();
    /** @type {(label: string, within?: string) => Promise<void>} */
    const press = (label, within = '') => hit(`${within} [data-key="${label}"]`);
    /** @type {(...squares: number[]) => Promise<void>} */
    const move = async (...squares) => {
      for (const number of squares) await hit(`.board[data-open] [data-square="${number}"]`);
    };

    await page.goto(site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await site.stop();
    await move(11, 15);
    await texts('.sheet > .move').toHaveLength(2);

    const jobs = () =>
      page.evaluate(
        async (door) => (await (await (await import(door)).request('status')).json()).jobs,
        site.file('door.js'),
      );
    await page.goto('about:blank');
    await page.goto(`${site.url}#position=${MIDDLE_GAME}&v=1`);
    await page.waitForSelector('.ranking');
    expect(await jobs()).toBe(1);
    await page.locator('nav [href="#/train"]').click();
    // Left alone, the analysis would go on for twice as long.
    await expect.poll(jobs, { timeout: 15_000 }).toBe(0);

    await page.goto('about:blank');
    await page.goto(`${site.url}#position=${BLUNDER}&v=1`);
    await press('Play from here');
    await hit('dialog [type=submit]');
    await page.waitForSelector('.play');
    await move(14, 18);
    await texts('.sheet > .move').toEqual(['14-18', '22x15']);
    await press('Resign');
    await press('Resign', 'dialog');
    await page.waitForSelector('.card.result');
    await texts('#save-mark').toEqual(['Saved for now']);

    await page.reload();
    await press('Review the game');
    await press('Go to the turning point');
    await texts('.verdict h3').toEqual([expect.stringContaining('Blunder')]);
    await page.screenshot({ path: 'target/screenshots/firefox.png' });
    await press('Open');
    await hit('dialog [value=games]');
    await texts('.games .outcome').toHaveLength(2);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    await site.close();
  }
});
