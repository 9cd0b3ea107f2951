// `tread serve` and `tread join`, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { folder, PROGRAM } from './native.js';

/** `next` gives each line that it prints. `stop` is Ctrl-C, and gives its result. */
export function launch(...words) {
  const program = spawn(PROGRAM, [...words, '--json'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(program, 'close');
  const lines = createInterface({ input: program.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value ?? 'null');
  return {
    next,
    async stop(signal = 'SIGINT') {
      program.kill(signal);
      const [result] = await Promise.all([next(), ended]);
      return result;
    },
  };
}

export async function startServe(...words) {
  const server = launch('serve', ...(words.includes('--port') ? [] : ['--port', '0']), ...words);
  return { ...server, ...(await server.next()) };
}
