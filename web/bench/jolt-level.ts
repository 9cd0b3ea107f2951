// The process ends with its one world, so nothing in the module is freed.
import type JoltTypes from 'jolt-physics';
// Only the build for threads has SIMD. With no workers, it does everything on the calling thread.
import loadJolt from 'jolt-physics/wasm-multithread';
import type { Quat, Vec3 } from '../dist/index.js';
import type { CarJob, CharacterJob, Job } from './job.js';

export const Jolt = await loadJolt();

export const [LEVEL, MOVING, LAYER_COUNT] = [0, 1, 2];

export const vector = ({ x, y, z }: Vec3) => new Jolt.Vec3(x, y, z);
export const place = ({ x, y, z }: Vec3) => new Jolt.RVec3(x, y, z);
export const turn = ({ x, y, z, w }: Quat) => new Jolt.Quat(x, y, z, w);

export function plain(from: JoltTypes.RVec3 | JoltTypes.Quat): Vec3 {
  return { x: from.GetX(), y: from.GetY(), z: from.GetZ() };
}

export function cook(settings: JoltTypes.ShapeSettings): JoltTypes.Shape {
  const result = settings.Create();
  if (result.HasError()) throw new Error(result.GetError().c_str());
  const shape = result.Get();
  shape.AddRef();
  return shape;
}

function terrainShape({ terrain: { side, cell, heights } }: CarJob): JoltTypes.ShapeSettings {
  const settings = new Jolt.HeightFieldShapeSettings();
  const halfWidth = ((side - 1) * cell) / 2;
  settings.mOffset.Set(-halfWidth, 0, -halfWidth);
  settings.mScale.Set(cell, 1, cell);
  settings.mSampleCount = side;
  const samples = settings.mHeightSamples;
  for (const height of heights) samples.push_back(height);
  return settings;
}

function meshShape({ level: { vertices, indices } }: CharacterJob): JoltTypes.ShapeSettings {
  const triple = (list: number[], at: number) => list.slice(at, at + 3) as [number, number, number];
  const points = new Jolt.VertexList();
  for (let i = 0; i < vertices.length; i += 3) {
    points.push_back(new Jolt.Float3(...triple(vertices, i)));
  }
  const faces = new Jolt.IndexedTriangleList();
  for (let i = 0; i < indices.length; i += 3) {
    faces.push_back(new Jolt.IndexedTriangle(...triple(indices, i), 0));
  }
  return new Jolt.MeshShapeSettings(points, faces, new Jolt.PhysicsMaterialList());
}

function emptyWorld(bodies: number): JoltTypes.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
  pairs.EnableCollision(MOVING, LEVEL);
  pairs.EnableCollision(MOVING, MOVING);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, LAYER_COUNT);
  trees.MapObjectToBroadPhaseLayer(LEVEL, new Jolt.BroadPhaseLayer(LEVEL));
  trees.MapObjectToBroadPhaseLayer(MOVING, new Jolt.BroadPhaseLayer(MOVING));
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = bodies;
  settings.mMaxBodyPairs = settings.mMaxContactConstraints = 16 * bodies;
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    trees,
    LAYER_COUNT,
    pairs,
    LAYER_COUNT,
  );
  return new Jolt.JoltInterface(settings);
}

export function worldWithLevel(job: Job): JoltTypes.JoltInterface {
  const world = emptyWorld(job.starts.length + 8);
  const system = world.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(0, -job.gravity, 0));
  const shape = cook(job.subject === 'cars' ? terrainShape(job) : meshShape(job));
  const level = new Jolt.BodyCreationSettings(
    shape,
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Quat(0, 0, 0, 1),
    Jolt.EMotionType_Static,
    LEVEL,
  );
  level.mFriction = 1;
  system.GetBodyInterfaceNoLock().CreateAndAddBody(level, Jolt.EActivation_DontActivate);
  return world;
}
