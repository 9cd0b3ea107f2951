import { CLASSES } from './generated/calls.js';
import { SCHEMA } from './generated/schema.js';
import { Piece } from './piece.js';
import { TreadError } from './runtime/error.js';
import { instantiate } from './runtime/instance.js';
import { Runtime } from './runtime/runtime.js';
import { Snapshot } from './snapshot.js';
import { Tread } from './tread.js';
import { World } from './world.js';

export type WasmSource = URL | ArrayBuffer | Uint8Array<ArrayBuffer>;

interface NodeFiles {
  readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
}

async function bytesOf(source: WasmSource): Promise<BufferSource> {
  if (!(source instanceof URL)) return source;
  if (source.protocol === 'file:') {
    // Named through a variable, so that bundlers for the browser leave it alone.
    const name = 'node:fs/promises';
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as NodeFiles;
    return files.readFile(source);
  }
  const response = await fetch(source);
  if (response.ok) return response.arrayBuffer();
  throw new TreadError('not_found', `${source.href} gave HTTP status ${response.status}`);
}

/** Starts the library. Each call gives a copy with its own memory, which its objects cannot leave. */
export async function load(
  source: WasmSource = new URL('./tread.wasm', import.meta.url),
): Promise<Tread> {
  const hooks: Runtime['hooks'] = new Map();
  const module = await WebAssembly.compile(await bytesOf(source));
  const heap = await instantiate(module, (world, isAfter) => {
    hooks.get(world >>> 0)?.(isAfter !== 0);
  });
  const classes = { ...CLASSES, world: World, piece: Piece, snapshot: Snapshot };
  return new Tread(new Runtime(heap, SCHEMA, classes, hooks));
}
