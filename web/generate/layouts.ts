// Lays structs out as wasm32 does: each member at a multiple of its own alignment.
import {
  scalar,
  sizeOf,
  struct,
  type Layout,
  type Scalar,
  type Schema,
  type ValueType,
} from '../src/runtime/schema.js';
import type { Declaration, Headers } from './headers.js';

const SCALAR_TYPES: Record<string, Scalar> = {
  bool: 'bool',
  _Bool: 'bool',
  tread_bool: 'bool',
  int32_t: 'i32',
  uint32_t: 'u32',
  size_t: 'u32',
  float: 'f32',
  double: 'f64',
  tread_id: 'id',
  uint64_t: 'count',
};

/** These use all 64 bits. Other 64-bit values count things, and fit a number. */
const BIGINT_NAMES = /(^|_)(hash|seed|user)$/;
const PRIVATE_MEMBERS = ['reserved', 'memory'];

/** The type of a member or a parameter, or undefined if it has no plain value. */
export function valueType(headers: Headers, cType: string, name: string): ValueType | undefined {
  const [, element, length] = /^(.+)\[(\d+)\]$/.exec(cType) ?? [];
  if (element === 'char') return { is: 'text', size: Number(length) };
  if (element === 'uint8_t') return { is: 'bytes', size: Number(length) };
  if (element !== undefined) {
    const of = valueType(headers, element, name);
    return of && { is: 'list', of, capacity: Number(length) };
  }
  if (cType === 'const char *') return { is: 'string' };
  if (cType === 'uint64_t' && BIGINT_NAMES.test(name)) return scalar('u64');
  if (SCALAR_TYPES[cType]) return scalar(SCALAR_TYPES[cType]);
  const own = cType.replace(/^tread_/, '');
  const names = headers.enums.get(own);
  if (names) return { is: 'choice', names };
  return headers.structs.some((each) => each.name === own) ? struct(own) : undefined;
}

const roundUp = (offset: number, alignment: number) => Math.ceil(offset / alignment) * alignment;

export function layOut(headers: Headers): Schema['layouts'] {
  const layouts: Schema['layouts'] = {};
  const alignments = new Map<string, number>();

  function alignmentOf(type: ValueType): number {
    if (type.is === 'list') return alignmentOf(type.of);
    if (type.is === 'struct') return alignments.get(type.name) ?? 1;
    return type.is === 'text' || type.is === 'bytes' ? 1 : sizeOf(layouts, type);
  }

  function add({ name, parts }: Declaration): void {
    const layout: Layout = { size: 0, growable: parts[0]?.name === 'size', members: [] };
    let widest = 1;
    for (const [index, part] of parts.entries()) {
      const pointer = part.cType.includes('*') ? scalar('address') : undefined;
      const type = valueType(headers, part.cType, part.name) ?? pointer;
      if (!type) throw new Error(`tread_${name}.${part.name} is of the unknown type ${part.cType}`);
      const offset = roundUp(layout.size, alignmentOf(type));
      const before = layout.members.at(-1);
      if (type.is === 'list' && before?.name.endsWith('_count')) type.countOffset = before.offset;
      const isPrivate = PRIVATE_MEMBERS.includes(part.name) || (layout.growable && index === 0);
      if (!isPrivate) layout.members.push({ name: part.name, offset, type });
      layout.size = offset + sizeOf(layouts, type);
      widest = Math.max(widest, alignmentOf(type));
    }
    layouts[name] = { ...layout, size: roundUp(layout.size, widest) };
    alignments.set(name, widest);
  }

  headers.structs.forEach(add);
  return layouts;
}
