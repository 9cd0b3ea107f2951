// Makes a playable scene of a bare model: a floor under it, and something of each kind to play.
import type { Object3D } from 'three';
import type { Bounds, Position, Tread, Tunings, World } from 'tread';
import { KINDS } from '../kinds/index.js';
import type { Scene } from './scene.js';
import { findStandingRoom } from './standing-room.js';
import { medianOf, trianglesOf } from './triangles.js';

/** m of floor beyond the model on each side. */
const MARGIN = 150;
/** m under the model's lowest point, so that the two do not flicker through each other. */
const FLOOR_GAP = 0.05;

/** Returns the height of its top. */
function layFloor(tread: Tread, world: World, { min, max }: Bounds): number {
  const extent = { x: max.x - min.x + 2 * MARGIN, y: 1, z: max.z - min.z + 2 * MARGIN };
  const top = min.y - FLOOR_GAP;
  const piece = tread.pieceCreatePrimitive({ extent });
  const position = { x: (min.x + max.x) / 2, y: top - extent.y / 2, z: (min.z + max.z) / 2 };
  world.levelPlace(piece, { position });
  piece.destroy();
  return top;
}

function addPlayers(
  tread: Tread,
  world: World,
  bounds: Bounds,
  middle: Position,
  floor: number,
): void {
  const outside = { x: (bounds.min.x + bounds.max.x) / 2, y: floor, z: bounds.max.z + 8 };
  for (const [name, { playable }] of Object.entries(KINDS)) {
    if (!playable) continue;
    const kind = name as keyof Tunings;
    const position = findStandingRoom(world, bounds, middle, playable.room) ?? { ...outside };
    const tuning = world.tuningAdd(kind, tread.tuningInit(kind));
    world.entityCreate(tuning, { name, position });
    outside.x += 2 * playable.room.x + 2;
  }
}

export function sceneAround(tread: Tread, title: string, model: Object3D): Scene {
  const mesh = trianglesOf(model);
  const piece = tread.pieceCreateMesh(mesh);
  const world = tread.worldCreate();
  try {
    const { bounds } = piece.getInfo();
    const level = world.levelPlace(piece);
    addPlayers(tread, world, bounds, medianOf(mesh), layFloor(tread, world, bounds));
    return { title, bytes: world.save(), scenery: new Map([[level, model]]) };
  } finally {
    world.destroy();
    piece.destroy();
  }
}
