// Works out what each parameter of a C function is for, from the conventions of the headers.
import {
  sizeOf,
  type Parameter,
  type Result,
  type Schema,
  type Signature,
  type ValueType,
} from '../src/runtime/schema.js';
import type { Declaration, Headers } from './headers.js';
import { valueType } from './layouts.js';

export interface Api {
  headers: Headers;
  layouts: Schema['layouts'];
}

const OUTPUTS: Parameter['role'][] = ['update', 'out', 'outArray', 'outHandle', 'outBytes'];

export const isOutput = (parameter: Parameter): boolean => OUTPUTS.includes(parameter.role);

/** Whether C changes such a struct from call to call, so that it must stay in the module. */
export function isState({ headers }: Api, name: string): boolean {
  const comment = headers.structs.find((each) => each.name === name)?.comment ?? '';
  return /starts\s+as\s+zeros/.test(comment);
}

function handleName({ headers }: Api, cType: string): string | undefined {
  const name = /^(?:const )?tread_(\w+) \*\*?$/.exec(cType)?.[1];
  return headers.handles.find((each) => each === name);
}

/** A struct that holds the caller's arrays cannot be a plain value. */
function holdsArrays({ headers }: Api, type: ValueType): boolean {
  const parts = headers.structs.find((each) => type.is === 'struct' && each.name === type.name);
  return (parts?.parts ?? []).some((part) => /\b(float|uint\d+_t) \*/.test(part.cType));
}

function sizeParameter(api: Api, name: string, before: Parameter[]): Parameter | undefined {
  const last = before.at(-1);
  const inputs = before.filter(({ role }) => role === 'inArray' || role === 'stateArray');
  const sized = name === 'stride' ? inputs.at(-1) : last;
  if (name === 'count') return { name, role: inputs.length > 0 ? 'length' : 'wanted' };
  if (name === 'size' && last?.role === 'bytes') return { name, role: 'length' };
  if ((name !== 'size' && name !== 'stride') || !sized || !('type' in sized)) return undefined;
  return { name, role: 'constant', value: sizeOf(api.layouts, sized.type) };
}

function pointerParameter(api: Api, own: Declaration, all: Declaration[]): Parameter | undefined {
  const { name, cType } = own;
  const [, isConst, target = ''] = /^(const )?(\w+) \*$/.exec(cType) ?? [];
  const type = valueType(api.headers, target, name);
  if (!type || holdsArrays(api, type)) return undefined;
  const isPlural = name.endsWith('s') && !target.endsWith('s');
  if (isPlural && !all.some((each) => each.name === 'count' && each.cType === 'size_t')) {
    return undefined;
  }
  if (isConst) return { name, type, role: isPlural ? 'inArray' : 'in' };
  if (type.is === 'struct' && isState(api, type.name)) {
    return { name, type, role: isPlural ? 'stateArray' : 'state' };
  }
  const isGrowable = type.is === 'struct' && api.layouts[type.name]?.growable;
  const isUpdated = isGrowable && all[all.indexOf(own) + 1]?.name !== 'size';
  return { name, type, role: isPlural ? 'outArray' : isUpdated ? 'update' : 'out' };
}

function parameter(api: Api, holder: Declaration, before: Parameter[]): Parameter | undefined {
  const all = holder.parts;
  const own = all[before.length];
  if (!own) return undefined;
  const { name, cType } = own;
  const handle = handleName(api, cType);
  if (handle) return { name, handle, role: cType.endsWith('**') ? 'outHandle' : 'handle' };
  if (cType === 'tread_error *') return { name, role: 'error' };
  if (cType === 'tread_buffer *') return { name, role: 'outBytes' };
  if (cType === 'const tread_allocator *') return { name, role: 'constant', value: 0 };
  if (cType === 'const void *' && name === 'bytes') return { name, role: 'bytes' };
  if (cType === 'size_t') return sizeParameter(api, name, before);
  const type = valueType(api.headers, cType, name);
  if (type?.is === 'string' && holder.comment.includes(`\`${name}\` may be NULL`)) {
    return { name, type, role: 'optionalString' };
  }
  return type ? { name, type, role: 'value' } : pointerParameter(api, own, all);
}

function result(api: Api, { name, cType }: Declaration): Result | undefined {
  if (cType === 'void') return { is: 'nothing' };
  if (cType === 'tread_status') return { is: 'status' };
  if (cType === 'const tread_table *') return { is: 'table' };
  const handle = handleName(api, cType);
  if (handle) return { is: 'handle', handle };
  const type = valueType(api.headers, cType, name);
  return type && { is: 'value', type };
}

/** Undefined for a function that the conventions do not explain, which is wrapped by hand. */
export function signatureOf(api: Api, declaration: Declaration): Signature | undefined {
  const parameters: Parameter[] = [];
  while (parameters.length < declaration.parts.length) {
    const next = parameter(api, declaration, parameters);
    if (!next) return undefined;
    parameters.push(next);
  }
  const returned = result(api, declaration);
  if (!returned) return undefined;
  const returnsValue = returned.is !== 'nothing' && returned.is !== 'status';
  const results = parameters.filter(isOutput).length + Number(returnsValue);
  return results > 1 ? undefined : { parameters, result: returned };
}
