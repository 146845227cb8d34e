// `npm run pictures` remakes the manual's pictures, in the browser that the tests use.

import { defineConfig } from '@playwright/test';
import tests from '../../../playwright.config.js';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: 'scenes.js',
  outputDir: '../../../target/pictures',
  workers: 1,
  projects: [
    {
      use: {
        viewport: { width: 1200, height: 760 },
        colorScheme: 'light',
        contextOptions: { reducedMotion: 'reduce' },
      },
    },
  ],
});
