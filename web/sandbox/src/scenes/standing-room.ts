// Finds somewhere to start in a level that nobody has marked.
import type { Bounds, Position, Vec3, World } from 'tread';

const GRID_SIDE = 25;
/** The cosine of the steepest slope to start on. */
const FLAT = 0.97;
const MOST_STOREYS = 8;
/** m between the ground and the room that is tested, so that a bump does not count. */
const CLEARANCE = 0.3;
const DOWN = { x: 0, y: -1, z: 0 };
const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };

/** Every flat surface under a point, from the top down. */
function floorsUnder(world: World, top: Position, bottom: number): Position[] {
  const floors: Position[] = [];
  for (let origin = top, storey = 0; storey < MOST_STOREYS && origin.y > bottom; storey++) {
    const hit = world.castRay({ origin, direction: DOWN, length: origin.y - bottom });
    if (hit.entity === 0) break;
    if (hit.normal.y > FLAT) floors.push(hit.point);
    origin = { ...hit.point, y: hit.point.y - 0.01 };
  }
  return floors;
}

function isFree(world: World, ground: Position, room: Vec3): boolean {
  const position = { ...ground, y: ground.y + CLEARANCE + room.y / 2 };
  const pose = { position, rotation: UPRIGHT };
  if (world.overlapShape({ type: 'box', extent: room }, pose).length > 0) return false;
  // All four corners must have ground under them.
  return [0, 1, 2, 3].every((corner) => {
    const x = ground.x + (corner & 1 ? 0.5 : -0.5) * room.x;
    const z = ground.z + (corner & 2 ? 0.5 : -0.5) * room.z;
    const origin = { x, y: ground.y + CLEARANCE, z };
    return world.castRay({ origin, direction: DOWN, length: 2 * CLEARANCE }).entity !== 0;
  });
}

/** The highest free floor of the column nearest the middle that has one. */
export function findStandingRoom(world: World, bounds: Bounds, room: Vec3): Position | undefined {
  const { min, max } = bounds;
  const cells = Array.from({ length: GRID_SIDE ** 2 }, (_, index) => ({
    east: ((index % GRID_SIDE) + 0.5) / GRID_SIDE,
    south: (Math.floor(index / GRID_SIDE) + 0.5) / GRID_SIDE,
  }));
  const fromMiddle = (cell: (typeof cells)[number]) =>
    Math.hypot(cell.east - 0.5, cell.south - 0.5);
  for (const { east, south } of cells.sort((a, b) => fromMiddle(a) - fromMiddle(b))) {
    const top = {
      x: min.x + east * (max.x - min.x),
      y: max.y + 1,
      z: min.z + south * (max.z - min.z),
    };
    const floor = floorsUnder(world, top, min.y - 0.01).find((each) => isFree(world, each, room));
    if (floor) return floor;
  }
  return undefined;
}
