// How the C API is described to the runtime. The generator writes one of these from the headers.

/** `id` and `count` are 64 bits wide in C and numbers here; `u64` is a bigint. */
export type Scalar = 'bool' | 'i32' | 'u32' | 'f32' | 'f64' | 'id' | 'count' | 'u64' | 'address';

export type ValueType =
  | { is: 'scalar'; name: Scalar }
  | { is: 'choice'; names: readonly string[] }
  | { is: 'string' }
  | { is: 'text' | 'bytes'; size: number }
  | { is: 'struct'; name: string }
  /** A list without a count always holds `capacity` elements. */
  | { is: 'list'; of: ValueType; capacity: number; countOffset?: number };

export interface Member {
  name: string;
  offset: number;
  type: ValueType;
}

export interface Layout {
  size: number;
  /** Whether it starts with its own size. */
  growable: boolean;
  members: Member[];
}

/** What a parameter of a C function is for. */
export type Parameter = { name: string } & (
  | { role: 'value' | 'in' | 'update' | 'out' | 'inArray' | 'outArray'; type: ValueType }
  | { role: 'state' | 'stateArray' | 'optionalString'; type: ValueType }
  | { role: 'handle' | 'outHandle'; handle: string }
  | { role: 'constant'; value: number }
  /** `length` is that of the arrays or bytes before it; `wanted` is asked of the caller. */
  | { role: 'bytes' | 'outBytes' | 'length' | 'wanted' | 'error' }
);

export type Result =
  | { is: 'nothing' | 'status' | 'table' }
  | { is: 'value'; type: ValueType }
  | { is: 'handle'; handle: string };

export interface Signature {
  parameters: Parameter[];
  result: Result;
}

export interface Schema {
  layouts: Record<string, Layout>;
  functions: Record<string, Signature>;
  /** For each opaque type, the function that lets go of one. */
  releases: Record<string, string>;
}

const WIDE_SCALARS: readonly Scalar[] = ['f64', 'id', 'count', 'u64'];

export function layoutOf(layouts: Schema['layouts'], name: string): Layout {
  const layout = layouts[name];
  if (!layout) throw new TypeError(`there is no struct called "${name}"`);
  return layout;
}

export function sizeOf(layouts: Schema['layouts'], type: ValueType): number {
  switch (type.is) {
    case 'scalar':
      return WIDE_SCALARS.includes(type.name) ? 8 : 4;
    case 'choice':
    case 'string':
      return 4;
    case 'text':
    case 'bytes':
      return type.size;
    case 'struct':
      return layoutOf(layouts, type.name).size;
    case 'list':
      return type.capacity * sizeOf(layouts, type.of);
  }
}

export const struct = (name: string): ValueType => ({ is: 'struct', name });
export const scalar = (name: Scalar): ValueType => ({ is: 'scalar', name });
