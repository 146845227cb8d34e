// Each test gets a real `kingmoot play` with a data folder of its own, and fails on a console error.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from '@playwright/test';

export const BINARY = process.env.KINGMOOT ?? 'target/debug/kingmoot';

export class Server {
  data = mkdtempSync(join(tmpdir(), 'kingmoot-'));
  url = '';
  /** Once it has been stopped, the page's requests may fail. */
  wasStopped = false;
  /** Whether the test has made it answer with errors. */
  mayRefuse = false;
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

  restart() {
    return this.start(new URL(this.url).port);
  }

  /** @param {string} route */
  async get(route) {
    return (await fetch(`${this.url}api/${route}`)).json();
  }

  /** @type {(route: string, body: unknown) => Promise<any>} */
  async post(route, body) {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
    return (
      await fetch(`${this.url}api/${route}`, { ...request, body: JSON.stringify(body) })
    ).json();
  }

  /** The games on disk, the latest first. @returns {Promise<PlayedGame[]>} */
  async games() {
    /** @type {Entry<GameSummary>[]} */
    const entries = await this.get('games');
    return Promise.all(entries.map(async ({ id }) => (await this.get(`games/${id}`)).content));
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
        const isRefusal = server.mayRefuse && message.text().includes('with a status of');
        if (message.type() === 'error' && !isOutage && !isRefusal) errors.push(message.text());
      });
      await server.start();
      await page.goto(server.url);
      await use(server);
      // The page catches what it did not expect, and shows it here.
      if (!page.isClosed() && !server.mayRefuse)
        errors.push(...(await page.locator('#toast.error').allTextContents()));
      await server.stop();
      rmSync(server.data, { recursive: true });
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
};

export const test = base.extend(fixtures);
export { expect };
