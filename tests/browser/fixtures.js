// Each test gets a real `kingmoot play` with a data folder of its own, and fails on a console error.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from '@playwright/test';

export const BINARY = process.env.KINGMOOT ?? 'target/debug/kingmoot';

class Server {
  data = mkdtempSync(join(tmpdir(), 'kingmoot-'));
  url = '';
  /** Once it has been stopped, the page's requests may fail. */
  wasStopped = false;
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #process;

  async start(port = '0') {
    const options = ['play', '--no-open', '--port', port, '--data-dir', this.data];
    const started = spawn(BINARY, options, {
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, KINGMOOT_TABLES: join(this.data, 'tables') },
    });
    this.#process = started;
    [this.url] = await once(createInterface(started.stdout), 'line');
  }

  async stop() {
    const running = this.#process;
    this.wasStopped = true;
    if (running?.kill('SIGINT')) await once(running, 'exit');
  }

  /** @param {string} route */
  async get(route) {
    return (await fetch(`${this.url}api/${route}`)).json();
  }
}

/** @type {import('@playwright/test').Fixtures<{ server: Server }, {}, import('@playwright/test').PlaywrightTestArgs>} */
const fixtures = {
  server: [
    async ({ context, page }, use) => {
      const server = new Server();
      /** @type {string[]} */
      const errors = [];
      context.on('weberror', (error) => errors.push(String(error.error().stack)));
      context.on('console', (message) => {
        const isOutage = server.wasStopped && message.text().includes('net::ERR_');
        if (message.type() === 'error' && !isOutage) errors.push(message.text());
      });
      await server.start();
      await page.goto(server.url);
      await use(server);
      // The page catches what it did not expect, and shows it here.
      if (!page.isClosed()) errors.push(...(await page.locator('#toast.error').allTextContents()));
      await server.stop();
      rmSync(server.data, { recursive: true });
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
};

export const test = base.extend(fixtures);
export { expect };
