// Starts `tread play` and Chromium, for the tests and the screenshots.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser } from 'playwright-core';

export const inCheckout = (path: string): string =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

export interface Server {
  url: string;
  stop(): Promise<void>;
}

/** On any free port of loopback. */
export async function startPlay(...words: string[]): Promise<Server> {
  const all = ['play', '--port', '0', '--no-open', ...words];
  const program = spawn(inCheckout('build/tread'), all, { stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(program, 'close');
  let complaints = '';
  program.stderr.on('data', (text: Buffer) => (complaints += text.toString()));
  const [printed] = (await Promise.race([once(program.stdout, 'data'), ended])) as unknown[];
  const url = /http\S+/.exec(String(printed))?.[0];
  if (!url) throw new Error(`tread play did not start: ${complaints}`);
  return {
    url,
    async stop() {
      program.kill();
      await ended;
    },
  };
}

/** The one that CHROMIUM names, or else the one on the PATH. It draws without a graphics card. */
export function startChromium(): Promise<Browser> {
  const onPath = () => execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath().trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}
