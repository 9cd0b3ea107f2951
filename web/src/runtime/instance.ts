import { Heap } from './heap.js';

export type HookRunner = (world: number, isAfter: number) => void;

/** Starts one copy of the library, with memory of its own. */
export async function instantiate(module: WebAssembly.Module, runHook: HookRunner): Promise<Heap> {
  // libc's formatting links these three, but the core opens no file and prints nothing.
  const badDescriptor = () => 8;
  const heap = new Heap(
    await WebAssembly.instantiate(module, {
      tread: { run_hook: runHook },
      wasi_snapshot_preview1: {
        fd_close: badDescriptor,
        fd_seek: badDescriptor,
        fd_write: badDescriptor,
      },
    }),
  );
  heap.call('_initialize');
  return heap;
}
