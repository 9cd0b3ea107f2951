// Reads the declarations of the public headers from clang's syntax tree.
import { execFileSync } from 'node:child_process';

interface Node {
  kind: string;
  name?: string;
  text?: string;
  value?: string;
  completeDefinition?: boolean;
  type?: { qualType: string };
  inner?: Node[];
}

export interface Declaration {
  name: string;
  /** As C spells it; of a function, its result. */
  cType: string;
  comment: string;
  /** A struct's fields or a function's parameters. */
  parts: Declaration[];
}

/** Names are without their "tread_". */
export interface Headers {
  structs: Declaration[];
  functions: Declaration[];
  /** The names of each enum's values, in lower case and without their common prefix. */
  enums: Map<string, string[]>;
  /** The structs whose fields are hidden. */
  handles: string[];
  constants: Map<string, number>;
}

const PREFIX = 'tread_';
const OURS = /^(tread|arena)_/;
/** The guards of the headers whose code is not in the module. */
const LEFT_OUT = ['-DTREAD_SESSION_H', '-DTREAD_MESSAGE_H'];

function clang(source: string[], ...flags: string[]): string {
  const command = ['--target=wasm32-wasi', ...flags, '-x', 'c', ...source];
  return execFileSync('clang-19', command, { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

function children(node: Node, ...kinds: string[]): Node[] {
  return (node.inner ?? []).filter((child) => kinds.includes(child.kind));
}

function words(node: Node): string {
  return node.text ?? (node.inner ?? []).map(words).join('');
}

function declaration(node: Node): Declaration {
  const cType = node.type?.qualType ?? '';
  return {
    name: (node.name ?? '').replace(PREFIX, ''),
    cType: node.kind === 'FunctionDecl' ? cType.slice(0, cType.indexOf('(')).trim() : cType,
    comment: children(node, 'FullComment').map(words).join('').trim(),
    parts: children(node, 'FieldDecl', 'ParmVarDecl').map(declaration),
  };
}

function enumNames(node: Node): string[] {
  const values = children(node, 'EnumConstantDecl').filter(
    (each) => !/_MAX$|^ARENA_.*_COUNT$/.test(each.name ?? ''),
  );
  let names = values.map((each, index) => {
    const value = children(each, 'ConstantExpr')[0]?.value ?? index;
    if (Number(value) !== index) throw new Error(`${node.name ?? ''} must count up from 0`);
    return (each.name ?? '').toLowerCase().split('_');
  });
  while (names.every((parts) => parts.length > 1 && parts[0] === names[0]?.[0])) {
    names = names.map((parts) => parts.slice(1));
  }
  return names.map((parts) => parts.join('_'));
}

function readConstants(source: string[]): Map<string, number> {
  const numbers = /^#define (?:TREAD_|(?=ARENA_))(\w+) (0x[\da-f]+|[\d.e]+)[uf]?$/gm;
  const matches = [...clang(source, '-E', '-dM').matchAll(numbers)];
  return new Map(matches.map(([, name = '', value]) => [name, Number(value)]));
}

/** Reads the package's headers, or else the `whole` of another, such as Arena's. */
export function readHeaders(include: string, whole?: string): Headers {
  const source = [`-I${include}`, ...(whole ? [whole] : [...LEFT_OUT, `${include}/tread/tread.h`])];
  const dump = clang(source, '-fsyntax-only', '-fparse-all-comments', '-Xclang', '-ast-dump=json');
  const nodes = (JSON.parse(dump) as Node).inner?.filter((node) => OURS.test(node.name ?? ''));
  const all = (kind: string) => children({ kind: '', inner: nodes ?? [] }, kind);
  const structs = all('RecordDecl')
    .filter((node) => node.completeDefinition)
    .map(declaration);
  const declared = new Set(all('RecordDecl').map((node) => declaration(node).name));
  return {
    structs,
    functions: all('FunctionDecl').map(declaration),
    enums: new Map(all('EnumDecl').map((node) => [declaration(node).name, enumNames(node)])),
    handles: [...declared].filter((name) => !structs.some((each) => each.name === name)),
    constants: readConstants(source),
  };
}
