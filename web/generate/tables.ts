// Adds what only the field tables know: which members count a list, the names of choices, and help.
import { Codec } from '../src/runtime/codec.js';
import type { Heap } from '../src/runtime/heap.js';
import { layoutOf, type Schema, type ValueType } from '../src/runtime/schema.js';
import { readTable, type Field, type Table } from '../src/runtime/table.js';
import type { Headers } from './headers.js';

export interface Tables {
  /** By "struct.member". */
  fields: Map<string, Field>;
  /** The kinds that have a tuning. */
  kinds: { name: string; hasInput: boolean; presets: string[] }[];
}

function refined(type: ValueType, field: Field): ValueType {
  if (type.is === 'list' && field.capacity > 0) {
    return { ...type, of: refined(type.of, field), countOffset: field.count_offset };
  }
  return field.type === 'choice' && type.is === 'scalar'
    ? { is: 'choice', names: field.choices }
    : type;
}

function presetNames(heap: Heap, kind: number): string[] {
  const names: string[] = [];
  const next = () => heap.call('tread_kind_preset', kind, names.length);
  while (next() !== 0) names.push(heap.string(next()));
  return names;
}

/** Changes `layouts`, and fails if the compiler laid a struct out otherwise. */
export function applyTables(headers: Headers, layouts: Schema['layouts'], heap: Heap): Tables {
  const codec = new Codec(heap, layouts);
  const tables: Tables = { fields: new Map(), kinds: [] };

  function apply(name: string, table: Table | undefined): void {
    if (!table) return;
    const layout = layoutOf(layouts, name);
    if (layout.size !== table.size) throw new Error(`tread_${name} is not the size of its table`);
    for (const field of table.fields) {
      const member = layout.members.find((each) => each.offset === field.offset);
      if (!member) throw new Error(`tread_${name} has no member where its ${field.name} lies`);
      member.type = refined(member.type, field);
      tables.fields.set(`${name}.${member.name}`, field);
      if (field.capacity > 0) {
        layout.members = layout.members.filter((each) => each.offset !== field.count_offset);
      }
      const element = member.type.is === 'list' ? member.type.of : member.type;
      if (element.is === 'struct') apply(element.name, field.table);
    }
  }

  const tableFrom = (name: string, ...values: number[]) =>
    heap.has(name) ? readTable(codec, heap.call(name, ...values)) : undefined;

  for (const { name } of headers.structs) apply(name, tableFrom(`tread_${name}_table`));
  for (const [kind, name] of (headers.enums.get('kind') ?? []).entries()) {
    const tuning = tableFrom('tread_kind_tuning_table', kind);
    const input = tableFrom('tread_kind_input_table', kind);
    apply(`${name}_tuning`, tuning);
    apply(`${name}_input`, input);
    if (tuning) tables.kinds.push({ name, hasInput: !!input, presets: presetNames(heap, kind) });
  }
  return tables;
}
