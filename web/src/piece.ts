import { PieceCalls } from './generated/calls.js';
import type { Position } from './generated/types.js';
import { fallible } from './kinds.js';
import { invalid } from './runtime/error.js';
import type { Runtime } from './runtime/runtime.js';
import { struct } from './runtime/schema.js';

export interface MeshData {
  /** x, y and z of each vertex. */
  vertices: Float32Array;
  /** Three for each triangle. Without them, the vertices are taken in order. */
  indices?: Uint32Array | undefined;
  /** One for each triangle. */
  materials?: Uint8Array | undefined;
  /** Added to every vertex, so that far-off meshes keep their precision. */
  origin?: Position;
  /** For error messages. */
  name?: string | undefined;
}

/** A grid of heights centred on the piece's origin. Columns run east and rows run south. */
export interface HeightfieldData {
  columns: number;
  rows: number;
  /** Row by row. */
  heights: Float32Array;
  /** m; 1 by default. */
  cell_x?: number;
  cell_z?: number;
  /** One for each cell, row by row. */
  materials?: Uint8Array | undefined;
  name?: string | undefined;
}

type MeshDef = { origin: Position } & Record<
  'vertex_count' | 'triangle_count' | 'vertices' | 'indices' | 'materials',
  number
>;
type HeightfieldDef = Record<Exclude<keyof HeightfieldData, 'name'>, number>;
type ArrayClass = typeof Float32Array | typeof Uint32Array | typeof Uint8Array;

/** C trusts the counts, so an array's type and length are checked here. */
function lend(runtime: Runtime, name: string, array: unknown, type: ArrayClass, length: number) {
  if (array === undefined) return 0;
  if (array instanceof type && array.length === length) return runtime.heap.scratchCopy(array);
  throw invalid(name, array, `a ${type.name} of ${length}`);
}

function create(runtime: Runtime, form: 'mesh' | 'heightfield', makeDef: () => object): Piece {
  const signature = fallible(
    { name: form, role: 'in', type: struct(`${form}_def`) },
    { name: 'piece', role: 'outHandle', handle: 'piece' },
  );
  const work = () => runtime.invoke(`piece_create_${form}`, [makeDef()], signature) as Piece;
  return runtime.heap.scoped(work);
}

/** @internal */
export function createMesh(runtime: Runtime, mesh: MeshData): Piece {
  const vertexCount = Math.ceil(mesh.vertices.length / 3);
  const triangleCount = Math.ceil((mesh.indices?.length ?? vertexCount) / 3);
  return create(runtime, 'mesh', () => ({
    ...mesh,
    vertex_count: vertexCount,
    triangle_count: triangleCount,
    vertices: lend(runtime, 'vertices', mesh.vertices, Float32Array, 3 * vertexCount),
    indices: lend(runtime, 'indices', mesh.indices, Uint32Array, 3 * triangleCount),
    materials: lend(runtime, 'materials', mesh.materials, Uint8Array, triangleCount),
  }));
}

/** @internal */
export function createHeightfield(runtime: Runtime, field: HeightfieldData): Piece {
  const { columns, rows } = field;
  return create(runtime, 'heightfield', () => ({
    ...field,
    heights: lend(runtime, 'heights', field.heights, Float32Array, columns * rows),
    materials: lend(runtime, 'materials', field.materials, Uint8Array, (columns - 1) * (rows - 1)),
  }));
}

/** Cooked geometry, which any number of placements and worlds may share. */
export class Piece extends PieceCalls {
  /** A copy of its source triangles, for drawing; undefined for a heightfield. */
  getMesh(): (MeshData & { origin: Position }) | undefined {
    const def = this.#source('mesh') as MeshDef | undefined;
    if (!def) return undefined;
    const indices = this.#copy(def.indices, 12 * def.triangle_count);
    return {
      origin: def.origin,
      vertices: new Float32Array(
        this.runtime.heap.copy(def.vertices, 12 * def.vertex_count).buffer,
      ),
      indices: indices && new Uint32Array(indices.buffer),
      materials: this.#copy(def.materials, def.triangle_count),
    };
  }

  /** A copy of its heights, for drawing; undefined for a mesh. */
  getHeightfield(): (HeightfieldData & { cell_x: number; cell_z: number }) | undefined {
    const def = this.#source('heightfield') as HeightfieldDef | undefined;
    if (!def) return undefined;
    const { columns, rows, cell_x, cell_z } = def;
    const heights = new Float32Array(
      this.runtime.heap.copy(def.heights, 4 * columns * rows).buffer,
    );
    const materials = this.#copy(def.materials, (columns - 1) * (rows - 1));
    return { columns, rows, cell_x, cell_z, heights, materials };
  }

  #source(form: 'mesh' | 'heightfield'): unknown {
    const { heap, codec } = this.runtime;
    const type = struct(`${form}_def`);
    return heap.scoped(() => {
      const def = heap.scratch(codec.size(type));
      const isOfForm = heap.call(`tread_piece_get_${form}`, this.address, def, codec.size(type));
      return isOfForm ? codec.read(type, def) : undefined;
    });
  }

  #copy(address: number, size: number): Uint8Array<ArrayBuffer> | undefined {
    return address === 0 ? undefined : this.runtime.heap.copy(address, size);
  }
}
