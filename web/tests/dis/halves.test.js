// Two processes, each with half of a scenario. Each wait is for something in a trace, and each
// bound allows for the lateness that the processes report, so a slow machine only takes longer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openSocket, startRun, traceReader } from '../support/exercise.js';
import { folder, native, put } from '../support/native.js';

const RATE = 100;
const TOP_SPEED = 7; // m/s, of any of them

// None keeps to a line: the cars circle, and the humans zigzag without turning.
const car = (name, x) => ({
  name,
  preset: 'buggy',
  position: [x, 0],
  inputs: [{ at: 0, throttle: 0.15, steer: 1 }],
});
const dodger = (name, x) => ({
  name,
  type: 'human',
  position: [x, 0],
  inputs: [0, 1, 2, 3, 4, 5].map((i) => ({
    at: 0.7 * i,
    speed: 3,
    move_heading_deg: (i % 2) * 150,
  })),
});
const entities = [car('car1', -200), car('car2', 200), dodger('man1', -100), dodger('man2', 100)];
const HALVES = [
  ['car1', 'man1'],
  ['car2', 'man2'],
];
const hasAll = (names) => (rows) => names.every((name) => rows.has(name));

/** While the test holds a port of 127.0.0.1, no other program is given it for all addresses. */
async function startBoth(t, dis) {
  const origin = { latitude: 60, longitude: 10 };
  const level = [{ box: [8000, 1, 8000], position: [0, -0.5, 0] }];
  const file = put(
    'halves.json',
    JSON.stringify({ tread: 1, tick_rate: RATE, origin, dis, level, entities }),
  );
  const { port } = (await openSocket(t)).address();
  const at = (half) => `127.0.0.${2 + half}:${port}`;
  const start = (half) =>
    startRun(
      t,
      file,
      `--share=${half + 1}/2`,
      '--dis-listen',
      at(half),
      '--dis-send',
      at(1 - half),
    );
  const runs = await Promise.all([start(0), start(1)]);
  await Promise.all(runs.map((run, half) => run.untilTick(hasAll(HALVES[1 - half]))));
  return { file, runs };
}

/** The whole scenario in one process, off the clock. */
function truthOf(file, ticks) {
  native('run', file, '--duration', String(ticks / RATE), '--trace', 'truth.csv');
  const reader = traceReader();
  readFileSync(join(folder, 'truth.csv'), 'utf8').split(/\r?\n/).forEach(reader.read);
  return reader.ticks;
}

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

test("each sees the other's entities within the threshold, until they are withdrawn", async (t) => {
  const { file, runs } = await startBoth(t, { heartbeat: 2, timeout: 1800 });
  const seenAt = Math.max(...runs.map((run) => run.ticks.length));
  await Promise.all(runs.map((run) => run.untilTick((_, tick) => tick > seenAt + 3 * RATE)));
  const results = [await runs[0].stop()];
  await runs[1].untilTick((rows) => rows.size === 2);
  results.push(await runs[1].stop());
  assert.deepEqual([results[1].dis.remotes_dropped, results[1].dis.remotes_timed_out], [2, 0]);

  // A proxy is within 1 m of where its owner was at a moment that is off by this lag at most.
  const lag = results[0].most_behind_seconds + results[1].most_behind_seconds + 2 / RATE;
  const bound = 1.01 + 2 * TOP_SPEED * lag;
  const truth = truthOf(file, Math.max(...results.map((result) => result.ticks)));
  let furthest = 0;
  runs.forEach((run, half) => {
    const other = results[1 - half];
    const lead = Math.round(((results[half].start_unix_ms - other.start_unix_ms) / 1000) * RATE);
    run.ticks.forEach((rows, tick) => {
      for (const [name, row] of rows) {
        assert.ok(Math.hypot(row.vx, row.vy, row.vz) < TOP_SPEED);
        if (HALVES[half].includes(name)) assert.deepEqual(row, truth[tick].get(name));
        else if (tick + lead <= other.ticks) {
          assert.equal(row.mode, 'proxy');
          const then = Math.max(tick + lead, 0);
          furthest = Math.max(furthest, apart(row, truth[then].get(name)));
        }
      }
    });
  });
  t.diagnostic(`a proxy was at most ${furthest.toFixed(3)} m off, of ${bound.toFixed(3)} allowed`);
  assert.ok(furthest <= bound, `${furthest} m is over ${bound}`);
});

test('when one dies, the other drops its entities and carries on', async (t) => {
  const before = performance.now();
  const { file, runs } = await startBoth(t, { heartbeat: 0.1, timeout: 0.5 });
  await runs[0].stop('SIGKILL');
  // No tick comes early, so by this one the last PDU has been read.
  const heardAll = ((performance.now() - before) / 1000) * RATE + 2;
  const dropped = await runs[1].untilTick((rows, tick) => tick > heardAll && rows.size === 2);
  await runs[1].untilTick((_, tick) => tick > dropped.tick + RATE / 2);
  const { ticks, entities: left, dis } = await runs[1].stop();
  assert.equal(left, 2);
  assert.ok(dis.remotes_timed_out >= 2 && dis.remotes_timed_out === dis.remotes_added);
  const end = truthOf(file, ticks)[ticks];
  assert.deepEqual(
    [...runs[1].ticks[ticks].values()],
    HALVES[1].map((name) => end.get(name)),
  );
});
