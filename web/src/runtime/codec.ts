import { invalid, TreadError } from './error.js';
import type { Heap } from './heap.js';
import { choiceIndex, SCALARS } from './scalars.js';
import { layoutOf, sizeOf, type Schema, type ValueType } from './schema.js';

type List = Extract<ValueType, { is: 'list' }>;

const encoder = new TextEncoder();

/** C would silently end a string at its first zero. */
function wholeInC(value: unknown, path: string): string {
  if (typeof value === 'string' && !value.includes('\0')) return value;
  throw invalid(path, value, typeof value === 'string' ? 'free of U+0000' : 'a string');
}

/** Copies plain values to and from C's memory, by their layouts. */
export class Codec {
  constructor(
    readonly heap: Heap,
    readonly layouts: Schema['layouts'],
  ) {}

  size(type: ValueType): number {
    return sizeOf(this.layouts, type);
  }

  /** Gives zeroed memory the defaults of the struct's `_init` function, if it has one. */
  initialise(type: ValueType, address: number): void {
    if (type.is === 'struct' && this.heap.has(`tread_${type.name}_init`)) {
      this.heap.call(`tread_${type.name}_init`, address, this.size(type));
    }
  }

  /** Scratch memory that holds the defaults, with `value` written over them. */
  scratch(type: ValueType, value: unknown, path: string): number {
    const address = this.heap.scratch(this.size(type));
    this.initialise(type, address);
    this.write(type, address, value, path);
    return address;
  }

  scratchArray(type: ValueType, values: readonly unknown[], path: string): number {
    const stride = this.size(type);
    const address = this.heap.scratch(stride * values.length);
    for (const [index, value] of values.entries()) {
      this.initialise(type, address + index * stride);
      this.write(type, address + index * stride, value, `${path}[${index}]`);
    }
    return address;
  }

  /** `holder` is the struct around it, where a list keeps its count. */
  read(type: ValueType, address: number, holder = 0): unknown {
    const { heap } = this;
    switch (type.is) {
      case 'scalar':
        return SCALARS[type.name].fromC(SCALARS[type.name].load(heap.view, address));
      case 'choice':
        return type.names[heap.u32(address)];
      case 'string':
        return heap.u32(address) === 0 ? undefined : heap.string(heap.u32(address));
      case 'text':
        return heap.string(address);
      case 'bytes':
        return heap.copy(address, type.size);
      case 'struct':
        return this.#readStruct(type.name, address);
      case 'list': {
        const { countOffset, capacity } = type;
        const count = countOffset === undefined ? capacity : heap.u32(holder + countOffset);
        return this.readArray(type.of, address, count);
      }
    }
  }

  readArray(type: ValueType, address: number, count: number, stride = this.size(type)): unknown[] {
    return Array.from({ length: count }, (_, index) => this.read(type, address + index * stride));
  }

  /** A struct's members that `value` leaves out keep what they hold. */
  write(type: ValueType, address: number, value: unknown, path: string, holder = 0): void {
    const { heap } = this;
    switch (type.is) {
      case 'scalar':
        SCALARS[type.name].store(heap.view, address, SCALARS[type.name].toC(value, path));
        break;
      case 'choice':
        heap.view.setUint32(address, choiceIndex(type.names, value, path), true);
        break;
      case 'string': {
        const text = heap.scratchString(wholeInC(value, path));
        heap.view.setUint32(address, text, true);
        break;
      }
      case 'text':
        this.#writeText(type.size, address, value, path);
        break;
      case 'bytes':
        if (!(value instanceof Uint8Array) || value.length !== type.size) {
          throw invalid(path, value, `a Uint8Array of ${type.size}`);
        }
        heap.bytes.set(value, address);
        break;
      case 'struct':
        this.#writeStruct(type.name, address, value, path);
        break;
      case 'list':
        this.#writeList(type, address, value, path, holder);
    }
  }

  #readStruct(name: string, address: number): Record<string, unknown> {
    const value: Record<string, unknown> = {};
    for (const member of layoutOf(this.layouts, name).members) {
      value[member.name] = this.read(member.type, address + member.offset, address);
    }
    return value;
  }

  #writeText(size: number, address: number, value: unknown, path: string): void {
    const bytes = encoder.encode(wholeInC(value, path));
    if (bytes.length >= size) {
      throw invalid(path, value, `a string of at most ${size - 1} bytes`);
    }
    this.heap.bytes.fill(0, address, address + size).set(bytes, address);
  }

  #writeStruct(name: string, address: number, value: unknown, path: string): void {
    const { members, growable, size } = layoutOf(this.layouts, name);
    const names = () => members.map((member) => member.name).join(', ');
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw invalid(path, value, `an object with ${names()}`);
    }
    if (growable) this.heap.view.setUint32(address, size, true);
    for (const [key, entry] of Object.entries(value)) {
      const member = members.find((each) => each.name === key);
      const field = `${path}.${key}`;
      if (!member) {
        throw new TreadError('invalid', `${field} is unknown; there are ${names()}`, field);
      }
      if (entry !== undefined) {
        this.write(member.type, address + member.offset, entry, field, address);
      }
    }
  }

  #writeList(type: List, address: number, value: unknown, path: string, holder: number): void {
    if (!Array.isArray(value) || value.length > type.capacity) {
      throw invalid(path, value, `a list of at most ${type.capacity}`);
    }
    if (type.countOffset !== undefined) {
      this.heap.view.setUint32(holder + type.countOffset, value.length, true);
    }
    const stride = this.size(type.of);
    for (const [index, entry] of value.entries()) {
      this.write(type.of, address + index * stride, entry, `${path}[${index}]`);
    }
  }
}
