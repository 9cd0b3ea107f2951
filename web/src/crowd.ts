import type { Id, Inputs, Tunings } from './generated/types.js';
import { kindIndex, structOfKind } from './kinds.js';
import type { Handle } from './runtime/handle.js';
import { SCALARS } from './runtime/scalars.js';
import { layoutOf, struct, type Member } from './runtime/schema.js';
import type { World } from './world.js';

/** An array for each field of a kind's input. A boolean is 0 or 1, and a choice is its index. */
export type InputColumns<K> = K extends keyof Inputs
  ? { readonly [Field in keyof Inputs[K]]: Float32Array }
  : never;

interface Column {
  values: Float32Array;
  /** In words from the start of the struct. */
  word: number;
  isFloat: boolean;
}

/** Many entities of one kind, moved across in one call each way, with no object for each. */
export class Crowd<K extends keyof Tunings> {
  /** x, y and z of each entity, as of the last `readPoses`. */
  readonly positions: Float64Array;
  /** x, y, z and w of each. */
  readonly rotations: Float32Array;
  /** Write to these, and then call `sendInputs`. They start as zeros. */
  readonly inputs: InputColumns<K>;
  readonly #world: World;
  readonly #ids: Handle;
  readonly #columns: Column[] = [];

  /** @internal */
  constructor(
    world: World,
    readonly kind: K,
    readonly ids: readonly Id[],
  ) {
    const { runtime } = world;
    const raws = BigUint64Array.from(ids, (id) => BigInt(SCALARS.id.toC(id, 'ids')));
    this.#world = world;
    this.#ids = runtime.adopt('block', runtime.heap.allocate(raws.byteLength));
    runtime.heap.bytes.set(new Uint8Array(raws.buffer), this.#ids.address);
    this.positions = new Float64Array(3 * ids.length);
    this.rotations = new Float32Array(4 * ids.length);
    const members = runtime.schema.layouts[`${kind}_input`]?.members ?? [];
    const columns = members.map((member) => [member.name, this.#addColumn(member)]);
    this.inputs = Object.fromEntries(columns) as InputColumns<K>;
  }

  /** Fills `positions` and `rotations` from the world. */
  readPoses(): void {
    const { runtime } = this.#world;
    const { heap } = runtime;
    const count = this.ids.length;
    const { size, members } = layoutOf(runtime.schema.layouts, 'pose');
    const rotationOffset = members.find(({ name }) => name === 'rotation')?.offset ?? 0;
    heap.scoped(() => {
      const poses = heap.scratch(count * runtime.codec.size(struct('pose')));
      runtime.attempt('entities_get_poses', this.#world.address, this.#ids.address, count, poses);
      const { view } = heap;
      for (let i = 0, pose = poses; i < count; i++, pose += size) {
        for (let axis = 0; axis < 3; axis++) {
          this.positions[3 * i + axis] = view.getFloat64(pose + 8 * axis, true);
        }
        for (let axis = 0; axis < 4; axis++) {
          this.rotations[4 * i + axis] = view.getFloat32(pose + rotationOffset + 4 * axis, true);
        }
      }
    });
  }

  /** Sets every entity's input from `inputs`, or none if one is out of range. */
  sendInputs(): void {
    const { runtime } = this.#world;
    const count = this.ids.length;
    const size = runtime.codec.size(structOfKind(this.kind, 'input'));
    const stride = size / 4;
    const words = new Int32Array(count * stride);
    const floats = new Float32Array(words.buffer);
    for (let i = 0; i < count; i++) words[i * stride] = size;
    for (const { values, word, isFloat } of this.#columns) {
      const target = isFloat ? floats : words;
      values.forEach((value, i) => (target[i * stride + word] = value));
    }
    runtime.heap.scoped(() => {
      const entities = [this.#world.address, kindIndex(this.kind), this.#ids.address];
      const inputs = runtime.heap.scratchCopy(words);
      runtime.attempt('entities_set_inputs', ...entities, inputs, count, size);
    });
  }

  #addColumn({ offset, type }: Member): Float32Array {
    const values = new Float32Array(this.ids.length);
    const isFloat = type.is === 'scalar' && type.name === 'f32';
    this.#columns.push({ values, word: offset / 4, isFloat });
    return values;
  }
}
