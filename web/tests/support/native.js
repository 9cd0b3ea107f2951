// The native program, and a folder for its files.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inCheckout } from '../../scripts/launch.ts';

export const PROGRAM = inCheckout('build/tread');
export const folder = mkdtempSync(join(tmpdir(), 'tread-web-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export function put(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export function native(...words) {
  return JSON.parse(execFileSync(PROGRAM, [...words, '--json'], { cwd: folder, stdio: 'pipe' }));
}

export const hex = (hash) => hash.toString(16).padStart(16, '0');
