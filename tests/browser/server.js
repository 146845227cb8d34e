// A real `kingmoot play`, with a data folder of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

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

  async close() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }

  restart() {
    return this.start(new URL(this.url).port);
  }

  /** The text of an answer. @type {(method: string, route: string, body?: string) => Promise<string>} */
  async send(method, route, body) {
    const headers = { 'content-type': 'application/json' };
    return (await fetch(`${this.url}api/${route}`, { method, headers, body })).text();
  }

  /** @param {string} route */
  async get(route) {
    return JSON.parse(await this.send('GET', route));
  }

  /** The answer, or the last of a stream. @type {(route: string, body: unknown) => Promise<any>} */
  async post(route, body) {
    const answers = (await this.send('POST', route, JSON.stringify(body))).trimEnd().split('\n');
    return JSON.parse(answers[answers.length - 1]);
  }

  /** The saved games, the latest first. @returns {Promise<PlayedGame[]>} */
  async games() {
    /** @type {Entry<GameSummary>[]} */
    const entries = await this.get('games');
    return Promise.all(entries.map(async ({ id }) => (await this.get(`games/${id}`)).content));
  }

  /** Replaces a saved file, and gives what it held. @type {(path: string, text: string) => Promise<string>} */
  async swap(path, text) {
    const before = readFileSync(join(this.data, path), 'utf8');
    writeFileSync(join(this.data, path), text);
    return before;
  }

  /** Makes every save fail, or succeed again. @param {boolean} isBlocked */
  async blockSaves(isBlocked) {
    // Permissions would not stop a test that runs as root.
    const lock = join(this.data, 'board.lock');
    this.mayRefuse = true;
    rmSync(lock, { recursive: true });
    if (isBlocked) mkdirSync(lock);
  }
}
