// Single values: checked on their way to C, which would silently wrap them, and converted back.
import { invalid } from './error.js';
import type { Scalar } from './schema.js';

type Raw = number | bigint;

interface ScalarCodec {
  toC(value: unknown, path: string): Raw;
  fromC(raw: Raw): number | bigint | boolean;
  load(view: DataView, address: number): Raw;
  store(view: DataView, address: number, raw: Raw): void;
}

function whole(value: unknown, path: string, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  throw invalid(path, value, `a whole number from ${min} to ${max}`);
}

function real(value: unknown, path: string): number {
  if (typeof value === 'number') return value;
  throw invalid(path, value, 'a number');
}

const narrow = {
  load: (view: DataView, address: number) => view.getInt32(address, true),
  store(view: DataView, address: number, raw: Raw) {
    view.setInt32(address, Number(raw), true);
  },
};

const wide = {
  load: (view: DataView, address: number) => view.getBigUint64(address, true),
  store(view: DataView, address: number, raw: Raw) {
    view.setBigUint64(address, BigInt(raw), true);
  },
};

const unsigned: ScalarCodec = {
  ...narrow,
  toC: (value, path) => whole(value, path, 0, 2 ** 32 - 1),
  fromC: (raw) => Number(raw) >>> 0,
};

const safeInteger: ScalarCodec = {
  ...wide,
  toC: (value, path) => BigInt(whole(value, path, 0, Number.MAX_SAFE_INTEGER)),
  fromC: Number,
};

export const SCALARS: Record<Scalar, ScalarCodec> = {
  u32: unsigned,
  address: unsigned,
  id: safeInteger,
  count: safeInteger,
  i32: {
    ...narrow,
    toC: (value, path) => whole(value, path, -(2 ** 31), 2 ** 31 - 1),
    fromC: Number,
  },
  bool: {
    ...narrow,
    toC(value, path) {
      if (typeof value === 'boolean') return Number(value);
      throw invalid(path, value, 'true or false');
    },
    fromC: Boolean,
  },
  u64: {
    ...wide,
    toC(value, path) {
      if (typeof value === 'bigint' && BigInt.asUintN(64, value) === value) return value;
      throw invalid(path, value, 'an unsigned bigint of 64 bits');
    },
    fromC: (raw) => BigInt.asUintN(64, BigInt(raw)),
  },
  f32: {
    toC: real,
    fromC: Number,
    load: (view, address) => view.getFloat32(address, true),
    store(view, address, raw) {
      view.setFloat32(address, Number(raw), true);
    },
  },
  f64: {
    toC: real,
    fromC: Number,
    load: (view, address) => view.getFloat64(address, true),
    store(view, address, raw) {
      view.setFloat64(address, Number(raw), true);
    },
  },
};

export function choiceIndex(names: readonly string[], value: unknown, path: string): number {
  const index = names.indexOf(value as string);
  if (index < 0) throw invalid(path, value, `one of ${names.join(', ')}`);
  return index;
}
