// The static site, served as GitHub Pages serves one: under a sub-path, and with no special headers.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Server } from './server.js';

export const SITE = 'target/site';
const BASE = '/kingmoot/';
/** The types that every host compresses. @type {Record<string, string>} */
const TEXT = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** A file's bytes as they travel. @type {(path: string) => Promise<Buffer>} */
export async function asSent(path) {
  const bytes = await readFile(path);
  return extname(path) in TEXT ? gzipSync(bytes) : bytes;
}

export class Site extends Server {
  /** What is served. */
  folder = SITE;
  /** The bytes sent so far. */
  sent = 0;
  #context;
  #port = 0;
  /** @type {import('@playwright/test').CDPSession | undefined} */
  #tools;
  #http = createServer(async ({ url = '' }, response) => {
    const { pathname } = new URL(url, this.url);
    const path = join(this.folder, pathname.slice(BASE.length) || 'index.html');
    const bytes = pathname.startsWith(BASE) && (await asSent(path).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    const type = TEXT[extname(path)];
    const headers = type ? { 'content-type': type, 'content-encoding': 'gzip' } : {};
    this.sent += bytes.length;
    response.writeHead(200, { ...headers, 'cache-control': 'max-age=600' }).end(bytes);
  });

  /** @param {import('@playwright/test').BrowserContext} context */
  constructor(context) {
    super();
    this.#context = context;
  }

  /** It keeps its port, since the browser's storage belongs to an address. */
  async start() {
    if (!existsSync(SITE)) throw new Error('There is no site yet: run `python3 scripts/site.py`.');
    await once(this.#http.listen(this.#port, '127.0.0.1'), 'listening');
    this.#port = /** @type {import('node:net').AddressInfo} */ (this.#http.address()).port;
    this.url = `http://127.0.0.1:${this.#port}${BASE}`;
  }

  async stop() {
    this.wasStopped = true;
    this.#http.close().closeAllConnections();
  }

  /** The address of one of the page's files, in its version's folder. @param {string} name */
  file(name) {
    const version = readFileSync(join(this.folder, 'index.html'), 'utf8').match(
      /\w+(?=\/main\.js)/,
    );
    return `${this.url}${version}/${name}`;
  }

  /** The oldest tab that is open, whose workers answer for the site. */
  get #page() {
    return this.#context.pages()[0];
  }

  /** @type {Server['send']} */
  send(method, route, body) {
    return this.#page.evaluate(
      async ({ door, route, ...options }) => {
        /** @type {{ request: Door }} */
        const { request } = await import(door);
        return (await request(route, options)).text();
      },
      { door: this.file('door.js'), route, method, body },
    );
  }

  /** @type {Server['swap']} */
  swap(path, text) {
    return this.#page.evaluate(
      async ({ module, path, text }) => {
        /** @type {typeof import('../../crates/wasm/web/engine/files.js')} */
        const files = await import(module);
        const swap = () => {
          const before = new TextDecoder().decode(files.read(path));
          files.write(path, new TextEncoder().encode(text));
          return before;
        };
        const needs = { folders: [path.split('/')[0]], writes: true, isJob: false };
        return files.withFiles(needs, swap, () => {});
      },
      { module: this.file('engine/files.js'), path, text },
    );
  }

  /** @param {boolean} isBlocked */
  async blockSaves(isBlocked) {
    this.mayRefuse = true;
    this.#tools ??= await this.#context.newCDPSession(this.#page);
    const { origin } = new URL(this.url);
    const quotaSize = isBlocked ? 1 : undefined;
    await this.#tools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  }
}
