// How C's names, types and comments are written in TypeScript.
import type { Scalar, ValueType } from '../src/runtime/schema.js';
import type { Headers } from './headers.js';

const SCALAR_NAMES: Partial<Record<Scalar, string>> = { bool: 'boolean', u64: 'bigint', id: 'Id' };

/** These would hide a global of JavaScript's, or a class of the package's. */
const RENAMED: Record<string, string> = { file: 'SavedFile', event: 'WorldEvent', map: 'WorldMap' };

export function camelCase(name: string): string {
  return name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function typeName(name: string): string {
  return RENAMED[name] ?? camelCase(`_${name}`);
}

export function union(names: readonly string[]): string {
  return names.map((name) => JSON.stringify(name)).join(' | ');
}

export function spell(headers: Headers, type: ValueType): string {
  switch (type.is) {
    case 'scalar':
      return SCALAR_NAMES[type.name] ?? 'number';
    case 'choice': {
      const named = [...headers.enums].find(([, names]) => names === type.names);
      return named ? typeName(named[0]) : union(type.names);
    }
    case 'string':
    case 'text':
      return 'string';
    case 'bytes':
      return 'Uint8Array<ArrayBuffer>';
    case 'struct':
      return typeName(type.name);
    case 'list':
      return `Array<${spell(headers, type.of)}>`;
  }
}

export function comment(text: string, indent = ''): string {
  return text === '' ? '' : `${indent}/** ${text.replaceAll('*/', '* /')} */\n`;
}
