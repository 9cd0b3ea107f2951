// Writes a tuning as YAML, in the form that docs/scenarios.md describes.
import type { Field } from './runtime/table.js';

const RADIANS_PER_DEGREE = Math.PI / 180;
const COMMENT_COLUMN = 36;
const DOUBLE_DIGITS = 17;

/** The shortest text that the reader turns back into the same value. */
function writeNumber(field: Field, value: number): string {
  const scale = field.is_angle ? RADIANS_PER_DEGREE : 1;
  if (field.type !== 'float') return String(value / scale);
  const rounded = (digits: number) => Number((value / scale).toPrecision(digits));
  let digits = 1;
  while (digits < DOUBLE_DIGITS && Math.fround(rounded(digits) * scale) !== Math.fround(value)) {
    digits++;
  }
  return String(rounded(digits));
}

/** A number, a word, or a list or vector of those. */
function writeFlat(field: Field, value: unknown): string {
  if (typeof value === 'number') return writeNumber(field, value);
  if (typeof value !== 'object' || value === null) return String(value);
  const parts = Array.isArray(value)
    ? value
    : ['x', 'y', 'z', 'w'].slice(0, field.width).map((axis): unknown => Reflect.get(value, axis));
  return `[${parts.map((part) => writeFlat(field, part)).join(', ')}]`;
}

function writeNested(fields: Field[], value: object, hasHelp: boolean): string[] {
  if (!Array.isArray(value)) return writeFields(fields, value, hasHelp).map((line) => `  ${line}`);
  // The first entry of a list has the comments for all.
  return value.flatMap((entry: object, index) =>
    writeFields(fields, entry, hasHelp && index === 0).map(
      (line, row) => (row === 0 ? '  - ' : '    ') + line,
    ),
  );
}

function writeFields(fields: Field[], holder: object, hasHelp: boolean): string[] {
  return fields.flatMap((field) => {
    const value: unknown = Reflect.get(holder, field.name);
    const nested = field.table ? writeNested(field.table.fields, value as object, hasHelp) : [];
    const key = `${field.name}${field.is_angle ? '_deg' : ''}:`;
    const line = nested.length > 0 ? key : `${key} ${writeFlat(field, value)}`;
    return [hasHelp ? `${line.padEnd(COMMENT_COLUMN)} # ${field.help}` : line, ...nested];
  });
}

/** @internal */
export function writeTuningFile(kind: string, fields: Field[], tuning: object): string {
  return [
    `# The tuning of a ${kind}. To use it, give its path as an entity's \`preset\`.`,
    'tread: 1',
    `type: ${kind}`,
    '',
    ...writeFields(fields, tuning, true),
    '',
  ].join('\n');
}
