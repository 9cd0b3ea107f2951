import { Codec } from './runtime/codec.js';
import { Handle } from './runtime/handle.js';
import type { Some } from './runtime/block.js';
import type { Runtime } from './runtime/runtime.js';
import { struct, type Schema } from './runtime/schema.js';
import { World } from './world.js';

/** Where the members of each struct lie, by its name without "tread_". */
export type Layouts = Schema['layouts'];
/** A world, a file and so on stand for their addresses. */
export type Argument = number | bigint | Handle;

/**
 * The functions of a game's own module, which links more than the core. `Structs` gives the plain
 * value of each layout. An address that this gives holds until the `scoped` around it ends.
 */
export class Extension<Structs> {
  readonly #runtime: Runtime;
  readonly #codec: Codec;
  readonly #failures: unknown[] = [];

  /** @internal */
  constructor(runtime: Runtime, layouts: Layouts) {
    this.#runtime = runtime;
    this.#codec = new Codec(runtime.heap, { ...runtime.schema.layouts, ...layouts });
  }

  scoped<T>(work: () => T): T {
    return this.#runtime.heap.scoped(work);
  }

  /** Calls a function whose result, if it has one, is an address or unsigned. */
  call(name: string, ...values: Argument[]): number {
    const raws = values.map((each) => (each instanceof Handle ? each.address : each));
    const result = this.#runtime.heap.call(name, ...raws);
    const failures = this.#failures.splice(0);
    if (failures.length > 0) throw failures[0];
    return result;
  }

  /** Calls one that takes a `tread_error` last and returns a status, and throws if it fails. */
  attempt(name: string, ...values: Argument[]): void {
    this.#runtime.check(this.call(name, ...values, this.#runtime.error));
  }

  /** Gives what `fill` writes through the address of a pointer or a count. */
  word(fill: (address: number) => void): number {
    return this.scoped(() => {
      const address = this.#runtime.heap.scratch(4);
      fill(address);
      return this.#runtime.heap.u32(address);
    });
  }

  /** Takes charge of a world that the module has made. */
  adoptWorld(address: number): World {
    return new World(this.#runtime, 'world', address);
  }

  size(name: keyof Structs & string): number {
    return this.#codec.size(struct(name));
  }

  /** The address of zeroed room for so many structs. */
  room(name: keyof Structs & string, count = 1): number {
    return this.#runtime.heap.scratch(count * this.size(name));
  }

  put<Name extends keyof Structs & string>(name: Name, value: Some<Structs[Name]>): number {
    return this.#codec.scratch(struct(name), value, name);
  }

  putBytes(bytes: Uint8Array): number {
    return this.#runtime.heap.scratchCopy(bytes);
  }

  read<Name extends keyof Structs & string>(name: Name, address: number): Structs[Name] {
    return this.#codec.read(struct(name), address) as Structs[Name];
  }

  readArray<Name extends keyof Structs & string>(
    name: Name,
    address: number,
    count: number,
  ): Structs[Name][] {
    return this.#codec.readArray(struct(name), address, count) as Structs[Name][];
  }

  /** Hears the import `run_hook` for a world. What it throws is thrown when C has returned. */
  listen(world: World, hear: (isAfter: boolean) => void): void {
    this.#runtime.hooks.set(world.address, (isAfter) => {
      try {
        hear(isAfter);
      } catch (failure) {
        this.#failures.push(failure);
      }
    });
  }
}
