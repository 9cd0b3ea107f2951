// Writes the layouts and types of what the sandbox's own module adds to the package's: the session
// and Arena.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SCHEMA } from '../src/generated/schema.js';
import { layoutOf } from '../src/runtime/schema.js';
import { readHeaders } from './headers.js';
import { layOut } from './layouts.js';
import { spell, typeName, union } from './spelling.js';

const path = (relative: string) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

const ENUMS = ['reason', 'client_state', 'verdict', 'arena_ride', 'arena_pickup_type'];
const OWN = /^(arena_(?!bot)|client_|session_stats$|message$)/;
/** The package's, which the others hold or the functions take. */
const BORROWED = ['position', 'event', 'difference'];

const headers = readHeaders(path('../include'), path('../apps/arena/arena.h'));
const all = layOut(headers);
const names = Object.keys(all).filter((name) => !(name in SCHEMA.layouts) && OWN.test(name));

function writeStruct(name: string): string {
  const rows = layoutOf(all, name).members.map(
    (member) => `  ${member.name}: ${spell(headers, member.type)};\n`,
  );
  return `export interface ${typeName(name)} {\n${rows.join('')}}`;
}

const layouts = Object.fromEntries(names.map((name) => [name, all[name]]));
const choices = Object.fromEntries(ENUMS.map((name) => [name, headers.enums.get(name)]));
const constants = [...headers.constants].filter(([name]) =>
  /^(ARENA_|NO_PLAYER|PLAYER_)/.test(name),
);
const lines = [
  '// Written by generate/arena.ts from the C headers. Do not edit.',
  `import type { Id, Layouts, ${BORROWED.map(typeName).join(', ')} } from 'tread';`,
  ...constants.map(([name, value]) => `export const ${name} = ${value};`),
  ...ENUMS.map((name) => `export type ${typeName(name)} = ${union(choices[name] ?? [])};`),
  `export const CHOICES = ${JSON.stringify(choices)} as const;`,
  ...names.map(writeStruct),
  'export interface Structs {',
  ...[...names, ...BORROWED].map((name) => `  ${name}: ${typeName(name)};`),
  '}',
  `export const LAYOUTS: Layouts = ${JSON.stringify(layouts)};\n`,
];
mkdirSync(path('sandbox/src/arena/generated'), { recursive: true });
writeFileSync(path('sandbox/src/arena/generated/types.ts'), lines.join('\n'));
