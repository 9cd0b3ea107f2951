// Where a crowd can stand round a point, and who stands where.
import { Vector3 } from 'three';
import { LAYER_LEVEL, type Position, type World } from 'tread';
import { scatter } from '../kinds/human/motion.js';

/** m between neighbours, and the most by which one strays from its row. */
const SPACING = 1.3;
const STRAY = 0.4;
/** The ground is looked at in squares, each of which holds four. */
const SQUARE = 2 * SPACING;
/** m above the ground, at which a wall is looked for. */
const WAIST = 0.9;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
export const LEVEL_ONLY = { mask: LAYER_LEVEL, humans: false };

interface Square {
  column: number;
  row: number;
  ground: Position;
}

/** The ground at x and z, if there is a way to it that is not steep, walled off or deep water. */
function stepTo(world: World, from: Position, x: number, z: number): Position | undefined {
  const down = { origin: { x, y: from.y + SQUARE, z }, direction: { y: -1 }, length: 2 * SQUARE };
  const { entity, point, material } = world.castRay(down, LEVEL_ONLY);
  if (entity === 0 || world.materialGet(material).walk_speed === 0) return undefined;
  const way = new Vector3().copy(point).sub(from);
  const across = {
    origin: { ...from, y: from.y + WAIST },
    direction: { x: way.x, y: way.y, z: way.z },
    length: way.length() + SPACING,
  };
  return world.castRay(across, LEVEL_ONLY).entity === 0 ? point : undefined;
}

/** Floods outward from `centre`, nearest first, until it has enough or can get no further. */
function freeSquares(world: World, centre: Position, wanted: number): Square[] {
  const found: Square[] = [];
  const known = new Set(['0 0']);
  const rings: (Square[] | undefined)[] = [[{ column: 0, row: 0, ground: centre }]];
  for (let ring = 0; ring < rings.length; ring++) {
    // A ring grows while it is walked, as the flood closes in behind an obstacle.
    for (const square of rings[ring] ?? []) {
      if (found.push(square) >= wanted) return found;
      for (const [east, south] of SIDES) {
        const [column, row] = [square.column + east, square.row + south];
        if (known.has(`${column} ${row}`)) continue;
        const [x, z] = [centre.x + column * SQUARE, centre.z + row * SQUARE];
        const ground = stepTo(world, square.ground, x, z);
        if (!ground) continue;
        known.add(`${column} ${row}`);
        const own = Math.max(Math.round(Math.hypot(column, row)), ring);
        (rings[own] ??= []).push({ column, row, ground });
      }
    }
  }
  return found;
}

/** x, y and z of `count` places, nearest first. Where the room runs out, they stand closer. */
export function placesAround(world: World, centre: Position, count: number): Float64Array {
  if (count === 1) return Float64Array.of(centre.x, centre.y, centre.z);
  const squares = freeSquares(world, centre, Math.ceil(count / 4));
  const places = new Float64Array(3 * count);
  const aside = (isFar: number, draw: number) =>
    (isFar - 0.5) * SPACING + (2 * scatter(draw) - 1) * STRAY;
  for (let i = 0; i < count; i++) {
    const { x, y, z } = squares[(i >> 2) % squares.length]?.ground ?? centre;
    places.set([x + aside(i & 1, 2 * i), y, z + aside((i >> 1) & 1, 2 * i + 1)], 3 * i);
  }
  return places;
}

/**
 * The indices of points, in strips from west to east, each from north to south. When two sets are
 * paired in this order, neighbours stay neighbours, and few paths cross.
 */
export function stripOrder(points: Float64Array): Uint32Array {
  const along = (axis: number) => (a: number, b: number) =>
    (points[3 * a + axis] ?? 0) - (points[3 * b + axis] ?? 0);
  const order = Uint32Array.from({ length: points.length / 3 }, (_, i) => i).sort(along(0));
  const strip = Math.ceil(Math.sqrt(order.length));
  for (let first = 0; first < order.length; first += strip) {
    order.subarray(first, first + strip).sort(along(2));
  }
  return order;
}

/** The one of the points that is nearest to their mean, and so on ground that can be stood on. */
export function middleOf(points: Float64Array): Vector3 {
  const [mean, each, best] = [new Vector3(), new Vector3(), new Vector3(Infinity)];
  for (let at = 0; at < points.length; at += 3) mean.add(each.fromArray(points, at));
  mean.divideScalar(points.length / 3);
  for (let at = 0; at < points.length; at += 3) {
    if (each.fromArray(points, at).distanceTo(mean) < best.distanceTo(mean)) best.copy(each);
  }
  return best;
}
