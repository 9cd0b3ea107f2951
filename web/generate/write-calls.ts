// Writes a method for each C function: on the class of its first parameter, or else on Tread.
import type { Parameter, Signature } from '../src/runtime/schema.js';
import type { Declaration } from './headers.js';
import { isOutput, isState, type Api } from './signatures.js';
import { camelCase, comment, spell, typeName } from './spelling.js';

export interface Call extends Signature {
  declaration: Declaration;
}

/** The handles whose generated class has a subclass in src/, with the irregular functions. */
const EXTENDED = ['world', 'piece', 'snapshot'];

/** What the caller passes for a parameter, if anything. */
function argumentType(api: Api, parameter: Parameter): string | undefined {
  if (parameter.role === 'handle') return typeName(parameter.handle);
  if (parameter.role === 'bytes') return 'Uint8Array';
  if (parameter.role === 'wanted') return 'number';
  if (!('type' in parameter) || parameter.role.startsWith('out')) return undefined;
  const { role, type } = parameter;
  const name = spell(api.headers, type);
  if (type.is !== 'struct') return role === 'inArray' ? `readonly ${name}[]` : name;
  if (role !== 'value' && isState(api, type.name)) return `Block<${name}>`;
  return role === 'inArray' ? `readonly Some<${name}>[]` : `Some<${name}>`;
}

function resultType(api: Api, { parameters, result }: Call): string {
  const output = parameters.find(isOutput);
  if (output && 'type' in output) {
    return spell(api.headers, output.type) + (output.role === 'outArray' ? '[]' : '');
  }
  if (output) return 'handle' in output ? typeName(output.handle) : 'Uint8Array<ArrayBuffer>';
  if (result.is === 'handle') return `${typeName(result.handle)} | undefined`;
  const mayBeNull = parameters.length > 0 ? ' | undefined' : '';
  if (result.is === 'table') return `Table${mayBeNull}`;
  if (result.is !== 'value') return 'void';
  return spell(api.headers, result.type) + (result.type.is === 'string' ? mayBeNull : '');
}

function ownerOf({ parameters: [first] }: Call): string | undefined {
  return first?.role === 'handle' ? first.handle : undefined;
}

function writeMethod(api: Api, call: Call): string {
  const { name } = call.declaration;
  const owner = ownerOf(call);
  const passed = call.parameters.slice(owner ? 1 : 0).filter((each) => argumentType(api, each));
  // Where C takes a pointer it may take NULL, and says so itself if it does not.
  const mayBeLeftOut = (each: Parameter) =>
    ['in', 'update', 'optionalString'].includes(each.role) &&
    !argumentType(api, each)?.startsWith('Block');
  const declared = passed.map((each, index) => {
    const type = argumentType(api, each) ?? '';
    if (passed.slice(index).every(mayBeLeftOut)) return `${camelCase(each.name)}?: ${type}`;
    return `${camelCase(each.name)}: ${type}${mayBeLeftOut(each) ? ' | undefined' : ''}`;
  });
  const values = [...(owner ? ['this'] : []), ...passed.map((each) => camelCase(each.name))];
  const method = camelCase(owner ? name.replace(new RegExp(`^${owner}_`), '') : name);
  const result = resultType(api, call);
  return (
    comment(`\`tread_${name}\`. ${call.declaration.comment}`.trim(), '  ') +
    `  ${method}(${declared.join(', ')}): ${result} {\n` +
    `    return this.runtime.invoke('${name}', [${values.join(', ')}]) as ${result};\n  }\n`
  );
}

export function writeCalls(api: Api, calls: Call[]): string {
  const { handles, structs, enums } = api.headers;
  const methodsOf = (owner: string | undefined) =>
    calls.flatMap((call) => (ownerOf(call) === owner ? writeMethod(api, call) : [])).join('\n');
  const plain = handles.filter((name) => !EXTENDED.includes(name));
  const body = [
    'export abstract class TreadCalls {\n  /** @internal */\n  abstract readonly runtime: Runtime;',
    `${methodsOf(undefined)}}`,
    ...handles.map((name) => {
      const className = typeName(name) + (plain.includes(name) ? '' : 'Calls');
      return `export class ${className} extends Handle {\n${methodsOf(name)}}`;
    }),
    '/** @internal */',
    `export const CLASSES = { ${plain.map((name) => `${name}: ${typeName(name)}`).join(', ')} };`,
  ].join('\n');
  const used = ['id', ...structs.map(({ name }) => name), ...enums.keys()]
    .map(typeName)
    .filter((name) => name !== 'Table' && new RegExp(`(: |<|readonly )${name}\\b`).test(body));
  return [
    ...EXTENDED.map((name) => `import type { ${typeName(name)} } from '../${name}.js';`),
    "import type { Block, Some } from '../runtime/block.js';",
    "import { Handle } from '../runtime/handle.js';",
    "import type { Runtime } from '../runtime/runtime.js';",
    "import type { Table } from '../runtime/table.js';",
    `import type { ${used.join(', ')} } from './types.js';`,
    `${body}\n`,
  ].join('\n');
}
