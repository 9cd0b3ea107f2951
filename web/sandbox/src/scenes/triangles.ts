// Gathers the triangles of a three.js model as one mesh, with every transform applied.
import { Box3, InstancedMesh, Matrix4, Mesh, Vector3, type Object3D } from 'three';
import type { MeshData } from 'tread';

function transformsOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, index) => {
    const instance = new Matrix4();
    mesh.getMatrixAt(index, instance);
    return instance.premultiply(mesh.matrixWorld);
  });
}

export function trianglesOf(model: Object3D): MeshData {
  model.updateMatrixWorld(true);
  const origin = new Box3().setFromObject(model).getCenter(new Vector3());
  const vertices: number[] = [];
  const indices: number[] = [];
  const vertex = new Vector3();

  function add(mesh: Mesh, transform: Matrix4): void {
    const { index, attributes } = mesh.geometry;
    const first = vertices.length / 3;
    const count = attributes.position?.count ?? 0;
    for (let i = 0; i < count; i++) {
      mesh.getVertexPosition(i, vertex).applyMatrix4(transform).sub(origin);
      vertices.push(vertex.x, vertex.y, vertex.z);
    }
    const corners = 3 * Math.floor((index?.count ?? count) / 3);
    for (let i = 0; i < corners; i++) {
      const own = index?.getX(i) ?? i;
      if (own >= count) throw new Error(`"${mesh.name}" uses vertex ${own}, but has ${count}`);
      indices.push(first + own);
    }
  }

  model.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    for (const transform of transformsOf(node as Mesh)) add(node as Mesh, transform);
  });
  if (indices.length === 0) throw new Error('it has no triangles');
  return {
    vertices: Float32Array.from(vertices),
    indices: Uint32Array.from(indices),
    origin: { x: origin.x, y: origin.y, z: origin.z },
  };
}

/** Where its detail is: the middle of its bounds may be an empty field. */
export function medianOf({ vertices, origin = new Vector3() }: MeshData): Vector3 {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const values = vertices.filter((_, index) => index % 3 === axis).sort();
    return ((values[(values.length - 1) >> 1] ?? 0) + (values[values.length >> 1] ?? 0)) / 2;
  });
  return new Vector3(x, y, z).add(origin);
}
