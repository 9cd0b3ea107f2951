import { Vector3 } from 'three';

/** Points joined by straight lines, measured along its length. */
export class Path {
  readonly length: number;
  readonly #spans: { from: Vector3; way: Vector3; start: number; length: number }[] = [];

  constructor(readonly points: readonly Vector3[]) {
    let start = 0;
    for (const [index, from] of points.entries()) {
      const way = points[index + 1]?.clone().sub(from);
      if (!way) break;
      const length = way.length();
      this.#spans.push({ from, way: way.normalize(), start, length });
      start += length;
    }
    this.length = start;
  }

  /** At each whole multiple of `spacing`, as the library has its holds: the place and the way on. */
  *every(spacing: number): Generator<[point: Vector3, tangent: Vector3]> {
    const rounding = 1e-3;
    let count = 0;
    for (const { from, way, start, length } of this.#spans) {
      for (; count * spacing <= start + length + rounding; count++) {
        yield [from.clone().addScaledVector(way, count * spacing - start), way];
      }
    }
  }

  /** The mean of the ways into a point and out of it. */
  tangentAt(index: number): Vector3 {
    const [before, after] = [this.#spans[index - 1], this.#spans[index]];
    return new Vector3().add(before?.way ?? new Vector3()).add(after?.way ?? new Vector3());
  }
}
