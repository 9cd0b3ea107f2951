// Reads a job from tread-bench on the standard input, runs it, and writes the time of each tick and
// where everyone was. The scenes and the checks are tread-bench's own.
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import type { Engine, Job } from './job.js';

const ENGINES: Record<Job['engine'], () => Promise<{ simulate: Engine }>> = {
  Tread: () => import('./tread.js'),
  Jolt: () => import('./jolt.js'),
  Rapier: () => import('./rapier.js'),
};

// Every engine is fully optimised before it starts, so that no tick times V8's compilers.
setFlagsFromString('--no-liftoff');
setFlagsFromString('--no-wasm-lazy-compilation');

const job = JSON.parse(readFileSync(0, 'utf8')) as Job;
const { simulate } = await ENGINES[job.engine]();
const simulation = await simulate(job);

const restInputs = Float64Array.from(job.restInputs);
for (let tick = 0; tick < job.settleTicks; tick++) simulation.step(restInputs);

const looks = [simulation.look()];
const ticks = job.inputs.map((numbers, index) => {
  const inputs = Float64Array.from(numbers);
  const start = performance.now();
  simulation.step(inputs);
  const seconds = (performance.now() - start) / 1000;
  const tick = index + 1;
  if (tick % job.ticksPerLook === 0 || tick === job.inputs.length) looks.push(simulation.look());
  return seconds;
});
process.stdout.write(JSON.stringify({ ticks, looks }));
