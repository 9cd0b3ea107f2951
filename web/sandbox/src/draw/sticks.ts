import { BoxGeometry, Color, InstancedMesh, MeshBasicMaterial, Object3D } from 'three';
import { Vector3 } from 'three';
import type { Position, Vec3 } from 'tread';

const CAPACITY = 4096;
const UP = new Vector3(0, 1, 0);

/** Thick lines, drawn afresh for each frame. */
export class Sticks {
  readonly mesh = new InstancedMesh(
    new BoxGeometry().translate(0, 0.5, 0),
    new MeshBasicMaterial({ transparent: true, toneMapped: false, fog: false }),
    CAPACITY,
  );
  readonly #stick = new Object3D();
  readonly #way = new Vector3();
  readonly #colour = new Color();

  constructor(showsThrough = true) {
    this.mesh.material.depthTest = !showsThrough;
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 10;
    this.mesh.setColorAt(0, this.#colour);
  }

  /** Instances are floats, so they are placed about an `origin` near the camera. */
  clear(origin: Position): void {
    this.mesh.position.copy(origin);
    this.mesh.count = 0;
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
  }

  /** From a point along `scale` times a vector. */
  add(from: Position, vector: Vec3, scale: number, colour: string, width = 0.035): void {
    const length = this.#way.copy(vector).multiplyScalar(scale).length();
    if (length === 0 || this.mesh.count === CAPACITY) return;
    this.#stick.position.copy(from).sub(this.mesh.position);
    this.#stick.quaternion.setFromUnitVectors(UP, this.#way.divideScalar(length));
    this.#stick.scale.set(width, length, width);
    this.#stick.updateMatrix();
    this.mesh.setMatrixAt(this.mesh.count, this.#stick.matrix);
    this.mesh.setColorAt(this.mesh.count++, this.#colour.set(colour));
  }

  /** A pad where something touches, and its normal. */
  addContact(point: Position, normal: Vec3, colour = '#fff05a'): void {
    this.add(point, normal, 0.02, colour, 0.2);
    this.add(point, normal, 0.45, colour, 0.02);
  }
}
