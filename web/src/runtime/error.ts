import type { Status } from '../generated/types.js';

/** A call was refused, and changed nothing. */
export class TreadError extends Error {
  override readonly name = 'TreadError';

  constructor(
    readonly status: Status,
    message: string,
    /** The path of the field at fault, such as "axles[1].spring", or empty. */
    readonly field = '',
  ) {
    super(message);
  }
}

/** For a value that cannot be handed to C at all. */
export function invalid(field: string, value: unknown, wanted: string): TreadError {
  const isObject = typeof value === 'object' && value !== null;
  const kind = Array.isArray(value) ? `a list of ${value.length}` : 'an object';
  const shown = isObject ? kind : typeof value === 'string' ? `"${value}"` : String(value);
  return new TreadError('invalid', `${field} is ${shown}, but must be ${wanted}`, field);
}
