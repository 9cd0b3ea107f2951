// Writes the interface of every struct and the union of every enum.
import { layoutOf, type Member } from '../src/runtime/schema.js';
import type { Declaration } from './headers.js';
import { isState, type Api } from './signatures.js';
import { comment, spell, typeName, union } from './spelling.js';
import type { Tables } from './tables.js';

/** The runtime deals with these, and gives something else in their place. */
const HIDDEN = ['error', 'allocator', 'buffer', 'field', 'table', 'mesh_def', 'heightfield_def'];

function writeMember(api: Api, tables: Tables, holder: Declaration, member: Member): string {
  const field = tables.fields.get(`${holder.name}.${member.name}`);
  const own = holder.parts.find((part) => part.name === member.name)?.comment ?? '';
  const help = field ? field.help + (field.unit && ` (${field.unit})`) : own;
  return `${comment(help, '  ')}  ${member.name}: ${spell(api.headers, member.type)};\n`;
}

function writeStruct(api: Api, tables: Tables, struct: Declaration): string {
  const members = layoutOf(api.layouts, struct.name)
    .members.filter(({ type }) => type.is !== 'scalar' || type.name !== 'address')
    .map((member) => writeMember(api, tables, struct, member));
  const head = `${comment(struct.comment)}export interface ${typeName(struct.name)}`;
  return `${head} {\n${members.join('')}}\n`;
}

function writeMap(name: string, help: string, entries: [string, string][]): string {
  const rows = entries.map(([key, type]) => `  ${key}: ${type};\n`);
  return `${comment(help)}export interface ${name} {\n${rows.join('')}}\n`;
}

export function writeTypes(api: Api, tables: Tables): string {
  const { enums, constants } = api.headers;
  const { kinds } = tables;
  const structs = api.headers.structs.filter(({ name }) => !HIDDEN.includes(name));
  const states = structs.filter(({ name }) => isState(api, name));
  return [
    comment('Names an entity or a tuning in one world. 0 names nothing.'),
    'export type Id = number;\n',
    ...[...constants].map(([name, value]) => `export const ${name} = ${value};\n`).sort(),
    ...[...enums].map(([name, names]) => `export type ${typeName(name)} = ${union(names)};\n`),
    comment('The values of each enum, in the order of their indices.'),
    `export const CHOICES = ${JSON.stringify(Object.fromEntries(enums))} as const;\n`,
    ...structs.map((struct) => writeStruct(api, tables, struct)),
    writeMap(
      'Tunings',
      'The tuning of each kind.',
      kinds.map(({ name }) => [name, typeName(`${name}_tuning`)]),
    ),
    writeMap(
      'Inputs',
      'The input of each kind that takes one.',
      kinds.filter((kind) => kind.hasInput).map(({ name }) => [name, typeName(`${name}_input`)]),
    ),
    writeMap(
      'Presets',
      'The presets of each kind.',
      kinds.map(({ name, presets }) => [name, union(presets)]),
    ),
    writeMap(
      'States',
      'The structs that are kept in blocks.',
      states.map(({ name }) => [name, typeName(name)]),
    ),
  ].join('');
}
