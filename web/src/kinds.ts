// The C calls that take any kind's tuning or input as `void *` get their signature from the kind.
import { KINDS, SCHEMA } from './generated/schema.js';
import { choiceIndex } from './runtime/scalars.js';
import {
  scalar,
  sizeOf,
  struct,
  type Parameter,
  type Signature,
  type ValueType,
} from './runtime/schema.js';

export const WORLD: Parameter = { name: 'world', role: 'handle', handle: 'world' };
export const ID: Parameter = { name: 'id', role: 'value', type: scalar('id') };
export const NEW_ID: Parameter = { name: 'id', role: 'out', type: scalar('id') };
export const KIND: Parameter = {
  name: 'kind',
  role: 'value',
  type: { is: 'choice', names: KINDS },
};

export const kindIndex = (kind: string): number => choiceIndex(KINDS, kind, 'kind');

export function structOfKind(kind: string, part: 'tuning' | 'input'): ValueType {
  const kinds = KINDS.filter((each) => `${each}_${part}` in SCHEMA.layouts);
  choiceIndex(kinds, kind, 'kind');
  return struct(`${kind}_${part}`);
}

export function given(kind: string, part: 'tuning' | 'input'): Parameter {
  return { name: part, role: 'in', type: structOfKind(kind, part) };
}

/** The struct to fill, and its size. */
export function filled(kind: string, part: 'tuning' | 'input'): Parameter[] {
  const type = structOfKind(kind, part);
  return [
    { name: part, role: 'out', type },
    { name: 'size', role: 'constant', value: sizeOf(SCHEMA.layouts, type) },
  ];
}

/** A function with these parameters, and then an error. */
export function fallible(...parameters: Parameter[]): Signature {
  return {
    parameters: [...parameters, { name: 'error', role: 'error' }],
    result: { is: 'status' },
  };
}
