import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

/** Chromium from the variable CHROMIUM or from PATH. With neither, Playwright looks for its own. */
const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find(existsSync);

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
    { name: 'desktop', testIgnore: ['phone.spec.js', 'site.spec.js'], use: DESKTOP },
    { name: 'phone', grep: TOUCH, use: PHONE },
    {
      name: 'site-desktop',
      testIgnore: ['phone.spec.js', 'command.spec.js'],
      use: { ...DESKTOP, ...SITE },
    },
    { name: 'site-phone', grep: TOUCH, use: { ...PHONE, ...SITE } },
  ],
});
