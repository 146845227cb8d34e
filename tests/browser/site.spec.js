// What only the static site can meet: its size, a browser that lacks something, and a lost network.

import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BLUNDER, SHOT, START } from './actions.js';
import { enter, moves, myTurn, newGame, openText, press, saveMark, visit } from './actions.js';
import { expect, test } from './fixtures.js';
import { Server } from './server.js';
import { SITE, Site, asSent } from './site.js';

test('the site is at most 8 MB, and a game starts within 2.5 MB', async ({ page, server }) => {
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await expect(saveMark(page)).toHaveText('Saved');
  const toStart = server instanceof Site ? server.sent : NaN;
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sent = await Promise.all(
    files.map(({ parentPath, name }) => asSent(join(parentPath, name))),
  );
  const inAll = sent.reduce((sum, bytes) => sum + bytes.length, 0);
  console.log(`The site is ${inAll} bytes, and a game starts after ${toStart}.`);
  expect(toStart).toBeLessThanOrEqual(2_500_000);
  expect(inAll).toBeLessThanOrEqual(8_000_000);
});

test('at a node limit the site gives the same JSON as the program', async ({ page, server }) => {
  const opening = { start: START, moves: ['11-15', '23-19', '8-11', '22-17', '9-13', '17-14'] };
  const starts = [
    START,
    SHOT,
    'B:W19,20,21,22,23,26,27,30,32:B1,3,6,7,9,10,11,12,14',
    'W:WK10,K14,20,29:B12,K23,K27,13',
    'W:WK19,K23:B12,K28',
  ];
  const lines = [opening, ...starts.map((start) => ({ start, moves: [] }))];
  /** @type {[string, unknown][]} */
  const requests = [
    ['analysis', { line: opening, classic: true }],
    ['review', { start: BLUNDER, moves: ['14-18', '22x15'] }],
    ['preparation', opening],
    ['reply', { line: opening, seat: { kind: 'mlp', depth: 3, model: null } }],
  ];
  for (const line of lines) requests.push(['analysis', { line, nodes: 1_000_000 }]);

  const program = new Server();
  await Promise.all([program.start(), myTurn(page)]);
  try {
    for (const [route, body] of requests) {
      const [native, browser] = await Promise.all(
        [program, server].map(async (door) => {
          const text = await door.send('POST', route, JSON.stringify(body));
          return text.replace(/"seconds":[^,}]+/g, '');
        }),
      );
      expect(native).not.toMatch(/^{"error"/);
      expect(browser).toBe(native);
    }
  } finally {
    await program.close();
  }
});

/** Runs some code first in each new worker. @type {(page: import('@playwright/test').Page, code: string) => Promise<void>} */
async function reloadWith(page, code) {
  await page.context().route('**/engine/files.js', async (route) => {
    const body = code + (await (await route.fetch()).text());
    await route.fulfill({ contentType: 'text/javascript', body });
  });
  await page.reload();
}

/** @param {number} times */
const failingReads = (times) => `{
  let left = ${times};
  const { getAll } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.getAll = function (range) {
    const request = getAll.call(this, range);
    if (left-- > 0) this.transaction.abort();
    return request;
  };
}`;

test('a read that fails is tried again, and then is an error and no empty backup', async ({
  page,
  context,
  server,
}) => {
  server.mayRefuse = true;
  page.on('dialog', (leave) => leave.accept());
  await newGame(page, {});
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');
  await reloadWith(page, failingReads(1));
  await expect(moves(page)).toHaveText(['11-15']);
  expect(JSON.parse(await server.post('work/export', {})).files).toHaveLength(1);

  await context.unrouteAll();
  await reloadWith(page, failingReads(Infinity));
  for (const list of ['games', 'studies', 'models', 'collections']) {
    expect((await server.get(list)).error).toContain('has failed');
  }
  await enter(page, '9-13');
  await press(page, 'Not saved');
  await press(page, 'Export my work');
  await expect(page.getByRole('dialog', { name: 'Nothing was exported' })).toBeVisible();
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, /^Export only/)]);
  expect(file.suggestedFilename()).toContain('unsaved');
  const { files } = JSON.parse(readFileSync(await file.path(), 'utf8'));
  expect(files).toMatchObject([{ text: expect.stringContaining('9-13') }]);
});

test('a file whose content the browser has lost fails the export', async ({ page, server }) => {
  await newGame(page, {});
  await expect(saveMark(page)).toHaveText('Saved');
  server.mayRefuse = true;
  await reloadWith(
    page,
    `{ const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function () { return get.call(this, ''); }; }`,
  );
  expect((await server.post('work/export', {})).error).toContain('cannot read');
});

test('while the browser may delete the work, the page says so', async ({ page }) => {
  await page.addInitScript(() => {
    const persist = async () => 'promises' in sessionStorage;
    Object.assign(navigator.storage, { persist, persisted: async () => false });
  });
  await page.reload();
  await newGame(page, {});
  await press(page, 'Saved for now');
  await expect(page.getByRole('dialog')).toContainText('short of space');
  await Promise.all([page.waitForEvent('download'), press(page, 'Export my work')]);
  await press(page, 'Close');
  await visit(page, 'Learn');
  await expect(saveMark(page)).toHaveText('Back up');

  await visit(page, 'Play');
  await page.evaluate(() => sessionStorage.setItem('promises', ''));
  await page.reload();
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');

  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
  });
  await page.reload();
  await enter(page, '23-19');
  await press(page, 'Saved for now');
  await expect(page.getByRole('dialog')).toContainText(/a week.*Add to Home Screen/);
});

test('a game is saved while the engine thinks', async ({ page, server }) => {
  const question = { line: { start: START, moves: [] }, nodes: 200_000_000 };
  await myTurn(page);
  server.post('analysis', question).catch(() => {});
  await newGame(page, {});
  await enter(page, '11-15');
  await expect.poll(async () => (await server.games())[0]?.moves.length).toBe(1);
  expect(await server.get('status')).toEqual({ jobs: 1 });
});

test('tabs that save at the same moment lose nothing', async ({ page, context, server }) => {
  await newGame(page, {});
  await expect(saveMark(page)).toHaveText('Saved');
  const [{ id }] = await server.get('games');
  const saved = await server.get(`games/${id}`);
  const tabs = [page, await context.newPage(), await context.newPage()];
  for (const tab of tabs.slice(1)) await tab.goto(`${server.url}#/train`);
  const saving = tabs.map((tab, number) =>
    tab.evaluate(
      async ({ module, saved, number }) => {
        const { games } = await import(module);
        const save = (/** @type {number} */ day) =>
          games.save({ ...saved, content: { ...saved.content, date: `${number}.${day}` } });
        await Promise.all([1, 2, 3, 4, 5].map(save));
      },
      { module: /** @type {Site} */ (server).file('server.js'), saved, number },
    ),
  );
  await Promise.all(saving);
  expect(new Set((await server.games()).map(({ date }) => date)).size).toBe(15);
});

test('a browser without SIMD is told so, and its work waits for a better one', async ({
  page,
  context,
}) => {
  await newGame(page, {});
  await enter(page, '11-15');
  await expect(saveMark(page)).toHaveText('Saved');
  const old = await context.newPage();
  await old.addInitScript(() => (WebAssembly.validate = () => false));
  await old.goto(page.url());
  await expect(old.locator('main').getByRole('alert')).toContainText('WebAssembly with SIMD');
  await page.reload();
  await expect(moves(page)).toHaveText(['11-15']);
});

test('with storage refused it plays, says that nothing is saved, and keeps the game', async ({
  page,
  context,
  server,
}) => {
  server.mayRefuse = true;
  page.on('dialog', (leave) => leave.accept());
  await reloadWith(
    page,
    "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };",
  );
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await expect(saveMark(page)).toHaveText('Not saved');
  await expect(saveMark(page)).toHaveAttribute('title', /does not let Kingmoot store anything/);

  await context.unrouteAll();
  await page.reload();
  await expect(saveMark(page)).toHaveText('Saved');
  expect(await server.games()).toMatchObject([{ moves: [{ move: '11-15' }, {}] }]);
});

test('with storage full, training is refused and progress waits', async ({ page, server }) => {
  await server.blockSaves(true);
  await visit(page, 'Build a bot');
  await press(page, 'Train a new network');
  await expect(page.locator('#toast')).toContainText('storage for Kingmoot is full');
  expect(await server.get('training')).toMatchObject({ running: false });

  const events = [{ at: Date.now(), kind: 'step', name: 'kings' }];
  const report = { events, today: { now: Date.now(), offset: 0 } };
  expect((await server.post('learn/progress', report)).failure).toContain('is full');
  await server.blockSaves(false);
  expect((await server.post('learn/progress', report)).failure).toBeNull();
});

test('data that cannot be downloaded is named, and fetched when it can be', async ({
  page,
  server,
}) => {
  server.mayRefuse = true;
  await enter(page, '11-15');
  await expect(moves(page)).toHaveCount(2);
  await server.stop();
  await visit(page, 'Ask why');
  await expect(page.locator('body')).toContainText('cannot be downloaded: check your connection');
  await server.restart();
  await openText(page, SHOT);
  await expect(page.locator('.summary')).toContainText('19-16');
});

test('an engine that cannot be downloaded is waited for', async ({ page, context, server }) => {
  server.wasStopped = true;
  await context.route('**/kingmoot.wasm.gzip', (route) => route.abort());
  await page.reload();
  await expect(page.locator('#connection')).toContainText('Kingmoot cannot be downloaded');
  await context.unrouteAll();
  await myTurn(page);
  await expect(page.locator('#connection')).toBeEmpty();
});

test('a collection of over a megabyte is there after a reload', async ({ page, server }) => {
  const file = `1. 9-14 {${'A long note. '.repeat(400)}} 22-18 *\n\n`.repeat(300);
  const collection = JSON.parse(await server.send('POST', 'collections/named/long.pdn', file));
  await page.reload();
  const search = { line: { start: START, moves: ['9-14'] }, source: { collection } };
  expect((await server.post('explorer', search)).results.games).toBe(300);
});

test('a job starts again if another tab saves the file that it writes', async ({ page }) => {
  const text = await page.evaluate(async () => {
    /** @type {(tab: string) => Promise<typeof import('../../crates/wasm/web/engine/files.js')>} */
    const open = (tab) =>
      import(String(new URL(`engine/files.js?${tab}`, document.scripts[0].src)));
    const [ours, theirs] = [await open('ours'), await open('theirs')];
    /** @type {(files: typeof ours, word: string, isJob: boolean, meanwhile?: () => void) => Promise<string>} */
    const append = (files, word, isJob, meanwhile) => {
      const work = () => {
        const text = new TextDecoder().decode(files.read('learn/words')) + word;
        files.write('learn/words', new TextEncoder().encode(text));
        meanwhile?.();
        return text;
      };
      return files.withFiles({ folders: ['learn'], writes: true, isJob }, work, () => {});
    };
    await append(theirs, 'first ', false);
    /** @type {unknown} */
    let rival;
    return append(ours, 'job', true, () => (rival ??= append(theirs, 'second ', false)));
  });
  expect(text).toBe('first second job');
});
