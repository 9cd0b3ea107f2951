import {
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Position } from 'tread';
import { shadowed, shared } from '../draw/objects.js';

const HEMP = shared(new MeshStandardMaterial({ color: '#d8b27a', roughness: 1 }));
/** m */
const RADIUS = 0.022;
const KNOT = 0.05;
const UP = new Vector3(0, 1, 0);

/** A rope or a tightrope, with a knot at each end. It is drawn between its last two ticks. */
export class Cord {
  readonly root = new Group();
  readonly #spans: Mesh[];
  readonly #knots: [Mesh, Mesh];
  #before: readonly Position[];
  #after: readonly Position[];

  constructor(points: readonly Position[]) {
    const span = new CylinderGeometry(RADIUS, RADIUS, 1, 8).translate(0, 0.5, 0);
    const knot = new SphereGeometry(KNOT, 12, 8);
    this.#spans = points.slice(1).map(() => new Mesh(span, HEMP));
    this.#knots = [new Mesh(knot, HEMP), new Mesh(knot, HEMP)];
    this.#before = this.#after = points;
    shadowed(this.root.add(...this.#spans, ...this.#knots));
  }

  /** `follows` says whether this is the tick after the last. */
  advance(points: readonly Position[], follows: boolean): void {
    this.#before = follows && this.#after.length > 0 ? this.#after : points;
    this.#after = points;
  }

  draw(share: number): void {
    const points = this.#after.map((point, index) =>
      new Vector3().copy(this.#before[index] ?? point).lerp(point, share),
    );
    this.root.visible = points.length > 0;
    for (const [index, span] of this.#spans.entries()) {
      const [from, to] = [points[index], points[index + 1]];
      if (!from || !to) return;
      span.position.copy(from);
      span.scale.y = Math.max(from.distanceTo(to), RADIUS);
      span.quaternion.setFromUnitVectors(UP, to.clone().sub(from).normalize());
      if (index === 0) this.#knots[0].position.copy(from);
      this.#knots[1].position.copy(to);
    }
  }
}
