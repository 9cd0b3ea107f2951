import { invalid } from './error.js';
import type { Handle } from './handle.js';
import type { Runtime } from './runtime.js';
import { SCALARS } from './scalars.js';
import { struct, type ValueType } from './schema.js';

/** A value in which any field, at any depth, may be left to its default. */
export type Some<T> = T extends Uint8Array
  ? T
  : T extends readonly (infer Element)[]
    ? readonly Some<Element>[]
    : T extends object
      ? { readonly [Key in keyof T]?: Some<T[Key]> }
      : T;

/** C structs that stay in the module between calls, such as a camera or the tracks of a crowd. */
export class Block<T> {
  readonly #memory: Handle;
  readonly #name: string;
  readonly #first: number;

  /** @internal */
  constructor(
    memory: Handle,
    name: string,
    readonly length: number,
    first = 0,
  ) {
    this.#memory = memory;
    this.#name = name;
    this.#first = first;
  }

  /** @internal */
  static create<T>(runtime: Runtime, name: string, length: number): Block<T> {
    SCALARS.u32.toC(length, 'length');
    const stride = runtime.codec.size(struct(name));
    const memory = runtime.adopt('block', runtime.heap.allocate(stride * length));
    for (let index = 0; index < length; index++) {
      runtime.codec.initialise(struct(name), memory.address + index * stride);
    }
    return new Block(memory, name, length);
  }

  /** @internal */
  addressFor(runtime: Runtime, type: ValueType, least: number, path: string): number {
    const name = type.is === 'struct' ? type.name : type.is;
    if (runtime !== this.#memory.runtime || name !== this.#name || this.length < least) {
      throw invalid(path, this, `a block of ${name} from the same load()`);
    }
    return this.#memory.address + this.#first * runtime.codec.size(type);
  }

  /** One of its structs, as a block that shares the memory. */
  at(index: number): Block<T> {
    if (!Number.isInteger(index) || index < 0 || index >= this.length) {
      throw invalid('index', index, `a whole number below ${this.length}`);
    }
    return new Block(this.#memory, this.#name, 1, this.#first + index);
  }

  /** A copy of its first struct. */
  read(): T {
    const { runtime } = this.#memory;
    const type = struct(this.#name);
    return runtime.codec.read(type, this.addressFor(runtime, type, 1, 'block')) as T;
  }

  /** Changes the given fields of its first struct. */
  write(value: Some<T>): void {
    const { runtime } = this.#memory;
    const type = struct(this.#name);
    runtime.codec.write(type, this.addressFor(runtime, type, 1, 'block'), value, this.#name);
  }

  /** Frees the whole block now, instead of leaving that to the garbage collector. */
  destroy(): void {
    this.#memory.destroy();
  }
}
