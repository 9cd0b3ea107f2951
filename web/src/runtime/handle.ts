import { invalid, TreadError } from './error.js';
import type { Runtime } from './runtime.js';

const forgotten = new FinalizationRegistry<() => void>((release) => {
  release();
});

/** Something that lives in the module's memory. */
export class Handle {
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly cType: string;
  #address: number;
  readonly #release: () => void;

  /** @internal */
  constructor(runtime: Runtime, cType: string, address: number) {
    this.runtime = runtime;
    this.cType = cType;
    this.#address = address;
    this.#release = runtime.releaser(cType, address);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address !== 0) return this.#address;
    throw new TreadError('invalid', `this ${this.cType} has been destroyed`);
  }

  /** Frees it now. Otherwise that waits for the garbage collector, which cannot see its size. */
  destroy(): void {
    if (this.#address === 0) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#release();
  }
}

export function addressOf(runtime: Runtime, cType: string, value: unknown, path: string): number {
  if (value instanceof Handle && value.runtime === runtime && value.cType === cType) {
    return value.address;
  }
  throw invalid(path, value, `a ${cType} from the same load()`);
}
