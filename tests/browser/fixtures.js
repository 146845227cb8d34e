// Each test gets a door of its own with nothing saved, and fails on a console error.

import { test as base, expect } from '@playwright/test';
import { Server } from './server.js';
import { Site } from './site.js';

/** @type {import('@playwright/test').Fixtures<{ isStatic: boolean, server: Server }, {}, import('@playwright/test').PlaywrightTestArgs>} */
const fixtures = {
  isStatic: [false, { option: true }],
  server: [
    async ({ context, page, isStatic }, use) => {
      const server = isStatic ? new Site(context) : new Server();
      /** @type {string[]} */
      const errors = [];
      context.on('weberror', (error) => errors.push(String(error.error().stack)));
      context.on('console', (message) => {
        const isOutage = server.wasStopped && message.text().includes('net::ERR_');
        const isRefusal = server.mayRefuse && message.text().includes('with a status of');
        // This is how a worker learns that its job is stopped.
        const isStop = message.location().url.startsWith('blob:');
        const isExpected = isOutage || isRefusal || isStop;
        if (message.type() === 'error' && !isExpected) errors.push(message.text());
      });
      // A browser promises to keep the work only of a site that its user often visits.
      await context.addInitScript(() => {
        const promised = async () => true;
        Object.assign(navigator.storage ?? {}, { persist: promised, persisted: promised });
      });
      await server.start();
      await page.goto(server.url);
      await use(server);
      // The page catches what it did not expect, and shows it here.
      if (!page.isClosed() && !server.mayRefuse)
        errors.push(...(await page.locator('#toast.error').allTextContents()));
      await server.close();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
};

export const test = base.extend(fixtures);
export { expect };
