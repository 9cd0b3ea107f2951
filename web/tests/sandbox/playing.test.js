// Playing a scenario that `tread play` was given. Each test starts from its first tick.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startPlay } from '../../scripts/launch.ts';
import { native, put } from '../support/native.js';
import { openSandbox } from '../support/page.js';
import { assertNear } from '../support/worlds.js';

function scenario({ car = {}, walker = {}, ticks = 600 }) {
  const entities = [
    { name: 'car', preset: 'buggy', position: [0, 0], ...car },
    { name: '<b>walker</b>', type: 'character', position: [50, 0], ...walker },
    { name: 'bot', preset: 'tank', position: [-50, 0], inputs: [{ at: 1.5, throttle: 1 }] },
  ];
  const level = [{ box: [500, 1, 500], position: [0, -0.5, 0] }];
  return put('yard.json', JSON.stringify({ tread: 1, duration: ticks / 60, level, entities }));
}

const nativeHash = (changes) => native('run', scenario(changes)).hash;
const server = await startPlay(scenario({}));
const packed = Buffer.from(await (await fetch(`${server.url}start.tread`)).arrayBuffer());
after(() => server.stop());
const { page, step, player, text, choose, drop, download, drawn } = await openSandbox(server.url);
const restart = () => drop(['yard.tread', packed]);

test('driving by keyboard gives the native hash of the same inputs', async () => {
  await step(60, 'KeyW');
  await step(60, 'KeyW', 'KeyD');
  await step(30, 'Space');
  const { position } = await player();
  assert.ok(position.z < -5 && position.x > 1);
  const inputs = [
    { at: 0, throttle: 1 },
    { at: 1, steer: 1 },
    { at: 2, throttle: 0, steer: 0, handbrake: 1 },
  ];
  assert.equal(await text('hash'), nativeHash({ car: { inputs }, ticks: 150 }));
});

test('so does driving by gamepad, whose controls are then the ones shown', async () => {
  await restart();
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: index === 7 ? 0.5 : 0 }));
    navigator.getGamepads = () => [null, { mapping: 'standard', buttons, axes: [-1, 0.1, 0, 0] }];
  });
  assert.match(await text('help'), /RTLTDrive/);
  await step(60);
  await page.evaluate(() => (navigator.getGamepads = () => []));
  const inputs = [{ at: 0, throttle: 0.5, steer: -1 }];
  assert.equal(await text('hash'), nativeHash({ car: { inputs }, ticks: 60 }));
});

test('so does walking, and the mouse turns the walker', async () => {
  await restart();
  await choose('Play as', '<b>walker</b>');
  await page.keyboard.press('KeyV');
  await page.evaluate(() =>
    window.sandbox.session.player.rig.camera.write({ angles: { pitch: 0 } }),
  );
  await step(60, 'KeyW');
  // 6 m/s is reached at 40 m/s², which loses 6² / 80 m.
  assertNear((await player()).position.z, -(6 - 0.45), 0.01);
  await step(15, 'KeyW', 'Space');
  assert.match(await text('gauge'), /6\.0m\/sair/);
  const inputs = [
    { at: 0, forward: 1 },
    { at: 1, jump: true },
  ];
  assert.equal(await text('hash'), nativeHash({ walker: { inputs }, ticks: 75 }));

  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(600, 300);
  await drawn();
  await step(120, 'KeyW');
  await page.mouse.up();
  await page.evaluate(() => document.exitPointerLock());
  // 300 counts of 0.1° each.
  assertNear((await player()).velocity.x, 6 * Math.sin(Math.PI / 6), 0.01);
});

test('a slider tunes the car live, and the downloaded file gives the same car natively', async () => {
  await restart();
  const track = await page.locator('[data-field=mass] .tp-sldv_t').boundingBox();
  await page.mouse.click(track.x + track.width / 2, track.y + track.height / 2);
  assertNear((await player()).mass, 1500, 40);
  await step(60, 'KeyW');
  const { path } = await download('Download the tuning file');
  const car = { preset: path, inputs: [{ at: 0, throttle: 1 }] };
  assert.equal(
    native('describe', 'vehicle', path).mass.toFixed(2),
    (await player()).mass.toFixed(2),
  );
  const trace = put('trace.csv', '');
  native('run', scenario({ car, ticks: 60 }), '--trace', trace);
  const row = readFileSync(trace, 'utf8')
    .split('\n')
    .find((each) => /^60,[^,]*,car,/.test(each));
  assertNear((await player()).position.z, Number(row.split(',')[5]), 0.01);
});

test('a typed value may pass the slider, and one that is refused says why', async () => {
  await restart();
  const type = async (value) => {
    await page.locator('[data-field=mass] input').fill(value);
    await page.keyboard.press('Enter');
    await drawn();
  };
  await type('5000');
  assert.equal((await player()).mass, 5000);
  await type('-3');
  assert.match(await page.locator('.refusal:visible').textContent(), /Not applied: mass is -3/);
  assert.equal((await player()).mass, 5000);
});

test('a change that takes two fields can be made, and the panel keeps its place', async () => {
  await restart();
  await page.getByRole('button', { name: 'axles' }).click();
  await page.getByRole('button', { name: '[0]' }).click();
  const row = (name) => page.locator(`[data-field="axles[0].${name}"]`);
  await row('ride_frequency').locator('input').click();
  const scrolled = () => page.locator('#inspector').evaluate((panel) => panel.scrollTop);
  const top = await scrolled();
  assert.ok(top > 0);
  for (const [name, value] of Object.entries({ spring: '20000', ride_frequency: '0' })) {
    await row(name).locator('input').fill(value);
    await page.keyboard.press('Enter');
    await drawn();
  }
  assert.equal(await scrolled(), top);
  const { axles } = native('describe', 'vehicle', (await download('Download the tuning')).path);
  assert.deepEqual([axles[0].spring, axles[0].ride_frequency], [20000, 0]);
});

test('dragging back and playing on gives the world in which the rest never happened', async () => {
  await restart();
  await step(400, 'KeyW');
  const end = await text('hash');
  const slider = page.getByRole('slider', { name: 'Timeline' });
  await slider.fill('30');
  const inputs = [{ at: 0, throttle: 1 }];
  assert.equal(await text('hash'), nativeHash({ car: { inputs }, ticks: 30 }));
  await slider.fill('400');
  assert.equal(await text('hash'), end);

  await slider.fill('61');
  await page.keyboard.press('Comma');
  await step(120, 'KeyA');
  inputs.push({ at: 1, throttle: 0, steer: -1 });
  assert.equal(await text('hash'), nativeHash({ car: { inputs }, ticks: 180 }));
  assert.equal(await slider.getAttribute('max'), '180');
  const replay = native('replay', (await download('Save replay')).path);
  assert.deepEqual([replay.checked_ticks, replay.hash], [180, await text('hash')]);
});

test('a native recording plays, can be taken over, and a saved state opens again', async () => {
  const inputs = [
    { at: 0, throttle: 1 },
    { at: 1.5, steer: 1 },
  ];
  const recording = put('native.tread', '');
  const { hash } = native('run', scenario({ car: { inputs }, ticks: 120 }), '--record', recording);
  await drop(['native.tread', readFileSync(recording)]);
  await step(120);
  assert.deepEqual([await text('hash'), (await text('banner')).slice(0, 7)], [hash, 'Replay.']);

  await page.getByRole('slider', { name: 'Timeline' }).fill('30');
  await step(30, 'KeyS');
  const taken = nativeHash({ car: { inputs: [inputs[0], { at: 0.5, throttle: -1 }] }, ticks: 60 });
  assert.equal(await text('hash'), taken);
  const { bytes } = await download('Save state');
  await restart();
  await drop(['state.tread', bytes]);
  assert.equal(await text('hash'), taken);
});

test('time runs when played, stands when paused, and goes back while R is held', async () => {
  await restart();
  const tick = () => page.evaluate(() => window.sandbox.session.timeline.tick);
  await page.keyboard.press('Period');
  assert.equal(await tick(), 1);
  await page.keyboard.press('KeyP');
  await page.waitForFunction(() => window.sandbox.session.timeline.tick > 10);
  await page.keyboard.press('KeyP');
  const paused = await tick();
  await drawn();
  assert.equal(await tick(), paused);
  await page.keyboard.down('KeyR');
  await page.waitForFunction(() => window.sandbox.session.timeline.tick === 0);
  await page.keyboard.up('KeyR');
});
