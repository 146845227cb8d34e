// `npm run benchmark`: the site's speed beside the program's, and how soon its thinking stops.

import { execFileSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import config from '../../playwright.config.js';
import { START } from './actions.js';
import { Site } from './site.js';

const PROGRAM = process.env.KINGMOOT ?? 'target/release/kingmoot';
const NODES = 3_000_000;
const ROUNDS = 3;
const STOPS = 20;
/** Those of `kingmoot bench` that the book does not have. */
const POSITIONS = [
  'B:W19,20,21,22,23,26,27,30,32:B1,3,6,7,9,10,11,12,14',
  'B:W10,13,21,24,27,28,32:B1,2,3,8,12,18,20',
  'W:W13,19,21,23,28,30:B3,5,10,12,14,K22',
  'B:WK6,18,21,28,32:B4,12,13,20,K25',
  'W:WK10,K14,20,29:B12,K23,K27,13',
];
const line = { start: POSITIONS[0], moves: [] };
const game = '11-15 23-19 8-11 22-17 9-13 17-14 10x17 21x14 15-18 26-23 11-16 24-20 4-8';
const JOBS = {
  analysis: { line },
  reply: { line, seat: { kind: 'engine', seconds: 30 } },
  review: { start: START, moves: game.split(' ') },
};

const browser = await chromium.launch(config.use?.launchOptions);
const context = await browser.newContext({ serviceWorkers: 'block' });
const [page, site] = [await context.newPage(), new Site(context)];
await site.start();
await page.goto(site.url);

/** @typedef {{ nodes: number, seconds: number }} Work */

/** @type {(fen: string) => Work} */
function native(fen) {
  const flags = ['analyze', fen, '--nodes', String(NODES), '--json'];
  const env = { ...process.env, KINGMOOT_TABLES: site.data };
  return JSON.parse(execFileSync(PROGRAM, flags, { env, encoding: 'utf8' })).search;
}

/** @type {(start: string) => Promise<Work>} */
const inBrowser = async (start) =>
  (await site.post('analysis', { line: { start, moves: [] }, nodes: NODES })).search;

/** Millions of nodes a second, by each position's best round. @param {Work[][]} positions */
function speed(positions) {
  const best = positions.map((rounds) => rounds.toSorted((a, b) => a.seconds - b.seconds)[0]);
  const sum = (/** @type {keyof Work} */ key) => best.reduce((sum, work) => sum + work[key], 0);
  return sum('nodes') / sum('seconds') / 1e6;
}

/** The milliseconds from giving a job up until its worker is free. */
const stopping = (/** @type {string} */ route, /** @type {unknown} */ body, after = 0) =>
  page.evaluate(
    async ({ door, route, body, after }) => {
      /** @type {{ request: Door }} */
      const { request } = await import(door);
      const isBusy = async () => (await (await request('status')).json()).jobs > 0;
      const job = new AbortController();
      const answer = request(route, { method: 'POST', body, signal: job.signal });
      await new Promise((resolve) => setTimeout(resolve, after));
      if (!(await isBusy())) throw new Error(`${route} ended by itself`);
      const start = performance.now();
      job.abort();
      await (await answer).text();
      if (await isBusy()) throw new Error(`${route} has answered, but still runs`);
      return performance.now() - start;
    },
    { door: site.file('door.js'), route, body: JSON.stringify(body), after },
  );

try {
  /** @type {Work[][][]} */
  const [natives, browsers] = [POSITIONS.map(() => []), POSITIONS.map(() => [])];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [number, fen] of POSITIONS.entries()) {
      natives[number].push(native(fen));
      browsers[number].push(await inBrowser(fen));
    }
  }
  const [program, web] = [speed(natives), speed(browsers)];
  console.log(`program   ${program.toFixed(2)} million nodes a second`);
  console.log(`browser   ${web.toFixed(2)} million, or ${(web / program).toFixed(2)} of that`);

  for (const [route, body] of Object.entries(JOBS)) {
    const times = [];
    for (let stop = 0; stop < STOPS; stop++)
      times.push(await stopping(route, body, 20 + 29 * stop));
    times.sort((a, b) => a - b);
    const [median, worst] = [times[STOPS / 2], times[STOPS - 1]].map(Math.round);
    console.log(`${route.padEnd(9)} stops in ${median} ms, and at worst in ${worst} ms`);
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
