import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

/** @type {(...names: string[]) => string | undefined} */
export const onPath = (...names) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** With neither the variable nor a program on PATH, Playwright looks for its own. */
const executablePath = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser');

const DESKTOP = { viewport: { width: 1366, height: 800 } };
const PHONE = {
  viewport: { width: 360, height: 640 },
  isMobile: true,
  hasTouch: true,
  deviceScaleFactor: 2,
};
const TOUCH = /phone\.spec|@touch/;
/** A service worker would fetch the whole site for each test. */
const SITE = /** @type {const} */ ({ isStatic: true, serviceWorkers: 'block' });

export default defineConfig({
  testDir: 'tests/browser',
  outputDir: 'target/browser-tests',
  reporter: 'list',
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic'] },
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'desktop', testIgnore: /(phone|site|offline|firefox)\.spec/, use: DESKTOP },
    { name: 'phone', grep: TOUCH, use: PHONE },
    {
      name: 'site-desktop',
      testIgnore: ['phone.spec.js', 'command.spec.js'],
      use: { ...DESKTOP, ...SITE },
    },
    { name: 'site-phone', grep: TOUCH, use: { ...PHONE, ...SITE } },
  ],
});
