import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { inCheckout } from '../../scripts/launch.ts';
import { folder, put } from '../support/native.js';

const run = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

test("installed in an empty folder, it runs and type-checks the manual's example", () => {
  const tarball = run('npm', 'pack', '--silent', inCheckout('web')).trim();
  put('package.json', '{"type": "module"}');
  run('npm', 'install', '--offline', '--no-audit', tarball);
  const [, example] = /```js\n(.*?)```/s.exec(
    readFileSync(inCheckout('docs/javascript.md'), 'utf8'),
  );
  assert.ok(example.trim().split('\n').length <= 10);
  // It is the README's C program, so the two must print the same.
  assert.equal(run('node', put('car.js', example)), run(inCheckout('build/examples/first_car')));

  const wrong = "// @ts-expect-error\ntread.tuningInit('vehicle', 'bus');\n";
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  run(inCheckout('web/node_modules/.bin/tsc'), ...flags, put('car.ts', example + wrong));
});

test('tread.wasm is under 300 KB gzipped', () => {
  assert.ok(gzipSync(readFileSync(inCheckout('web/dist/tread.wasm'))).length < 300_000);
});
