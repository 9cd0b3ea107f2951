import { TreadError } from './error.js';

export type CFunction = (...values: (number | bigint)[]) => number | bigint;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** The module's functions and its memory. Growth detaches views, so none is kept across a call. */
export class Heap {
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;
  readonly #scratch: number[] = [];
  #bytes = new Uint8Array();
  #view = new DataView(new ArrayBuffer(0));

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports;
    this.#memory = instance.exports.memory as WebAssembly.Memory;
  }

  get bytes(): Uint8Array {
    this.#followGrowth();
    return this.#bytes;
  }

  get view(): DataView {
    this.#followGrowth();
    return this.#view;
  }

  #followGrowth(): void {
    if (this.#bytes.length > 0) return;
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }

  has(name: string): boolean {
    return name in this.#exports;
  }

  function(name: string): CFunction {
    if (!this.has(name)) throw new TreadError('not_found', `tread.wasm has no function ${name}`);
    return this.#exports[name] as CFunction;
  }

  /** Calls a function whose result, if it has one, is an address or unsigned. */
  call(name: string, ...values: (number | bigint)[]): number {
    return Number(this.function(name)(...values)) >>> 0;
  }

  /** Zeroed memory, for the caller to free. */
  allocate(size: number): number {
    const address = size < 2 ** 32 ? this.call('malloc', Math.max(size, 1)) : 0;
    if (address === 0) throw new TreadError('no_memory', `there is no room for ${size} bytes`);
    this.bytes.fill(0, address, address + size);
    return address;
  }

  /** Runs `work`, then frees the scratch memory that it took. Scopes nest, as hooks need. */
  scoped<T>(work: () => T): T {
    const depth = this.#scratch.length;
    try {
      return work();
    } finally {
      for (const address of this.#scratch.splice(depth)) this.call('free', address);
    }
  }

  scratch(size: number): number {
    const address = this.allocate(size);
    this.#scratch.push(address);
    return address;
  }

  scratchCopy(data: ArrayBufferView): number {
    const address = this.scratch(data.byteLength);
    this.bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return address;
  }

  scratchString(text: string): number {
    return this.scratchCopy(encoder.encode(`${text}\0`));
  }

  u32(address: number): number {
    return this.view.getUint32(address, true);
  }

  copy(address: number, size: number): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(address, address + size);
  }

  string(address: number): string {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }
}
