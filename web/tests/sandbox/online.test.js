// The page in a match of `tread serve`, in real time, on loopback.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch, startServe } from '../support/match.js';
import { folder, hex, native } from '../support/native.js';
import { openPage } from '../support/page.js';

const RIVAL = '<b>Grace</b>';
const TOKEN = ['--token', 'open-sesame'];
const running = [];
const keep = (program) => running.push(program) && program;
after(() => Promise.all(running.map((program) => program.stop('SIGKILL'))));

let server = keep(await startServe(...TOKEN, '--bots', '2', '--record', 'match.tread'));
const { origin } = new URL(server.url);
const { page, faults, text } = await openPage(origin, { width: 400, height: 300 });
// The server does not wait, and with no graphics card the last step of drawing takes all the time.
await page.addInitScript(() => {
  const gl = WebGL2RenderingContext.prototype;
  gl.drawArrays = gl.drawElements = gl.drawArraysInstanced = gl.drawElementsInstanced = () => {};
});
const address = server.url.replace('?join', '?join&plain');

const guest = (...words) => keep(launch('join', `127.0.0.1:${server.port}`, ...TOKEN, ...words));
const shows = (id, words) => page.locator(`#${id}`, { hasText: words }).waitFor();
const press = (name) => page.getByRole('button', { name }).click();
const stats = () => page.evaluate(() => window.arena.match.client.stats);
const me = () => page.evaluate(() => window.arena.me);
const playOn = (hashes) =>
  page.waitForFunction((least) => window.arena.match.client.stats.hashes_compared >= least, hashes);
/** The browser logs each request that fails. */
const excuse = (pattern) =>
  faults.splice(0, Infinity, ...faults.filter((each) => !pattern.test(each)));

test('a wrong token is named', async () => {
  await page.goto(address.replace('sesame', 'barley'));
  await shows('message', 'The join token is wrong');
  excuse(/403/);
});

test('the page and tread join play one match, and agree with the server bit for bit', async () => {
  await page.goto(address);
  await page.getByRole('textbox', { name: 'Name' }).fill('Ada');
  await press('Join');
  await page.waitForFunction(() => window.arena.me?.body);
  assert.match(await text('status'), /^Online · ping \d+ ms$/);
  const rival = guest('--name', RIVAL, '--latency', '80');
  await page.waitForFunction(() => window.arena.fighters.filter(({ body }) => body).length === 4);

  const start = await me();
  for (const key of ['KeyW', 'KeyF', 'Tab']) await page.keyboard.down(key);
  await playOn((await stats()).hashes_compared + 12);
  const names = await page.locator('#scores .name').allTextContents();
  assert.deepEqual(names.sort(), [RIVAL, 'Ada', 'Bot 1', 'Bot 2']);
  for (const key of ['KeyW', 'KeyF', 'Tab']) await page.keyboard.up(key);
  const { position } = await me();
  assert.ok(Math.hypot(position.x - start.position.x, position.z - start.position.z) > 2);

  const [own, theirs] = [await stats(), await rival.stop()];
  assert.deepEqual([own.desyncs, theirs.desyncs], [0, 0]);
  assert.ok(own.rollbacks > 0 && theirs.rollbacks > 0 && theirs.hashes_compared > 0);
  assert.ok(theirs.players.some(({ name }) => name === 'Ada'));
});

test('a page that has strayed says so, and recovers', async () => {
  await page.evaluate(() => window.arena.world.setHooks());
  await page.waitForFunction(() => {
    const { match, rules, world } = window.arena;
    return match.client.stats.desyncs > 0 && [rules.c.call('arena_world_hook', world)];
  });
  await shows('message', 'This page differed from the server');
  await playOn((await stats()).hashes_compared + 2);
  const { desyncs, hashes_compared } = await stats();
  await playOn(hashes_compared + 2);
  assert.equal((await stats()).desyncs, desyncs);
});

test("the match's end is told, and its recording has the page's last hash", async () => {
  const result = await server.stop();
  await shows('trouble', 'The server has ended the match');
  assert.deepEqual([result.desyncs, result.refused_messages], [(await stats()).desyncs, 0]);
  assert.equal(native('replay', 'match.tread').hash, result.hash);
  const [own, recorded] = await page.evaluate(
    (bytes) => {
      const { match, rules } = window.arena;
      const { hashed_tick, hash } = match.client.info;
      const world = rules.tread.worldCreate();
      rules.tread
        .fileOpen(Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0)))
        .seek(world, hashed_tick);
      return [hash, world.hash()];
    },
    readFileSync(join(folder, 'match.tread'), 'base64'),
  );
  assert.equal(hex(own), hex(recorded));
});

test('a lost server is told, and joined again when it is back', async () => {
  const restart = async () =>
    (server = keep(await startServe(...TOKEN, '--bots', '0', '--port', server.port)));
  const { desyncs } = await stats();
  await restart();
  await press('Try again');
  await shows('status', 'Online');
  await server.stop('SIGKILL');
  await shows('prompt', 'The connection to the server was lost');
  await restart();
  await shows('status', 'Online');
  await playOn((await stats()).hashes_compared + 2);
  assert.equal((await stats()).desyncs, desyncs);
  excuse(/WebSocket/);
});

test('a full match turns a newcomer away, but a reload takes the same place', async () => {
  // More clients in the same page, which go no further than the server's answer.
  const refusals = await page.evaluate(async () => {
    const { match, rules } = window.arena;
    const kept = { ...sessionStorage };
    const others = await Promise.all(
      Array.from({ length: 16 }, () => match.constructor.open(rules, 'open-sesame')),
    );
    sessionStorage.clear();
    for (const other of others) other.join('Guest');
    const waiting = () => others.filter((other) => other.player === undefined && !other.refusal);
    while (waiting().length > 0) {
      for (const other of waiting()) other.update({ advanced() {}, corrected() {}, happened() {} });
      await new Promise((done) => setTimeout(done, 20));
    }
    Object.assign(sessionStorage, kept);
    return others.flatMap(({ refusal }) => refusal || []);
  });
  assert.deepEqual(refusals, ['The match is full. Try again when someone has left.']);
  const { player } = await me();
  await page.reload();
  await press('Join');
  await page.waitForFunction(() => window.arena.me);
  const back = await me();
  assert.deepEqual([back.player, back.name], [player, 'Ada']);
});
