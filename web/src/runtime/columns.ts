// An array of C structs, turned into one typed array for each field, and back.
import type { Heap } from './heap.js';
import { SCALARS } from './scalars.js';
import { layoutOf, type Scalar, type Schema, type ValueType } from './schema.js';

/**
 * An array for each field. A boolean is 0 or 1, a choice is its index in `CHOICES`, and a position
 * takes three places for each entity.
 */
export type Columns<T> = { readonly [Field in keyof T]: Float64Array };

/** One number of each struct, and where it lies in its field's array. */
interface Strand {
  field: string;
  scalar: Scalar;
  offset: number;
  values: Float64Array;
  first: number;
  width: number;
}

const WORD = 2 ** 32;

/** Copies one strand out of memory. Each type has its own loop, which keeps it free of calls. */
function gather(view: DataView, strand: Strand, structs: number, size: number): void {
  const { scalar, values, first, width } = strand;
  const { length } = values;
  let at = structs + strand.offset;
  if (scalar === 'f32') {
    for (let i = first; i < length; i += width, at += size) values[i] = view.getFloat32(at, true);
  } else if (scalar === 'f64') {
    for (let i = first; i < length; i += width, at += size) values[i] = view.getFloat64(at, true);
  } else if (scalar === 'i32') {
    for (let i = first; i < length; i += width, at += size) values[i] = view.getInt32(at, true);
  } else {
    const high = scalar === 'id' ? WORD : 0;
    for (let i = first; i < length; i += width, at += size) {
      values[i] = view.getUint32(at, true) + (high && high * view.getUint32(at + 4, true));
    }
  }
}

/** Copies one strand into memory. Floats need no check here, so they have a loop free of calls. */
function scatter(
  view: DataView,
  strand: Strand,
  structs: number,
  size: number,
  path: string,
): void {
  const { field, scalar, values, first, width } = strand;
  const { length } = values;
  let at = structs + strand.offset;
  if (scalar === 'f32') {
    for (let i = first; i < length; i += width, at += size) {
      view.setFloat32(at, values[i] ?? 0, true);
    }
    return;
  }
  const codec = SCALARS[scalar];
  const name = `${path}.${field}`;
  for (let i = first; i < length; i += width, at += size) {
    codec.store(view, at, codec.toC(values[i], name));
  }
}

type Leaf = Pick<Strand, 'scalar' | 'offset'>;

function leavesOf(layouts: Schema['layouts'], type: ValueType, offset: number): Leaf[] {
  if (type.is === 'struct') {
    const { members } = layoutOf(layouts, type.name);
    return members.flatMap((each) => leavesOf(layouts, each.type, offset + each.offset));
  }
  return [{ scalar: type.is === 'scalar' && type.name !== 'bool' ? type.name : 'u32', offset }];
}

/** The columns of `length` structs of one type, whose fields are all made of numbers. */
export class ColumnSet<T> {
  readonly columns: Columns<T>;
  /** Of one struct. */
  readonly size: number;
  readonly #isGrowable: boolean;
  readonly #strands: Strand[] = [];

  constructor(
    layouts: Schema['layouts'],
    name: string,
    readonly length: number,
  ) {
    const { size, growable, members } = layoutOf(layouts, name);
    this.size = size;
    this.#isGrowable = growable;
    const columns = members.map(({ name: field, type, offset }) => {
      const leaves = leavesOf(layouts, type, offset);
      const width = leaves.length;
      const values = new Float64Array(width * length);
      this.#strands.push(
        ...leaves.map((leaf, first) => ({ ...leaf, field, values, first, width })),
      );
      return [field, values];
    });
    this.columns = Object.fromEntries(columns) as Columns<T>;
  }

  /** Fills the columns from the structs that `fill` writes to scratch memory. */
  read(heap: Heap, fill: (structs: number) => void): void {
    heap.scoped(() => {
      const { size, length } = this;
      const structs = heap.scratch(length * size);
      fill(structs);
      for (const strand of this.#strands) gather(heap.view, strand, structs, size);
    });
  }

  /** Gives `use` the columns as structs in scratch memory. `path` names them in an error. */
  send(heap: Heap, path: string, use: (structs: number) => void): void {
    heap.scoped(() => {
      const { size, length } = this;
      const structs = heap.scratch(length * size);
      const { view } = heap;
      for (let i = 0; this.#isGrowable && i < length; i++) {
        view.setUint32(structs + i * size, size, true);
      }
      for (const strand of this.#strands) scatter(view, strand, structs, size, path);
      use(structs);
    });
  }
}
