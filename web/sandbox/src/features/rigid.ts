// The features that keep their shape. Each is built from its path, in the frame that it rides.
import { Vector3, type Group, type Material } from 'three';
import type { FeatureDef, FeatureType } from 'tread';
import { Kit, paint, STEEL } from '../draw/kit.js';
import type { Path } from './path.js';

/** Radii, in m. */
const RUNG = 0.018;
const STILE = 0.03;
const RAIL = 0.04;
/** A long feature with close rungs gets only every so many of them. */
const MOST_RUNGS = 2000;

const UP = new Vector3(0, 1, 0);
const YELLOW = paint(2);
const RED = paint(4);

function addTube(kit: Kit, material: Material, radius: number, points: readonly Vector3[]): void {
  kit.tube(material, radius, ...points.map((point) => point.toArray()));
}

/** Two stiles with rungs between them. `rightOf` gives the rungs' direction from the path's. */
function rungs({ width, spacing }: FeatureDef, path: Path, rightOf: (way: Vector3) => Vector3) {
  const kit = new Kit();
  const beside = (point: Vector3, way: Vector3, side: number) =>
    point.clone().addScaledVector(rightOf(way), (side * width) / 2);
  kit.bothSides((side) => {
    const stile = path.points.map((point, index) => beside(point, path.tangentAt(index), side));
    addTube(kit, YELLOW, STILE, stile);
  });
  for (const [point, way] of path.every(spacing * Math.ceil(path.length / spacing / MOST_RUNGS))) {
    kit.rod(STEEL, RUNG, beside(point, way, -1).toArray(), beside(point, way, 1).toArray());
  }
  return kit.build();
}

function ladder(def: FeatureDef, path: Path): Group {
  const right = new Vector3(Math.cos(def.heading), 0, Math.sin(def.heading));
  return rungs(def, path, (way) => right.clone().projectOnPlane(way).normalize());
}

function monkeyBars(def: FeatureDef, path: Path): Group {
  return rungs(def, path, (way) => way.clone().cross(UP).normalize());
}

function pole({ radius }: FeatureDef, path: Path): Group {
  const kit = new Kit();
  addTube(kit, RED, Math.max(radius, RUNG), path.points);
  return kit.build();
}

/** Its points are its top. */
function rail(_: FeatureDef, path: Path): Group {
  const kit = new Kit();
  const axis = path.points.map((point) => point.clone().addScaledVector(UP, -RAIL));
  addTube(kit, RED, RAIL, axis);
  return kit.build();
}

export const RIGID: Partial<Record<FeatureType, (def: FeatureDef, path: Path) => Group>> = {
  ladder,
  pole,
  monkey_bars: monkeyBars,
  rail,
};
