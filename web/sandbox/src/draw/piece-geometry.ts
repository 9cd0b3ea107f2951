// The triangles of a piece, coloured by their materials.
import { BufferAttribute, BufferGeometry, MathUtils, PlaneGeometry, Vector3 } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { PLACEMENT_MATERIAL, type Piece } from 'tread';
import type { Look } from './palette.js';

/** Faces that meet at less than this (rad) are shaded as one curve. */
const CREASE = 0.35;

interface Shape {
  geometry: BufferGeometry;
  origin: Vector3;
  /** Of the faces that share a vertex, whose looks are averaged. */
  materialsAt: (vertex: number) => (number | undefined)[];
}

function meshShape(piece: Piece): Shape | undefined {
  const mesh = piece.getMesh();
  if (!mesh) return undefined;
  const source = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(mesh.vertices, 3),
  );
  if (mesh.indices) source.setIndex(new BufferAttribute(mesh.indices, 1));
  return {
    geometry: toCreasedNormals(source, CREASE),
    origin: new Vector3().copy(mesh.origin),
    materialsAt: (vertex) => [mesh.materials?.[Math.floor(vertex / 3)]],
  };
}

function heightfieldShape(piece: Piece): Shape {
  const field = piece.getHeightfield();
  if (!field) throw new Error('a piece is neither a mesh nor a heightfield');
  const { columns, rows, cell_x, cell_z, heights, materials } = field;
  // A plane's cells are cut from north-east to south-west, so its mirror image is used.
  const geometry = new PlaneGeometry(1, 1, columns - 1, rows - 1);
  const positions = geometry.getAttribute('position');
  const columnOf = (vertex: number) => columns - 1 - (vertex % columns);
  const rowOf = (vertex: number) => Math.floor(vertex / columns);
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const [column, row] = [columnOf(vertex), rowOf(vertex)];
    const height = heights[row * columns + column] ?? 0;
    const [x, z] = [(column - (columns - 1) / 2) * cell_x, (row - (rows - 1) / 2) * cell_z];
    positions.setXYZ(vertex, x, height, z);
  }
  geometry.index?.array.reverse();
  geometry.computeVertexNormals();
  const materialsAt = (vertex: number) =>
    [0, 1, 2, 3].map((corner) => {
      const row = MathUtils.clamp(rowOf(vertex) - (corner >> 1), 0, rows - 2);
      const column = MathUtils.clamp(columnOf(vertex) - (corner & 1), 0, columns - 2);
      return materials?.[row * (columns - 1) + column];
    });
  return { geometry, origin: new Vector3(), materialsAt };
}

/** `origin` is where the geometry's own zero lies in the piece's frame. */
export function pieceGeometry(
  piece: Piece,
  ownMaterial: number,
  lookAt: (material: number) => Look,
): { geometry: BufferGeometry; origin: Vector3 } {
  const { geometry, origin, materialsAt } = meshShape(piece) ?? heightfieldShape(piece);
  const { count } = geometry.getAttribute('position');
  const colours = new BufferAttribute(new Float32Array(3 * count), 3);
  const finishes = new BufferAttribute(new Float32Array(2 * count), 2);
  const looks: Look[] = [];
  for (let vertex = 0; vertex < count; vertex++) {
    const around = materialsAt(vertex).map((named = PLACEMENT_MATERIAL) => {
      const material = named === PLACEMENT_MATERIAL ? ownMaterial : named;
      return (looks[material] ??= lookAt(material));
    });
    const mean = (of: (look: Look) => number) =>
      around.reduce((sum, look) => sum + of(look), 0) / around.length;
    colours.setXYZ(
      vertex,
      mean(({ colour }) => colour.r),
      mean(({ colour }) => colour.g),
      mean(({ colour }) => colour.b),
    );
    finishes.setXY(
      vertex,
      mean((look) => look.roughness),
      mean((look) => look.built),
    );
  }
  geometry.setAttribute('color', colours).setAttribute('finish', finishes);
  return { geometry, origin };
}
