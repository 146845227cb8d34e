import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { BINARY } from './server.js';

test('with no command and no browser, kingmoot prints the address of a working board', async ({
  page,
}, { outputDir }) => {
  test.skip(process.platform !== 'linux', 'elsewhere it would open the desktop’s browser');
  const running = spawn(BINARY, { env: { XDG_DATA_HOME: outputDir } });
  const exited = once(running, 'exit');
  let notes = '';
  running.stderr.on('data', (text) => (notes += text));
  try {
    const url = String(await once(running.stdout, 'data'));
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
    await page.goto(url);
    await expect(page.locator('.piece')).toHaveCount(24);
    await expect.poll(() => notes).toContain('No browser was found');
    expect(existsSync(join(outputDir, 'kingmoot/games'))).toBe(true);
  } finally {
    running.kill('SIGINT');
  }
  expect(await exited).toEqual([0, null]);
});
