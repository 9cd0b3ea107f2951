import { Block } from './block.js';
import { invalid } from './error.js';
import { addressOf } from './handle.js';
import type { Runtime } from './runtime.js';
import { choiceIndex, SCALARS } from './scalars.js';
import { struct, type Parameter, type Result, type Signature, type ValueType } from './schema.js';
import { readTable } from './table.js';

type Raw = number | bigint;

/** One call of a C function by its signature: arguments in, and its one result out. */
export class Invocation {
  readonly #runtime: Runtime;
  readonly #values: Iterator<unknown, undefined>;
  /** Of the call's arrays, which must all agree, or of its bytes. */
  #length: number | undefined;
  #output: (() => unknown) | undefined;

  constructor(runtime: Runtime, values: readonly unknown[]) {
    this.#runtime = runtime;
    this.#values = values.values();
  }

  run(name: string, { parameters, result }: Signature): unknown {
    const { heap } = this.#runtime;
    // An output array may come before the count that sizes it, so those are made last.
    const raws = parameters.map((each) => (each.role === 'outArray' ? 0 : this.#pass(each)));
    for (const [index, each] of parameters.entries()) {
      if (each.role === 'outArray') raws[index] = this.#pass(each);
    }
    // WebAssembly's C ABI returns a struct through a hidden first argument.
    if (result.is === 'value' && result.type.is === 'struct') raws.unshift(this.#out(result.type));
    const raw = heap.function(name)(...raws);
    if (result.is === 'status') this.#runtime.check(Number(raw));
    return this.#output ? this.#output() : this.#convert(result, raw);
  }

  #next(): unknown {
    return this.#values.next().value;
  }

  #pass(parameter: Parameter): Raw {
    const runtime = this.#runtime;
    const { name } = parameter;
    switch (parameter.role) {
      case 'value':
        return this.#value(parameter.type, this.#next(), name);
      case 'optionalString': {
        const value = this.#next();
        return value === undefined ? 0 : this.#value(parameter.type, value, name);
      }
      case 'in':
        return this.#in(parameter.type, this.#next(), name);
      case 'update':
        return this.#out(parameter.type, this.#next());
      case 'out':
        return this.#out(parameter.type);
      case 'inArray':
        return this.#inArray(parameter.type, this.#next(), name);
      case 'outArray':
        return this.#outArray(parameter.type);
      case 'state':
        return asBlock(this.#next(), name).addressFor(runtime, parameter.type, 1, name);
      case 'stateArray':
        return this.#inArray(parameter.type, asBlock(this.#next(), name), name);
      case 'handle':
        return addressOf(runtime, parameter.handle, this.#next(), name);
      case 'outHandle':
        return this.#outHandle(parameter.handle);
      case 'bytes':
        return this.#bytes(this.#next(), name);
      case 'outBytes':
        return this.#outBytes();
      case 'wanted':
        return (this.#length = Number(SCALARS.u32.toC(this.#next(), name)));
      case 'length':
        return this.#length ?? 0;
      case 'constant':
        return parameter.value;
      case 'error':
        return runtime.error;
    }
  }

  #value(type: ValueType, value: unknown, name: string): Raw {
    if (type.is === 'scalar') return SCALARS[type.name].toC(value, name);
    if (type.is === 'choice') return choiceIndex(type.names, value, name);
    const address = this.#runtime.codec.scratch(type, value, name);
    return type.is === 'string' ? this.#runtime.heap.u32(address) : address;
  }

  #in(type: ValueType, value: unknown, name: string): number {
    if (value === undefined) return 0;
    if (value instanceof Block) return value.addressFor(this.#runtime, type, 1, name);
    return this.#runtime.codec.scratch(type, value, name);
  }

  #inArray(type: ValueType, value: unknown, name: string): number {
    if (!(value instanceof Block || Array.isArray(value))) throw invalid(name, value, 'a list');
    this.#length ??= value.length;
    if (value.length !== this.#length) throw invalid(name, value, `a list of ${this.#length}`);
    if (value instanceof Block) return value.addressFor(this.#runtime, type, 0, name);
    return this.#runtime.codec.scratchArray(type, value, name);
  }

  #bytes(value: unknown, name: string): number {
    if (!ArrayBuffer.isView(value)) throw invalid(name, value, 'a Uint8Array');
    this.#length = value.byteLength;
    return this.#runtime.heap.scratchCopy(value);
  }

  #out(type: ValueType, start?: unknown): number {
    const { codec, heap } = this.#runtime;
    const address = heap.scratch(codec.size(type));
    codec.initialise(type, address);
    if (start !== undefined) codec.write(type, address, start, 'value');
    this.#output = () => codec.read(type, address);
    return address;
  }

  #outArray(type: ValueType): number {
    const { codec, heap } = this.#runtime;
    const count = this.#length ?? 0;
    const address = heap.scratch(count * codec.size(type));
    this.#output = () => codec.readArray(type, address, count);
    return address;
  }

  #outHandle(cType: string): number {
    const { heap } = this.#runtime;
    const address = heap.scratch(4);
    this.#output = () => this.#runtime.adopt(cType, heap.u32(address));
    return address;
  }

  #outBytes(): number {
    const { codec, heap } = this.#runtime;
    const address = heap.scratch(codec.size(struct('buffer')));
    this.#output = () => {
      const bytes = heap.copy(heap.u32(address), heap.u32(address + 4));
      heap.call('tread_buffer_free', address);
      return bytes;
    };
    return address;
  }

  #convert(result: Result, raw: Raw): unknown {
    const { codec, heap } = this.#runtime;
    const unsigned = Number(raw) >>> 0;
    if (result.is === 'table') return readTable(codec, unsigned);
    if (result.is === 'handle') return this.#runtime.share(result.handle, unsigned);
    if (result.is !== 'value') return undefined;
    if (result.type.is === 'scalar') return SCALARS[result.type.name].fromC(raw);
    if (result.type.is === 'choice') return result.type.names[unsigned];
    return unsigned === 0 ? undefined : heap.string(unsigned);
  }
}

function asBlock(value: unknown, name: string): Block<unknown> {
  if (value instanceof Block) return value as Block<unknown>;
  throw invalid(name, value, 'a block, from tread.block()');
}
