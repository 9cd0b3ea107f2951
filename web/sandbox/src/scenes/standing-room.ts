// Finds somewhere to start in a level that nobody has marked.
import { LAYER_LEVEL, type Bounds, type Position, type Vec3, type World } from 'tread';

const COLUMNS = 1500;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LEVEL_ALONE = { mask: LAYER_LEVEL };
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
    const hit = world.castRay({ origin, direction: DOWN, length: origin.y - bottom }, LEVEL_ALONE);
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

/** The highest free floor of the first column that has one, along a spiral out from `middle`. */
export function findStandingRoom(
  world: World,
  { min, max }: Bounds,
  middle: Position,
  room: Vec3,
): Position | undefined {
  const reach = Math.hypot(max.x - min.x, max.z - min.z);
  for (let column = 0; column < COLUMNS; column++) {
    // Dense near the middle, and ever sparser toward the far corners.
    const radius = Math.sqrt(column) + reach * (column / COLUMNS) ** 3;
    const x = middle.x + radius * Math.cos(column * GOLDEN_ANGLE);
    const z = middle.z + radius * Math.sin(column * GOLDEN_ANGLE);
    const floors = floorsUnder(world, { x, y: max.y + 1, z }, min.y - 0.01);
    const floor = floors.find((each) => isFree(world, each, room));
    if (floor) return floor;
  }
  return undefined;
}
