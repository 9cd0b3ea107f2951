// `tread play`, as a server.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startPlay } from '../../scripts/launch.ts';
import { folder, native, PROGRAM, put } from '../support/native.js';

const site = join(folder, 'site');
mkdirSync(site);
put('site/index.html', 'the page');
const big = put('site/big.wasm', Buffer.alloc(3_000_000, 'tread'));
symlinkSync(put('outside.txt', 'private'), join(site, 'link.txt'));
const scenario = put('hill ö.yaml', 'tread: 1\nentities: [{preset: crate, position: [0, 9, 0]}]\n');
const server = await startPlay('--sandbox', site, scenario);
const { port } = new URL(server.url);
after(() => server.stop());

/** Unlike fetch, it sends the path and the host as they are written. */
async function ask(path, options) {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, ...options }).end(),
    'response',
  );
  const chunks = [];
  for await (const chunk of response) chunks.push(chunk);
  return {
    status: response.statusCode,
    type: response.headers['content-type'],
    body: Buffer.concat(chunks),
  };
}

const play = (...words) =>
  spawnSync(PROGRAM, ['play', '--no-open', ...words], { encoding: 'utf8' });

test('it serves the folder whole, and the scenario packed', async () => {
  assert.equal(String((await ask('/?scene=x')).body), 'the page');
  assert.deepEqual(await ask('/big.wasm'), {
    status: 200,
    type: 'application/wasm',
    body: readFileSync(big),
  });
  const start = JSON.parse((await ask('/start.json')).body);
  assert.equal(start.name, 'hill ö.yaml');
  const packed = put('served.tread', (await ask(`/${start.file}`)).body);
  assert.equal(native('run', packed).hash, native('run', scenario).hash);
});

test('it serves nothing outside the folder, and only under its own name', async () => {
  for (const path of [
    '/../outside.txt',
    '/%2e%2e/outside.txt',
    '/link.txt',
    `/${folder}/outside.txt`,
  ]) {
    const { status, body } = await ask(path);
    assert.ok(status >= 400 && !body.includes('private'), path);
  }
  assert.equal((await ask('/', { headers: { host: 'elsewhere.test' } })).status, 403);
  assert.equal((await ask('/', { method: 'POST' })).status, 405);
});

test('it listens on loopback alone', { skip: process.platform !== 'linux' }, () => {
  const suffix = `:${Number(port).toString(16).toUpperCase().padStart(4, '0')}`;
  const rows = readFileSync('/proc/net/tcp', 'utf8')
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  const listening = rows.filter(([, local, , state]) => state === '0A' && local.endsWith(suffix));
  assert.deepEqual(
    listening.map(([, local]) => local),
    [`0100007F${suffix}`],
  );
});

test('it says why it cannot start', () => {
  const cases = [
    [['--sandbox', folder], 2, /the sandbox has not been built.*Run make/],
    [['--sandbox', site, '--port', port], 1, new RegExp(`port ${port} is taken`)],
    [['--port', '70000'], 2, /from 0 to 65535/],
    [
      ['--sandbox', site, put('typo.yaml', 'tread: 1\nduraton: 3\n')],
      2,
      /typo.yaml:2:1: unknown key/,
    ],
  ];
  for (const [words, status, message] of cases) {
    const result = play(...words);
    assert.deepEqual([result.status, result.stdout], [status, '']);
    assert.match(result.stderr, message);
  }
});

test('it hands its address to the browser', async () => {
  const BROWSER = put('browser.sh', '#!/bin/sh\necho "opened $1"\n');
  chmodSync(BROWSER, 0o755);
  const program = spawn(PROGRAM, ['play', '--sandbox', site, '--port', '0'], { env: { BROWSER } });
  let printed = '';
  for await (const text of program.stdout) if ((printed += text).includes('opened')) program.kill();
  assert.match(printed, /url +(http:\S+)\nopened \1\n/);
});
