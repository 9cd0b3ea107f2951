import { Codec } from './codec.js';
import { TreadError } from './error.js';
import { Handle } from './handle.js';
import type { Heap } from './heap.js';
import { Invocation } from './invocation.js';
import { struct, type Schema, type Signature } from './schema.js';

export type HandleClasses = Record<string, typeof Handle>;

/** What the objects of one load() share. */
export class Runtime {
  readonly codec: Codec;
  /** The one tread_error: it is written only on failure, and read at once. */
  readonly error: number;

  constructor(
    readonly heap: Heap,
    readonly schema: Schema,
    readonly classes: HandleClasses,
    /** By the address of their world. */
    readonly hooks: Map<number, (isAfter: boolean) => void>,
  ) {
    this.codec = new Codec(heap, schema.layouts);
    this.error = heap.allocate(this.codec.size(struct('error')));
  }

  /** Calls `tread_${name}`, by its generated signature unless it is given one. */
  invoke(name: string, values: readonly unknown[], signature?: Signature): unknown {
    const used = signature ?? this.schema.functions[name];
    if (!used) throw new TypeError(`tread_${name} has no signature`);
    return this.heap.scoped(() => new Invocation(this, values).run(`tread_${name}`, used));
  }

  /** Calls `tread_${name}` with raw values and the error, and throws if it fails. */
  attempt(name: string, ...raws: (number | bigint)[]): void {
    this.check(this.heap.call(`tread_${name}`, ...raws, this.error));
  }

  check(status: number): void {
    if (status === 0) return;
    const error = this.codec.read(struct('error'), this.error) as TreadError;
    throw new TreadError(error.status, error.message, error.field);
  }

  adopt(cType: string, address: number): Handle {
    return new (this.classes[cType] ?? Handle)(this, cType, address);
  }

  /** Takes a reference of its own to what C only lends. */
  share(cType: string, address: number): Handle | undefined {
    if (address === 0) return undefined;
    this.heap.call(`tread_${cType}_retain`, address);
    return this.adopt(cType, address);
  }

  releaser(cType: string, address: number): () => void {
    return () => {
      this.hooks.delete(address);
      this.heap.call(this.schema.releases[cType] ?? 'free', address);
    };
  }
}
