// Field tables, copied out of C as plain data.
import type { Codec } from './codec.js';
import { scalar, struct } from './schema.js';

export interface Field {
  name: string;
  /** Empty for a plain number. */
  unit: string;
  help: string;
  type: 'bool' | 'int' | 'uint' | 'uint64' | 'float' | 'double' | 'choice' | 'text' | 'struct';
  /** Radians here. Text files give degrees, under its name with "_deg" added. */
  is_angle: boolean;
  /** Numbers in one element: 3 for a vector, 4 for a rotation, else 1. */
  width: number;
  /** The most elements in a list; 0 for a field that is not a list. */
  capacity: number;
  min_count: number;
  min: number;
  max: number;
  /** The default of each number. */
  initial: number[];
  choices: string[];
  /** The fields of a struct. */
  table: Table | undefined;
  /** Where it lies in the C struct, and where a list's count does. */
  offset: number;
  count_offset: number;
}

export interface Table {
  name: string;
  size: number;
  fields: Field[];
}

type CField = Omit<Field, 'is_angle' | 'choices' | 'table'> &
  Record<'flags' | 'choices' | 'table', number>;

const ANGLE_FLAG = 1;

function readChoices(codec: Codec, address: number): string[] {
  const names: string[] = [];
  const stride = codec.size(scalar('address'));
  for (let next = address; next !== 0 && codec.heap.u32(next) !== 0; next += stride) {
    names.push(codec.heap.string(codec.heap.u32(next)));
  }
  return names;
}

function readField(codec: Codec, address: number): Field {
  const { flags, choices, table, ...rest } = codec.read(struct('field'), address) as CField;
  return {
    ...rest,
    is_angle: (flags & ANGLE_FLAG) !== 0,
    initial: rest.initial.slice(0, rest.width),
    choices: readChoices(codec, choices),
    table: readTable(codec, table),
  };
}

export function readTable(codec: Codec, address: number): Table | undefined {
  if (address === 0) return undefined;
  const head = codec.read(struct('table'), address) as Table & { field_count: number };
  const fields = Array.from({ length: head.field_count }, (_, index) =>
    readField(codec, codec.heap.call('tread_table_field', address, index)),
  );
  return { name: head.name, size: head.size, fields };
}
